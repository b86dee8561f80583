"""A breath is heard several times as it grows. Each call must be made once."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import labels
from voicecoach import Referee, load_team
from voicecoach.hearing.words import Heard, Word
from voicecoach.referee.caller import Caller

REFEREE = Referee(load_team("brazil"))


def timed(text, start=0.0):
    return tuple(
        Word(word, start + i * 0.4, start + i * 0.4 + 0.35) for i, word in enumerate(text.split())
    )


def hearings(*texts):
    caller = Caller(REFEREE)
    last = len(texts) - 1
    return [
        labels(caller.hear(Heard(0, timed(t), finished=i == last))) for i, t in enumerate(texts)
    ]


def test_a_call_is_made_at_the_first_pause_and_not_again():
    assert hearings("Abracacao", "Abracacao pass", "Abracacao pass") == ["name:4", "pass", ""]


def test_half_a_name_waits_for_the_rest():
    assert hearings("Toninho", "Toninho Topinho") == ["", "name:3"]
    assert hearings("Toninho", "Toninho") == ["", "half_name"]


def test_a_number_waits_in_case_it_is_counting():
    assert hearings("one", "one more step") == ["", ""]
    assert hearings("one", "one") == ["", "foul:number"]


def test_a_later_hearing_does_not_rule_again_on_the_same_sound():
    assert hearings("pass", "back") == ["pass", ""]


def test_a_real_repeat_counts():
    assert hearings("shoot", "shoot shoot") == ["shoot", "shoot"]


def test_two_voices_at_once_are_ruled_on_apart_and_a_leak_counts_once():
    red = [Word("Toninho", 0, 0.5), Word("Topinho", 0.5, 1), Word("pass", 1.2, 1.5)]
    blue = [Word("shoot", 0.3, 0.7, stream=1), Word("pass", 1.25, 1.5, 0.6, stream=1)]
    heard = Heard(0, tuple(sorted(red + blue, key=lambda word: word.start)))
    assert labels(Caller(REFEREE).hear(heard)) == "name:3 shoot pass"


def sound(level_db):
    return np.full((50, 80), 10 ** (level_db / 10), np.float32)


@pytest.mark.parametrize(("rival_db", "call"), [(3, "name:3"), (-3, "name:3"), (-14, "half_name")])
def test_half_a_name_counts_if_another_voice_may_have_drowned_the_rest(rival_db, call):
    half = Word("Toninho", 0, 0.5, power=sound(0), rival=sound(rival_db))
    assert labels(Caller(REFEREE).hear(Heard(0, (half,), finished=True))) == call


def test_half_a_name_that_leaked_into_the_other_stream_does_not_call_the_player_twice():
    half = Word("Toninho", 0, 0.4, stream=1, is_final=True, power=sound(0), rival=sound(9))
    caller, whole = Caller(REFEREE), Word("Toninho Topinho", 0, 1.2)
    calls = caller.hear(Heard(0, (half,))) + caller.hear(Heard(0, (half, whole), finished=True))
    assert labels(calls) == "name:3"


def test_a_name_that_changes_streams_half_way_is_called_once():
    first = Word("Toninho", 0, 0.5, is_final=True, power=sound(0), rival=sound(0))
    caller, last = Caller(REFEREE), replace(first, text="Topinho", start=0.6, end=1.1, stream=1)
    calls = caller.hear(Heard(0, (first,))) + caller.hear(Heard(0, (first, last), finished=True))
    assert labels(calls) == "name:3"


@pytest.mark.parametrize(
    ("one", "other", "fouls"), [("left", "back", 2), ("left", "left", 1), ("number two", "two", 1)]
)
def test_two_fouls_at_once_are_two_unless_one_is_the_other_leaking(one, other, fouls):
    words = Word(one, 0, 0.5), Word(other, 0.1, 0.5, stream=1)
    assert len(Caller(REFEREE).hear(Heard(0, words, finished=True))) == fouls


def test_a_waiting_word_is_ruled_on_when_its_own_voice_stops():
    words = Word("one", 0, 0.3, is_final=True), Word("more", 0.4, 1, stream=1)
    assert labels(Caller(REFEREE).hear(Heard(0, words))) == "foul:number"


@pytest.mark.parametrize(
    ("before", "gap", "calls"), [("this", 0.05, ""), ("this", 0.6, "pass"), ("this.", 2, "pass")]
)
def test_a_word_from_long_before_does_not_change_what_a_cue_means(before, gap, calls):
    words = Word(before, 0, 0.3), Word("pass", 0.3 + gap, 0.7 + gap)
    assert labels(Caller(REFEREE).hear(Heard(0, words, finished=True))) == calls


PHRASES = ["Toninho Topinho", "Abracacao", "pass", "that's right", "the other one", "number four"]
PHRASES += ["two more squares", "forward", "come here", "shoot"]


@given(st.lists(st.sampled_from(PHRASES), max_size=25), st.integers(4, 9))
def test_cutting_unbroken_talk_anywhere_changes_no_call(phrases, words_per_breath):
    words, caller, calls = timed(", ".join(phrases)), Caller(REFEREE), []
    for breath, first in enumerate(range(0, len(words), words_per_breath)):
        said = words[first : first + words_per_breath]
        calls += caller.hear(Heard(breath, said, cut_at=said[-1].end))
    calls += caller.hear(Heard(99, (), finished=True))
    assert labels(calls) == labels(REFEREE.judge(", ".join(phrases)))
