"""Two coaches, each against their own record."""

import random
from collections import Counter
from math import inf

from tests.games.drills.test_questions import shout
from tests.games.drills.trainee import BRAZIL, Trainee
from voicecoach.cards.team import Side
from voicecoach.games.drills import duel, events
from voicecoach.games.drills.setup import Drill, Record, Setup


def duel_of(mias_times, dads_times, names_each=duel.NAMES_EACH, seed=0):
    """Mia has the junior names, and Dad the senior."""
    slots = duel.slots(names_each, [mias_times, dads_times])
    rounds = (Drill.NAMES,) * len(slots)
    dad = Setup("Dad", BRAZIL, Side.SENIOR, rounds, record=Record(times=dads_times))
    record = Record(times=mias_times)
    return Trainee(rounds, seed=seed, side=Side.JUNIOR, record=record, opponent=dad, slots=slots)


def play(trainee, takes):
    """`takes` gives a coach's seconds, or infinity for a miss."""
    while not trainee.loop.is_over:
        if trainee.view.duel.is_handing_over:
            trainee.say("ready")
        seconds = takes(trainee.view.coach)
        trainee.wait(seconds if seconds < inf else 1)
        trainee.say(trainee.name if seconds < inf else "xyzzy")
    return trainee.events[-1]


def test_a_slow_child_in_good_form_beats_a_quick_parent_in_bad():
    trainee = duel_of((5, 6, 7), (0.8, 0.9, 1.0), names_each=3)
    over = play(trainee, {"Mia": 4.0, "Dad": 1.2}.get)
    assert (over.score, over.winner) == ({"Mia": 3, "Dad": 0}, "Mia")
    assert [each.correct for each in over.summaries.values()] == [3, 3]
    assert "Your turn, Mia. Beat 6.00 seconds." in trainee.said
    assert "Right, but not quick enough." in trainee.said


def test_at_their_usual_form_a_child_and_a_parent_win_about_as_often():
    chance, wins = random.Random(0), Counter()

    def takes(coach):
        usual, misses = {"Mia": (3.5, 0.25), "Dad": (1.0, 0.03)}[coach]
        return inf if chance.random() < misses else round(usual * chance.uniform(0.6, 1.5), 2)

    for seed in range(100):
        records = [tuple(takes(coach) for _ in range(12)) for coach in ("Mia", "Dad")]
        wins[play(duel_of(*records, seed=seed), takes).winner] += 1
    assert min(wins["Mia"], wins["Dad"]) >= 30, wins


def test_a_newcomer_warms_up_first_and_scores_nothing_for_it():
    trainee = duel_of((3, 3, 3), (), names_each=1)
    over = play(trainee, lambda coach: 2.0)
    turns = [(each.coach, each.to_beat) for each in trainee.all(events.Handover)]
    assert turns == [("Dad", None), ("Mia", 3), ("Dad", 2)]
    assert (over.score, over.winner, over.is_finished) == ({"Mia": 1, "Dad": 1}, None, True)


def test_help_scores_nothing_an_unheard_name_is_replayed_and_a_turn_waits_for_its_coach():
    trainee = duel_of((inf, inf, 3), (1, 1, 1), names_each=2)
    trainee.say("ready")
    for _ in range(3):
        shout(trainee, "mumble")
    trainee.say("help", trainee.name)
    trainee.say(trainee.name)
    shout(trainee, "Abracacao")
    trainee.wait(600)
    assert (trainee.view.coach, trainee.view.duel.is_handing_over) == ("Dad", True)
    trainee.say("quit")
    assert trainee.said.count("Any right name scores.") == 1
    assert "Mia 1, Dad 0. The duel was not finished." in trainee.said
