"""Echo removal in a simulated room: a delay, reverberation and a small speaker's distortion."""

import numpy as np
import pytest

from tests.support import DATA, clip, silence, speech
from voicecoach.announcer.lines import Whistle
from voicecoach.announcer.whistle import blow
from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.files import read_whole
from voicecoach.audio.sound import RATE, decibels

LINE = "Foul! Number four is a shirt number. Shoot! Abracacao has the ball."


def through_the_room(played, late_seconds=0.15):
    tail = np.random.default_rng(1).normal(size=3000) * np.exp(-np.arange(3000) / 700) * 0.015
    response = np.concatenate([[0.6], tail])
    late = np.pad(np.tanh(played), (round(late_seconds * RATE), 0))[: len(played)]
    return np.convolve(late, response)[: len(played)].astype(np.float32)


def cleaned(heard, played, echo=None):
    echo, out = echo or EchoFilter(), []
    for start in range(0, len(played) - 160, 160):
        echo.played(played[start : start + 160], LINE * bool(played[start]))
        out.append(echo.clean(heard[start : start + 160], caught_up=True))
    return np.concatenate(out)


def scene(rest_seconds=1):
    """The referee speaks twice, and a coach shouts over the second time."""
    once = np.concatenate([speech(LINE), silence(rest_seconds)])
    played, shout = np.tile(once, 2), np.zeros(2 * len(once), np.float32)
    during = slice(len(once) + RATE // 2, len(once) + RATE // 2 + len(clip("name-shoot")))
    shout[during] = clip("name-shoot")
    return played, shout, during


@pytest.mark.parametrize("rest_seconds", [1, 5])
def test_an_echo_alone_is_removed(rest_seconds):
    played, _, _ = scene(rest_seconds)
    heard = through_the_room(played)
    out, second = cleaned(heard, played), len(played) // 2
    # The room is still being learned during the first line.
    assert decibels(out[RATE:second]) < decibels(heard[RATE:second]) - 18
    assert decibels(out[second:]) < decibels(heard[second:]) - 45


def test_a_shout_over_the_referee_survives():
    played, shout, during = scene()
    out = cleaned(through_the_room(played) + shout, played)
    assert decibels(out[during] - shout[during]) < decibels(shout[during]) - 8


def test_with_headphones_nothing_is_touched():
    played, shout, during = scene()
    assert np.array_equal(cleaned(shout, played)[during], shout[during])


def test_a_voice_that_begins_with_the_whistle_is_not_taken_for_its_echo():
    said = np.pad(read_whole(DATA / "lasso/start.flac"), (22_200, RATE))
    played = np.concatenate([silence(1.5), blow(Whistle.SHORT), speech(LINE)])[: len(said)]
    heard = cleaned(said, played)
    assert np.array_equal(heard, said[: len(heard)])


@pytest.mark.parametrize("late_seconds", [0.45, 0.6, 1.0, 1.5])
def test_a_late_speaker_is_removed_and_its_line_is_known_when_it_is_heard(late_seconds):
    played, _, _ = scene(rest_seconds=4)
    heard, echo, second = through_the_room(played, late_seconds), EchoFilter(), len(played) // 2
    out = cleaned(heard, played, echo)
    assert decibels(out[second:]) < decibels(heard[second:]) - 45
    last_word = np.flatnonzero(np.abs(heard[:second]) > 0.05)[-1] / RATE
    assert echo.said_between(last_word, last_word) == {LINE}
    assert not echo.said_between(last_word + 1.2, last_word + 1.5)
