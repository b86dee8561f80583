"""The names and discipline drills, and what all drills share."""

from collections import Counter
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.drills.trainee import BRAZIL, Trainee, asked_for, referee
from voicecoach.cards.team import Side, TeamCard, load_team, nations
from voicecoach.games.drills import events, repetition
from voicecoach.games.drills.events import Fault
from voicecoach.games.drills.inputs import Answer
from voicecoach.games.drills.orders import steerings
from voicecoach.games.drills.plan import plan
from voicecoach.games.drills.repetition import Outcome
from voicecoach.games.drills.setup import Bests, Drill, Record
from voicecoach.games.drills.situations import TEMPTATIONS
from voicecoach.games.game import MICROPHONE_LOST, Interrupted, Recovered
from voicecoach.hearing.words import Word

TODAY = date(2030, 6, 15)


def shout(trainee, text, confidence=1.0, at=None):
    """As from the microphone."""
    words = [Word(word, i, i + 1, confidence) for i, word in enumerate(text.split())]
    reading = referee().read(words)
    steers = tuple(each.steer for each in steerings(words))
    at = trainee.loop.now if at is None else at
    trainee.loop.take(Answer(at, text, (*reading.settled, *reading.waiting), steers))


@pytest.mark.parametrize(
    ("number", "said", "fault", "told"),
    [
        (3, "Abracacao", Fault.WRONG_PLAYER, "Wrong player! Abracacao came running."),
        (3, "Abracacao, Toninho Topinho", Fault.WRONG_PLAYER, "Abracacao came running"),
        (3, "Brigadeiro", Fault.WRONG_PLAYER, "Brigadeiro Bicicleta came running"),
        (3, "Toninho", Fault.HALF_NAME, "only the first half: Topinho was missing"),
        (3, "Topinho", Fault.HALF_NAME, "only the second half: Toninho was missing"),
        (2, "Bicicleta, come here!", Fault.HALF_NAME, "only the second half: Brigadeiro"),
        (4, "Abraca", Fault.HALF_NAME, "only the first half of the name"),
        (3, "Tapioca", Fault.JUNIOR_NAME, '"Tapioca" is a junior name.'),
        (3, "number four, Toninho Topinho", Fault.FOUL, "is a shirt number"),
        (3, "number three, Abracacao", Fault.WRONG_PLAYER, "Abracacao came running"),
        (3, "number three, Toninho", Fault.HALF_NAME, "Topinho was missing"),
        (3, "Toninho Bumbleworth", Fault.UNCLEAR, '"Topinho" was not clear.'),
        (6, "Churraskus Pedalada", Fault.UNCLEAR, '"Guaranildo" was not clear.'),
        (6, "Guaranildo Farofa", Fault.UNCLEAR, "closest team-mate was Churrasquildo Farofino."),
        (3, "xyzzy", Fault.UNCLEAR, "That was not clear. It is"),
        (3, "", Fault.NO_ANSWER, "No answer."),
    ],
)
def test_the_verdict_says_what_went_wrong_and_then_the_name(number, said, fault, told):
    trainee = asked_for(number)
    trainee.say(said)
    assert not trainee.verdict.correct
    assert trainee.verdict.finding.fault == fault
    assert told in trainee.said
    assert f"It is {BRAZIL.senior[number - 1]}." in trainee.said


@pytest.mark.parametrize(
    "said", ["TONINHO TOPINHO!", "Toninho... Toninho Topinho", "toninyo topinyo"]
)
def test_a_whole_name_is_right_however_it_is_spelled(said):
    trainee = asked_for(3)
    trainee.say(said)
    assert trainee.verdict.correct


@pytest.mark.parametrize("nation", nations())
def test_every_name_and_every_suggested_answer_is_accepted(nation):
    for side in Side:
        rounds = (Drill.NAMES,) * 10 + (Drill.DISCIPLINE,) * 4
        trainee = Trainee(rounds, card=load_team(nation), side=side, seed=len(nation))
        while not trainee.loop.is_over:
            trainee.say("help")
            trainee.say(trainee.all(events.Hint)[-1].answer)
        assert trainee.events[-1].correct == 14


@pytest.mark.parametrize(
    "prompt", ["Number three...", "number 3", "Three!", "three, number three,"]
)
def test_reading_the_prompt_aloud_is_no_foul(prompt):
    at_once, typed, spoken = asked_for(3), asked_for(3), asked_for(3)
    at_once.say(f"{prompt} Toninho Topinho")
    typed.say(prompt, "Toninho Topinho")
    shout(spoken, prompt)
    assert not spoken.all(events.Retry)
    shout(spoken, "Toninho Topinho")
    assert [each.verdict.correct for each in (at_once, typed, spoken)] == [True] * 3


def test_the_reaction_runs_to_the_name_and_not_to_the_number_before_it():
    trainee = asked_for(3)
    shout(trainee, "number three, Toninho Topinho")
    assert trainee.verdict.seconds == 2


@pytest.mark.parametrize(
    ("answers", "ending"),
    [
        ("mmmm", "0 out of 4. Next time"),
        ("mmmm", "Those were hard, Mia. They get easier with practice."),
        ("hhhh", "4 out of 4, 4 with help, and 4 stars."),
        ("hhhh", "Those were hard"),
        ("rrmm", "You are getting there, Mia!"),
        ("rrrr", "Well coached, Mia!"),
    ],
)
def test_praise_is_earned(answers, ending):
    trainee = Trainee("names", 4)
    for answer in answers:
        trainee.say(*{"m": ["xyzzy"], "h": ["help", trainee.name], "r": [trainee.name]}[answer])
    assert ending in trainee.said
    assert ("Well coached" in trainee.said) == (answers == "rrrr")


