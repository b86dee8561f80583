"""The scheme drill, on the real loop and referee."""

import re
from statistics import median

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.drills.trainee import (
    BRAZIL,
    DECK,
    Trainee,
    babble,
    coach_well,
    order_for,
    watchful_order,
)
from voicecoach.announcer.lines import Urgency
from voicecoach.cards.schemes import Board, Move, Scheme
from voicecoach.games.drills import events
from voicecoach.games.drills.commentary import TIPS
from voicecoach.games.drills.events import Fault
from voicecoach.games.drills.inputs import Shout, Steer
from voicecoach.games.drills.setup import Drill, Record
from voicecoach.loop import Tick
from voicecoach.referee.calls import Call, Kind, Rule

# Everyone is on his square from the start.
STANDING = Scheme(1, "Standing", (Move(2, "B2"), Move(3, "F2"), Move(4, "D3")))
TWO, THREE, FOUR = BRAZIL.senior[1:4]


def follow_the_tips(trainee):
    while not trainee.loop.is_over and trainee.loop.now < 600:
        tip = trainee.events[-1]
        if isinstance(tip, events.Tip) and (order := tip.steer or tip.cue or tip.number):
            trainee.say(trainee.setup.name(order) if tip.number else order)
        else:
            trainee.wait(0.5)
        if not trainee.setup.level.guided:
            trainee.say("help")


@pytest.mark.parametrize("level", [2, 3])
def test_a_coach_who_steers_well_finishes_every_scheme_in_about_a_minute(level):
    verdicts = [
        coach_well(Trainee("scheme", level=level, schemes=(card,), seed=card.number)).verdict
        for card in DECK
    ]
    assert [verdict.item for verdict in verdicts if verdict.correct] == [c.title for c in DECK]
    assert len(verdicts) == 25
    assert 35 < median(verdict.seconds for verdict in verdicts) < 65


def test_a_coach_who_talks_at_random_finishes_none():
    for card in DECK:
        trainee = babble(Trainee("scheme", 99, schemes=(card,), seed=card.number), card.number, 300)
        assert trainee.all(events.Verdict)
        assert not any(verdict.correct for verdict in trainee.all(events.Verdict))


@pytest.mark.parametrize("seed", range(8))
def test_the_lesson_teaches_every_phrase_and_ends_in_a_goal_whatever_the_die(seed):
    trainee = Trainee("scheme", level=1, seed=seed)
    follow_the_tips(trainee)
    assert all(tip in trainee.said for tip in TIPS.values())
    assert [tip.cue for tip in trainee.all(events.Tip) if tip.cue] == ["pass", "shoot"]
    assert trainee.all(events.Roll)[-1].goal
    assert trainee.events[-1].level == 2


def test_the_lesson_waits_for_the_coach_and_forgives():
    trainee = Trainee("scheme", level=1)
    trainee.say("Mandioquinha Escanteio")
    trainee.wait(10)
    assert trainee.view.pitch.squares[5] == "B4"
    trainee.say("go forward", "shoot")
    assert "That would cost you the scheme." in trainee.said
    assert not trainee.all(events.Verdict)


@pytest.mark.parametrize("board", [Board(3, 6), Board(26, 30)])
@pytest.mark.parametrize("level", [2, 3])
def test_help_alone_leads_to_the_shot_on_any_board(board, level):
    far_corner = f"{board.letters[-1]}{board.rows}"
    card = Scheme(1, "Corners", (Move(7, "A1"), Move(1, "A6"), Move(2, far_corner)), board)
    trainee = Trainee("scheme", level=level, schemes=(card,))
    follow_the_tips(trainee)
    assert trainee.verdict.correct


def test_the_drill_is_won_from_its_spoken_output_alone():
    for card in DECK:
        trainee = Trainee("scheme", level=3, schemes=(card,), seed=card.number, narrated=True)
        listener, told = Listener(), 0
        while not trainee.loop.is_over and trainee.loop.now < 600:
            news, told = trainee.heard[told:], len(trainee.heard)
            order = listener.order(line.text for line in news if line.urgency >= Urgency.NORMAL)
            trainee.say(order) if order else trainee.wait(0.5)
        assert trainee.verdict.correct, trainee.said


