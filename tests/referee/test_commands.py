"""Finding any game's commands in talk."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicecoach.games.game import Interrupted
from voicecoach.hearing.words import Word
from voicecoach.referee.commands import Commands
from voicecoach.session.interpreter import CommandInterpreter
from voicecoach.session.listener import Breath

WORDINGS = ["start", "time left", "score {number}", "move {coach} to {place}", "name {anything}"]
SLOTS = {"coach": ["ted", "beard"], "place": ["the pub", "locker room"]}


def words(text, start=0.0):
    return tuple(Word(w, start + n / 4, start + n / 4 + 0.2) for n, w in enumerate(text.split(" ")))


def found(text, wake_word="referee"):
    return [each.text for each in Commands(wake_word, WORDINGS, SLOTS).find(words(text))]


@pytest.mark.parametrize(
    ("said", "commands"),
    [
        ("Referee, start!", ["start"]),
        ("so anyway referee time left please", ["time left"]),
        ("Referee score twenty-one.", ["score 21"]),
        ("referee, score -2", ["score -2"]),
        ("referee score minus too", ["score -2"]),
        ("Referee, move Beared to Lockerroom", ["move beard to locker room"]),
        ("referee name Real Madrid referee start", ["name Real Madrid", "start"]),
        ("start the time left", []),
        ("referee, do not start", []),
        ("referee, score", []),
        ("referee, move ted to the moon", []),
        ("the referee is blind", []),
    ],
)
def test_commands_in_talk(said, commands):
    assert found(said) == commands


def test_with_no_wake_word_a_command_is_all_that_is_said():
    assert found("Time left?", None) == ["time left"]
    assert found("start with the red one", None) == []


@given(st.integers(-999, 999), st.text("abcxyz -,.7", max_size=30))
def test_any_number_is_found_after_any_talk(number, talk):
    assert found(f"{talk} referee score {number}")[-1] == f"score {number}"


def obeyed(*hearings):
    """The commands given after each hearing, which is its text, its start and how it ended."""
    phrases = Commands("referee", WORDINGS, SLOTS)
    interpreter = CommandInterpreter(phrases, lambda text, at, spoken: Interrupted(at, text))
    breaths = (Breath(0, words(text, at), began=at, **ending) for text, at, ending in hearings)
    return [[each.reason for each in interpreter.heard(breath)] for breath in breaths]


PAUSE, END = {}, {"finished": True}


def test_a_closed_phrase_is_obeyed_at_the_first_pause_and_only_once():
    assert obeyed(("referee start", 0, PAUSE), ("referee start", 0.05, END)) == [["start"], []]


def test_a_slot_waits_for_the_end_of_the_breath():
    hearings = ("referee score twenty", 0, PAUSE), ("referee score twenty one", 0, END)
    assert obeyed(*hearings) == [[], ["score 21"]]


def test_a_command_may_straddle_a_cut_or_follow_its_wake_word_after_a_pause():
    assert obeyed(("oh referee time", 0, {"cut_at": 1}), ("left", 1, END)) == [[], ["time left"]]
    assert obeyed(("referee", 0, END), ("start", 2, END)) == [[], ["start"]]
    assert obeyed(("referee", 0, END), ("start", 9, END)) == [[], []]
