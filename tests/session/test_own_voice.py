"""The referee's own voice, garbled by echo removal. The voice is synthetic."""

import numpy as np
import pytest

from tests.support import clip, silence
from voicecoach.hearing.transcriber import Transcriber
from voicecoach.hearing.words import Word
from voicecoach.session.interpreter import Interpreter


class Garbling(Transcriber):
    """An engine that gives these words, spread over the sound, whatever was said."""

    def __init__(self, text):
        self._texts = text.split()

    def transcribe(self, samples):
        each = len(samples) / 16_000 / len(self._texts)
        return [Word(text, n * each, (n + 1) * each) for n, text in enumerate(self._texts)]


class Echo:
    def __init__(self, since, until):
        self.said_between = lambda start, end: (
            {"Number three!"} if start <= until and end >= since else set()
        )


class Shouts(Interpreter):
    def __init__(self):
        self.texts = []

    def typed(self, line, at):
        return ()

    def heard(self, breath):
        self.texts += [breath.text] * breath.finished
        return ()

    def makes_sense(self, breath):
        return "shoot" in breath.text


@pytest.mark.parametrize(
    ("echo", "text", "is_heard"),
    [
        (Echo(0, 0.8), "wombat pie", False),
        (Echo(1.5, 9), "wombat pie", False),
        (Echo(0, 0.8), "now shoot", True),
        (Echo(8, 9), "wombat pie", True),
    ],
)
def test_nonsense_that_overlaps_the_referees_voice_is_its_echo(echo, text, is_heard):
    game = Shouts()
    listener = game.listener(Garbling(text), [echo], print)
    list(listener.feed(np.append(clip("name-shoot"), silence(1))[None]))
    assert game.texts == [text] * is_heard