class Listener:
    """A coach with eyes shut."""

    def __init__(self):
        self.to_call, self.heading, self.is_steering = [], None, False

    def order(self, sentences):
        order = None
        for sentence in sentences:
            if move := re.fullmatch(r"(.+) goes from \w+ to \w+\.", sentence):
                self.to_call.append(move[1])
            if heading := re.search(r"(?:running|facing) (\w+)", sentence):
                self.heading = heading[1]
            if "On target" in sentence:
                order, self.is_steering = "pass" if self.to_call else "shoot", False
            elif "Target" in sentence:
                way = {word: int(n) for n, word in re.findall(r"\b(\d+) (\w+)", sentence)}
                right, up = (
                    way.get(a, 0) - way.get(b, 0) for a, b in (("right", "left"), ("up", "down"))
                )
                order = order_for(self.heading, "facing" not in sentence, right, up)
        if not order and not self.is_steering and self.to_call:
            order, self.is_steering = self.to_call.pop(0), True
        return order


def test_a_narrated_pitch_waits_until_it_has_been_described():
    trainee = Trainee("scheme", level=4, schemes=(STANDING,), narrated=True, slow_voice=True)
    trainee.finish_line()
    trainee.say(FOUR)
    trainee.wait(500)
    assert isinstance(trainee.events[-1], events.Player)
    assert trainee.view.pitch.squares[4] == "D3"


def test_a_player_sets_off_any_way_then_daydreams_and_wanders():
    headings = set()
    for seed in range(20):
        trainee = Trainee("scheme", seed=seed)
        trainee.say(FOUR)
        headings.add(trainee.view.pitch.runner.heading)
    assert len(headings) == 4
    trainee.say("come here", FOUR)
    trainee.wait(5)
    assert (trainee.view.pitch.squares[4], trainee.view.pitch.runner.gait) == ("D6", "daydreaming")
    trainee.wait(3)
    assert trainee.events[-1].cause == "wandered"


def test_a_player_is_puzzled_by_legal_talk_and_gives_the_coach_time_to_try_again():
    trainee = Trainee("scheme")
    trainee.say(f"{FOUR}, come here")
    trainee.wait(1)
    trainee.say("think of the sandwiches")
    trainee.wait(1)
    assert (trainee.view.pitch.runner.is_puzzled, trainee.view.pitch.squares[4]) == (True, "D3")
    trainee.say("don't move!")
    assert (trainee.view.pitch.runner.is_puzzled, trainee.view.pitch.runner.gait) == (
        False,
        "stopped",
    )
    assert not trainee.all(events.Verdict)


@pytest.mark.parametrize("seed", range(4))
def test_an_order_may_come_before_the_name_and_saying_it_twice_over_turns_him_once(seed):
    trainee = Trainee("scheme", seed=seed)
    trainee.say(f"Over here, {FOUR}!")
    assert trainee.view.pitch.runner.heading == "up"
    trainee.say("Too far, wrong way, turn round!")
    assert trainee.view.pitch.runner.heading == "down"
    trainee.say("towards the window")
    assert trainee.view.pitch.runner.heading != "down"
    assert not trainee.all(events.Reminder)


def test_stop_counts_from_when_it_was_said_not_when_it_was_decoded():
    trainee = Trainee("scheme")
    trainee.say(f"{FOUR}, come here")
    trainee.loop.run([Tick(4.0, heard_until=2.5), Shout(2.5, 3.0, 9, steer=Steer.STOP)])
    trainee.wait(5)
    assert trainee.view.pitch.squares[4] == "D4"


def test_a_foul_costs_the_scheme_and_voids_the_shot_but_moves_nobody():
    trainee = Trainee("scheme")
    first = trainee.view.pitch.title
    trainee.say(f"{FOUR}, come here")
    trainee.wait(1.5)
    trainee.say("pass", "go left, shoot!", "left!")
    pitch = trainee.view.pitch
    assert [verdict.finding.rule for verdict in trainee.all(events.Verdict)] == [Rule.DIRECTION]
    assert (pitch.title != first, pitch.ball, pitch.squares[4]) == (True, 1, "D4")


