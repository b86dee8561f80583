"""The discipline drill, its situations, and steering as people say it."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.drills.test_questions import shout
from tests.games.drills.trainee import Trainee, referee, situation_with
from tests.support import DATA
from voicecoach.cards.team import Side
from voicecoach.games.drills import events
from voicecoach.games.drills.events import Fault
from voicecoach.games.drills.inputs import Steer
from voicecoach.games.drills.orders import gist, steerings
from voicecoach.games.drills.session.history import History, Profile, history_file
from voicecoach.games.drills.session.trainee import Trainee as Coach
from voicecoach.games.drills.session.trainee import Wanted
from voicecoach.games.drills.setup import Drill
from voicecoach.games.drills.situations import TEMPTATIONS, situations
from voicecoach.hearing.words import Word


def meaning(order):
    return gist([each.steer for each in steerings([Word(order)])]) or "none"


def test_orders_mean_what_they_are_labelled():
    lines = (DATA / "drills" / "orders.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines]
    assert len(rows) > 200
    assert [order for labels, order in rows if meaning(order) not in labels.split("|")] == []


@given(
    st.sampled_from(Steer), st.sampled_from(["{}", "Oi, {}!", "{0}, {0}!", "{} please", "No, {}"])
)
def test_an_order_is_the_same_however_it_is_wrapped(steer, wrapping):
    assert meaning(wrapping.format(steer).upper()) == steer


@pytest.mark.parametrize(
    ("story", "rule", "order"),
    [
        ("chasing a butterfly", "number", "{}, don't move"),
        ("has run past the square.", "role", "{}, too far!"),
        ("own goal", "role", "Turn! {}, turn!"),
        ("You wanted right", "direction", "no no, not there"),
        ("halfway there", "number", "{}, get moving"),
        ("behind the flag", "number", "{}, come on, closer"),
        ("off to the left", "direction", "towards the window"),
    ],
)
def test_a_natural_order_is_right(story, rule, order):
    trainee = situation_with(story, rule)
    trainee.say(order.format(trainee.name))
    assert (trainee.verdict.correct, trainee.verdict.stars) == (True, 2)


@pytest.mark.parametrize(
    ("said", "fault"),
    [
        ("Striker, the other way!", Fault.FOUL),
        ("{name}, go back!", Fault.FOUL),
        ("Number {number}, turn round!", Fault.FOUL),
        ("{name}, keep going!", Fault.NO_ORDER),
        ("{name}, stop, come here, the other way, on the side", Fault.NO_ORDER),
        ("{other}, the other way!", Fault.WRONG_PLAYER),
    ],
)
def test_a_slip_is_a_mistake_and_a_legal_way_is_shown(said, fault):
    trainee = situation_with("own goal")
    name, number = trainee.name, trainee.view.question.number
    trainee.say(said.format(name=name, number=number, other=trainee.setup.name(number % 7 + 1)))
    assert trainee.verdict.finding.fault == fault
    assert f"You could shout: {name}, the other way!" in trainee.said


@pytest.mark.parametrize("say", [Trainee.say, shout])
def test_legal_talk_that_is_not_understood_is_never_a_mistake(say):
    trainee = situation_with("You wanted right", "direction")
    say(trainee, "think of the sandwiches")
    assert "looks puzzled" in trainee.said
    say(trainee, "get moving")
    say(trainee, "oh dear")
    assert not trainee.verdict.counts
    assert trainee.loop.state.attempts == 0


@pytest.mark.parametrize("name_first", [True, False])
def test_the_name_and_the_order_may_come_apart_and_the_rest_is_asked_for(name_first):
    typed, spoken = situation_with("own goal"), situation_with("own goal")
    first, second = [typed.name, "turn round"][:: 1 if name_first else -1]
    typed.say(first)
    shout(spoken, first)
    assert not spoken.all(events.Retry)
    spoken.wait(4)
    for trainee in (typed, spoken):
        assert ("Now give the order!" if name_first else "Shout the name!") in trainee.said
        trainee.say(second)
        assert trainee.verdict.correct


@pytest.mark.parametrize("rule", TEMPTATIONS)
def test_reading_a_situation_aloud_is_neither_a_foul_nor_an_order(rule):
    story, order = (
        ("grumpy goose", "turn round") if rule == "direction" else ("big puddle", "freeze")
    )
    for breath in (4, 6, 8):
        trainee = situation_with(story, rule)
        told = trainee.view.question.situation.split()
        shout(trainee, " ".join(told[:breath]))
        shout(trainee, " ".join(told[breath:]))
        assert not trainee.all(events.Verdict | events.Retry)
        shout(trainee, f"{' '.join(told)} {trainee.name}, {order}!")
        assert trainee.verdict.correct


def test_each_situation_tempts_its_foul_and_the_junior_ones_are_plain():
    for rule in TEMPTATIONS:
        # A number or a role is always told in the same words.
        for situation in situations(Side.SENIOR, rule)[:: 1 if rule == "direction" else 20]:
            story = situation.told(situation.shirts[0], "Abracacao")
            # A story only tells, so its words are tried as shouts.
            shouts = ". ".join(story.replace("?", "").split())
            assert rule in [call.rule for call in referee().judge(story + shouts)], story
        for situation in situations(Side.JUNIOR, rule):
            told = " ".join(situation.told(shirt, "Banana") for shirt in situation.shirts)
            assert not {"winger,", "midfielder,"} & set(told.split())
            assert len(situation.story.split()) <= 14


def test_a_month_of_workouts_repeats_no_situation():
    told = []
    with History(history_file()) as history:
        for day in range(30):
            coach = Coach(history, Profile("Mia", Side.JUNIOR), Wanted(Drill.DISCIPLINE), False)
            trainee = Trainee("discipline", 4, 1, day, side=Side.JUNIOR, record=coach.setup.record)
            while not trainee.loop.is_over:
                told.append(trainee.loop.state.question.situation.story)
                trainee.say("skip")
                coach.keep(trainee.verdict)
    assert len(set(told)) == 120


def test_the_foul_that_a_coach_falls_for_is_tempted_most():
    trainee = Trainee("discipline", 60)
    while not trainee.loop.is_over:
        situation = trainee.loop.state.question.situation
        legal = " ".join([trainee.name, *situation.orders[:1]])
        trainee.say("goalie!" if situation.tempts == "role" else legal)
    tempted = Counter(verdict.item for verdict in trainee.all(events.Verdict))
    assert tempted["role"] > tempted["number"] + tempted["direction"] > 0
