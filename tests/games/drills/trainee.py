"""A drill on the real loop and referee, and coaches to play it."""

import random
from functools import cache

from voicecoach.cards.schemes import built_in_schemes
from voicecoach.cards.team import Side, load_team
from voicecoach.games.drills import events
from voicecoach.games.drills.lines import lines
from voicecoach.games.drills.rules import Trainer
from voicecoach.games.drills.session.interpreter import DrillInterpreter
from voicecoach.games.drills.setup import LEVELS, Drill, Record, Setup
from voicecoach.games.drills.situations import TEMPTATIONS, situations
from voicecoach.games.drills.state import Training
from voicecoach.games.drills.view import view
from voicecoach.loop import Loop, Tick
from voicecoach.referee.referee import Referee

BRAZIL = load_team("brazil")
DECK = built_in_schemes()
# A phrase takes a person about this long to decide on and to say.
SHOUT_SECONDS = 0.9


@cache
def referee(card=BRAZIL, side=Side.SENIOR):
    """It keeps no state, and simulations say the same things thousands of times."""
    judge = Referee(card, side)
    read = cache(judge.read)
    judge.read = lambda words: read(tuple(words))
    return judge


class Trainee:
    """Unless `slow_voice`, every line is over as soon as it has begun."""

    def __init__(
        self,
        drill,
        rounds=1,
        level=2,
        seed=0,
        card=BRAZIL,
        side=Side.SENIOR,
        slow_voice=False,
        **more,
    ):
        plan = (Drill(drill),) * rounds if isinstance(drill, str) else drill
        more = {"schemes": DECK, **more}
        self.setup = Setup("Mia", card, side, plan, level=LEVELS[level - 1], **more)
        self.events, self.heard, self._slow_voice = [], [], slow_voice
        referees = [referee(each.card, each.side) for each in self.setup.coaches]
        self.interpreter = DrillInterpreter(referees, lambda: self.loop.state.coach)
        start = Training.at_the_start(self.setup)
        self.loop = Loop(Trainer(self.setup), start, self._watch, seed=seed)
        self.loop.run([])

    def _watch(self, event):
        self.events.append(event)
        for line in lines(event, self.setup):
            self.heard.append(line)
            if line.receipt and not self._slow_voice:
                self.loop.announced(line.receipt)

    def finish_line(self):
        self.loop.announced(self.loop.state.awaited)
        self.wait(0)

    @property
    def view(self):
        return view(self.setup, self.loop.state, self.loop.now)

    @property
    def name(self):
        """Of the player who is being asked about."""
        return self.view.names[self.view.question.number]

    @property
    def said(self):
        return " ".join(line.text for line in self.heard)

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def verdict(self):
        return self.all(events.Verdict)[-1]

    def say(self, *texts):
        for text in texts:
            self.loop.run(self.interpreter.typed(text, self.loop.now))

    def wait(self, seconds):
        self.loop.take(Tick(self.loop.now + seconds, self.loop.now + seconds))


def asked_for(number, drill="names", **options):
    """A drill whose first prompt is for this shirt."""
    trainees = (Trainee(drill, seed=seed, **options) for seed in range(500))
    return next(each for each in trainees if each.view.question.number == number)


def situation_with(words, rule="number", side=Side.SENIOR):
    """A discipline drill that opens with the one story that has these words."""
    every = [each.story for kind in TEMPTATIONS for each in situations(side, kind)]
    [story] = {each for each in every if words in each}
    needs = {kind: float(kind == rule) for kind in TEMPTATIONS}
    record = Record(needs, stories={each: 1 for each in every if each != story})
    return Trainee("discipline", side=side, record=record)


def order_for(heading, moving, right, up):
    """What takes a player who is `right` and `up` squares short of his target closer to it."""
    helps = {"up": up > 0, "down": up < 0, "right": right > 0, "left": right < 0}
    opposite = {"up": "down", "down": "up", "left": "right", "right": "left"}
    if helps[heading]:
        return None if moving else "keep going"
    if helps[opposite[heading]]:
        return "the other way"
    return "on the side" if heading in ("up", "down") else "come here"


def watchful_order(shown):
    """What a good coach says, going by the screen alone."""
    pitch = shown.pitch
    runner, shooter = pitch.runner, pitch.moves[-1].number
    if not runner:
        order = [move.number for move in pitch.moves]
        return shown.names[order[order.index(pitch.ball) + 1 if pitch.passes else 0]]
    square, target = pitch.squares[runner.number], runner.target
    if square == target:
        return "shoot" if runner.number == shooter else "pass"
    right, up = ord(target[0]) - ord(square[0]), int(target[1:]) - int(square[1:])
    return order_for(runner.heading, runner.gait == "running", right, up)


def coach_well(trainee, seconds=1500):
    """He reacts in SHOUT_SECONDS, and takes twice that again over a name."""
    while not trainee.loop.is_over and trainee.loop.now < seconds:
        order = watchful_order(trainee.view)
        seen = len(trainee.events)
        if order:
            trainee.wait(SHOUT_SECONDS * (3 if order[0].isupper() else 1))
        if order and len(trainee.events) == seen:
            trainee.say(order)
        elif not order:
            trainee.wait(0.1)
    return trainee


def babble(trainee, seed, seconds):
    """Only legal talk, and only the names on the Scheme card, but with no eye on the pitch."""
    chance = random.Random(seed)
    talk = ["come here", "the other way", "on the side", "keep going", "stop", "pass"] * 3
    while not trainee.loop.is_over and trainee.loop.now < seconds:
        names = [trainee.setup.name(move.number) for move in trainee.view.pitch.moves]
        trainee.say(chance.choice([*talk, *names, "shoot"]))
        trainee.wait(chance.uniform(0.5, 3))
    return trainee