def test_a_doubtful_foul_or_shot_costs_nothing():
    trainee = Trainee("scheme")
    for call in (
        Call(Kind.FOUL, "left", 0.55, rule=Rule.DIRECTION),
        Call(Kind.SHOOT, "shoot", 0.4),
    ):
        trainee.loop.take(Shout(0, 0, 1, call))
    assert not trainee.all(events.Verdict)


@pytest.mark.parametrize(
    ("level", "said", "fault"),
    [
        (2, [FOUR], None),
        (2, [THREE], Fault.WRONG_SHOOTER),
        (2, [FOUR, "Toninho"], None),
        (3, [TWO, "pass", "pass", THREE, "pass", FOUR], None),
        (3, [THREE, "pass", TWO, "pass", FOUR], Fault.OFF_THE_LINE),
        (3, [TWO, THREE, "pass", FOUR], Fault.OFF_THE_LINE),
    ],
)
def test_verification(level, said, fault):
    trainee = Trainee("scheme", level=level, schemes=(STANDING,))
    trainee.say(*said, "shoot")
    assert (trainee.verdict.finding and trainee.verdict.finding.fault) == fault
    assert bool(trainee.all(events.Roll)) == (fault is None)


def test_a_whole_match_is_won_by_the_quick_and_lost_by_the_idle():
    quick = coach_well(Trainee("scheme", level=4, seed=1, record=Record(level=4)))
    assert (quick.events[-1].won, quick.events[-1].level) == (True, 5)
    assert [roll.needed for roll in quick.all(events.Roll) if roll.goal and not roll.by_rival] == [
        2,
        2,
        3,
    ]
    idle = Trainee("scheme", level=4, seed=1)
    while not idle.loop.is_over:
        idle.say("come on")
        idle.wait(10)
    assert (idle.events[-1].won, idle.events[-1].level) == (False, None)
    # He keeps his card through the rival's misses, and changes it after each goal.
    assert len(idle.all(events.RivalShot)) > len(idle.all(events.NewScheme)) == 3


def test_the_rival_waits_out_a_pause():
    trainee = Trainee("scheme", level=5)
    trainee.say("pause")
    trainee.wait(3600)
    trainee.say("ready")
    trainee.wait(5)
    assert not trainee.all(events.RivalPass)
    assert watchful_order(trainee.view)


TALK = [
    *Steer,
    TWO,
    THREE,
    FOUR,
    "Toninho",
    "pass",
    "shoot",
    "left",
    "help",
    "skip",
    "pause",
    "ready",
    "repeat",
    "",
]


@given(
    st.lists(st.sampled_from(TALK) | st.floats(0, 40) | st.none(), max_size=60),
    st.integers(1, 5),
    st.booleans(),
    st.booleans(),
)
def test_no_order_of_talk_and_silence_breaks_a_workout(script, level, narrated, slow_voice):
    rounds = (Drill.NAMES, Drill.DISCIPLINE, Drill.SCHEME, Drill.SCHEME)
    trainee = Trainee(
        rounds, level=level, schemes=(STANDING,), narrated=narrated, slow_voice=slow_voice
    )
    for step in script:
        if step is None:
            trainee.finish_line()
        else:
            trainee.wait(step) if isinstance(step, float) else trainee.say(step)
        state = trainee.loop.state
        assert state.awaited or state.phase in ("live", "paused", "over")
        assert all(re.fullmatch(r"[A-G]([1-9]|10)", square) for square in state.squares.values())
        assert trainee.view.seconds >= 0
    trainee.say("quit")
    counted = [verdict for verdict in trainee.all(events.Verdict) if verdict.counts]
    assert trainee.events[-1].attempts == len(counted)
    assert trainee.events[-1].stars == sum(verdict.stars for verdict in counted)
