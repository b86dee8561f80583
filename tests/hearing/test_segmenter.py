"""When results are asked for, and how long talk is cut. The engine only notes what it gets."""

from itertools import pairwise

import numpy as np
import pytest

from tests.support import clip, silence
from voicecoach.audio.sound import RATE
from voicecoach.hearing.segmenter import Segmenter
from voicecoach.hearing.words import Word

TRIM = RATE // 4


class Noting:
    """Hears a word in each half second."""

    def __init__(self):
        self.asked = []

    def decoder(self, start):
        self._cut = self._now = start
        return self

    def hear(self, samples, is_due):
        self._now += len(samples) / RATE
        self.asked.append((self._now, is_due))
        ends = np.arange(0.5, self._now, 0.5)
        return [Word("word", end - 0.4, end) for end in ends if end > self._cut]

    def cut(self, seconds):
        self._cut = seconds


def hear(sound, engine):
    segmenter = Segmenter(engine)
    return [*segmenter.feed(np.concatenate([silence(0.5), sound, silence(1)])), *segmenter.finish()]


def unbroken(times):
    return np.tile(clip("wrong-side")[TRIM : -2 * TRIM], times)


def test_long_talk_is_cut_into_breaths_and_each_word_is_in_one():
    breaths = [heard for heard in hear(unbroken(24), Noting()) if heard.finished or heard.cut_at]
    words = [word for heard in breaths for word in heard.words]
    assert len(breaths) > 2, "one foul a breath must not excuse a whole speech"
    assert [heard.breath for heard in breaths] == list(range(len(breaths)))
    assert {next_.end - one.end for one, next_ in pairwise(words)} == {0.5}


def test_partial_results_come_often_and_one_is_due_at_the_pause():
    sound = unbroken(5)
    hear(sound, engine := Noting())
    times, were_due = zip(*engine.asked, strict=True)
    assert max(np.diff(times)) < 0.4
    assert were_due == (*[False] * (len(times) - 1), True)
    assert times[-1] == pytest.approx(0.5 + len(sound) / RATE + 0.25, abs=0.15)


def test_silence_is_never_decoded():
    assert hear(silence(3), engine := Noting()) == engine.asked == []
