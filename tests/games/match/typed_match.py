"""A match played by typed lines, straight on the loop."""

from functools import cache

from msgspec.structs import replace

from voicecoach import load_team
from voicecoach.cli.feeds import waited
from voicecoach.games.match.inputs import Shout, Voice
from voicecoach.games.match.lines import lines
from voicecoach.games.match.rules import HysteriCoach
from voicecoach.games.match.session.interpreter import match_referee
from voicecoach.games.match.session.typed import typed_inputs
from voicecoach.games.match.setup import Bench, Setup, Team
from voicecoach.games.match.state import Match
from voicecoach.loop import Loop, Tick

RED, BLUE = Team
BRAZIL, ITALY = load_team("brazil"), load_team("italy")
SETUP = Setup({RED: Bench(BRAZIL), BLUE: Bench(ITALY)}, own_die=True)


@cache
def referees(red_side, blue_side, may_direct):
    setup = Setup(
        {RED: Bench(BRAZIL, red_side, may_direct=may_direct), BLUE: Bench(ITALY, blue_side)}
    )
    made = {team: match_referee(setup, team) for team in Team}
    for referee in made.values():
        # The random matches say the same few lines thousands of times.
        referee.judge = cache(referee.judge)
    return made


class Table:
    """With `live`, announcements take time: nothing is announced until the test says so."""

    def __init__(self, live=False, **changes):
        self.setup, self.live = replace(SETUP, **changes), live
        red, blue = self.setup.benches.values()
        self.referees = referees(red.side, blue.side, red.may_direct)
        self.events, self.entries, self.receipts, self._breath = [], [], [], 0
        self.loop = Loop(
            HysteriCoach(self.setup),
            Match.before_kick_off(self.setup),
            self._watch,
            journal=lambda *entry: self.entries.append(entry),
            seed=self.setup.seed,
        )
        self.loop.run([])

    @property
    def match(self):
        return self.loop.state

    @property
    def score(self):
        return self.match.score[RED], self.match.score[BLUE]

    def play(self, *script):
        """The kinds of the public events that follow."""
        start = len(self.events)
        for line in script:
            self._breath += 1
            if not isinstance(line, str):
                self.loop.take(line)
            elif (seconds := waited(line)) is not None:
                self.loop.take(Tick(self.loop.now + seconds, self.loop.now + seconds))
            else:
                self.loop.run(
                    typed_inputs(line, self._breath, self.loop.now, self.setup, self.referees.get)
                )
        return " ".join(kind(event) for event in self.events[start:] if not event.audience)

    def shout(self, text, team, voice=Voice.COACH, at=None):
        [call] = self.referees[RED].judge(text)
        return self.play(Shout(self.loop.now if at is None else at, call, team, voice))

    def finish_announcing(self):
        while self.receipts:
            self.loop.announced(self.receipts.pop(0))
        return self.play("wait 0")

    def last(self, wanted):
        return next(event for event in reversed(self.events) if kind(event) == wanted)

    def said(self, wanted):
        return " ".join(line.text for line in lines(self.last(wanted), self.setup))

    def _watch(self, event):
        self.events.append(event)
        for line in lines(event, self.setup):
            if line.receipt and self.live:
                self.receipts.append(line.receipt)
            elif line.receipt:
                self.loop.announced(line.receipt, at_once=True)


def kind(event):
    return event.__struct_config__.tag


def in_play(**changes):
    table = Table(**changes)
    table.play("kick off")
    return table


def goal(team):
    return f"{team}: shoot", "correct", "roll 6"