def test_a_player_called_skip_is_a_name():
    card = TeamCard("Mine", ("Skip", *BRAZIL.senior[1:]))
    trainee = asked_for(1, card=card)
    trainee.say("Skip")
    assert trainee.verdict.correct


def test_reaction_runs_from_the_end_of_the_prompt_to_the_start_of_the_voice():
    trainee = Trainee("names", slow_voice=True)
    trainee.finish_line()
    trainee.wait(4)
    trainee.finish_line()
    trainee.wait(3.5)
    shout(trainee, trainee.name, at=4 + 1.25)
    assert (trainee.verdict.seconds, trainee.verdict.stars) == (1.25, 3)


def test_saying_the_name_back_during_a_verdict_is_no_answer_to_the_next_prompt():
    trainee = Trainee("names", 2, slow_voice=True)
    trainee.finish_line()
    first = trainee.name
    shout(trainee, "Tapioca")
    trainee.wait(3)
    trainee.finish_line()
    shout(trainee, first, at=2.5)
    assert len(trainee.all(events.Verdict)) == 1


@pytest.mark.parametrize(
    ("said", "confidence"), [("Abracacao", 0.4), ("Toninho", 0.5), ("Tapioca", 0.55), ("Tomato", 1)]
)
def test_a_doubtful_hearing_is_a_free_retry(said, confidence):
    trainee = asked_for(3)
    shout(trainee, said, confidence)
    assert trainee.all(events.Retry)
    assert not trainee.all(events.Verdict)
    shout(trainee, "Toninho Topinho")
    assert (trainee.events[-1].attempts, trainee.events[-1].correct) == (1, 1)


def test_a_name_that_is_never_made_out_does_not_count_or_break_the_streak():
    trainee = Trainee("names", 2)
    shout(trainee, trainee.name)
    for _ in range(3):
        shout(trainee, "mumble")
    assert (trainee.verdict.counts, trainee.verdict.streak) == (False, 1)
    assert trainee.events[-1].attempts == 1


def test_silence_gets_the_name_said_and_then_a_pause_that_chatter_does_not_end():
    trainee = asked_for(4)
    trainee.wait(9)
    assert trainee.heard[-1].text == "Shout: Abracacao!"
    trainee.wait(3600)
    shout(trainee, "is dinner ready yet? Go left for the kitchen")
    assert trainee.view.is_paused
    assert not trainee.all(events.Verdict)
    trainee.say("ready")
    assert trainee.heard[-1].text == "Number four!"
    trainee.say("Abracacao")
    assert (trainee.verdict.helped, trainee.verdict.seconds, trainee.verdict.stars) == (
        True,
        None,
        1,
    )


def test_a_lost_microphone_pauses_and_its_return_asks_again():
    trainee = asked_for(4)
    trainee.loop.run([Interrupted(1, MICROPHONE_LOST), Recovered(60)])
    assert trainee.said.endswith('Say "ready" when you are. Off we go! Number four!')
    trainee.say("pause")
    trainee.loop.run([Interrupted(61, MICROPHONE_LOST), Recovered(62)])
    assert trainee.view.is_paused


def test_skip_is_no_mistake_and_quit_sums_up():
    trainee = Trainee("names", 9)
    trainee.say("Skip, please!")
    trainee.say(trainee.name)
    trainee.say("quit messing about")
    assert not trainee.loop.is_over
    trainee.say("Quit! Quit!")
    assert (trainee.events[-1].attempts, trainee.events[-1].correct) == (2, 1)


def test_bests_and_promotions_are_announced():
    trainee = Trainee("names", 2, record=Record(bests=Bests(0, 1.0), stars=22))
    for seconds in (1.2, 0.8):
        trainee.wait(seconds)
        trainee.say(trainee.name)
    assert [verdict.best for verdict in trainee.all(events.Verdict)] == [None, "name_seconds"]
    assert "Your new rank is Orange Slicer!" in trainee.said


def test_weak_names_come_up_more_often():
    weak, asked = ("Toninho Topinho", "Guaranildo Pedalada"), Counter()
    for seed in range(10):
        trainee = Trainee("names", 50, seed=seed)
        while not trainee.loop.is_over:
            name = trainee.name
            asked[name] += 1
            trainee.say(name.split()[0] if name in weak and asked[name] % 3 else name)
    known = [asked[name] for name in BRAZIL.senior if name not in weak]
    assert min(asked[name] for name in weak) > 2 * max(known)
    assert min(known) > 20


def test_a_name_rests_longer_for_each_day_that_it_was_known():
    def right_on(*days_ago):
        return [Outcome(TODAY - timedelta(ago), True) for ago in days_ago]

    assert repetition.is_due(right_on(1, 1, 1, 1), TODAY)
    assert not repetition.is_due(right_on(9, 8, 6, 3), TODAY)
    assert repetition.is_due(right_on(14, 13, 11, 8), TODAY)
    assert repetition.need(right_on(1), TODAY) > repetition.need(right_on(0), TODAY)


def test_the_workout_leans_to_the_weak_spots():
    def situations_in(needs):
        rounds, level = plan(None, None, None, Record(needs, level=5), BRAZIL.senior)
        assert (len(rounds), rounds[-1], level.rival_seconds) == (12, Drill.SCHEME, None)
        return rounds.count(Drill.DISCIPLINE)

    known = dict.fromkeys((*BRAZIL.senior, *TEMPTATIONS), 1.0)
    assert situations_in(known | {"role": 9}) > 2 * situations_in(known | {"Abracacao": 9})


@given(st.text(max_size=30))
def test_any_typed_line_but_a_request_gets_one_verdict_or_retry(line):
    for trainee in (Trainee("names", 2), Trainee("discipline", 2)):
        trainee.say(line)
        assert len(trainee.all(events.Verdict | events.Retry)) == 1
