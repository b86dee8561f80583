"""One microphone for any game, through the real recogniser. The voice is synthetic."""

import numpy as np
import pytest

from tests.support import clip, silence
from voicecoach import Referee, load_team
from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.sound import RATE
from voicecoach.hearing.engines import start_engine
from voicecoach.session.listener import BreathListener

LINE = "Guaranildo Pedalada, keep going, shoot!"


def test_a_leaked_line_is_dropped_and_the_same_words_in_answer_are_heard(whisper_model):
    shout, gap = clip("name-shoot"), silence(1.5)
    played = np.concatenate([shout, gap, np.zeros_like(shout), gap])
    heard = np.concatenate([shout, gap, shout, gap])
    echo, breaths = EchoFilter(), []
    engine = start_engine(whisper_model, Referee(load_team("brazil")).vocabulary)
    listener = BreathListener(engine, echo, lambda breath: breaths.append(breath) or ())
    listener.zero = 100
    for start in range(0, len(heard) - 160, 160):
        block = slice(start, start + 160)
        echo.played(played[block], LINE if start < len(shout) else "")
        echo.clean(heard[block], caught_up=True)
        # Uncleaned, as if echo removal had failed altogether.
        list(listener.feed(heard[None, block]))
    [answer] = [breath for breath in breaths if breath.finished]
    assert "shoot" in answer.text.lower()
    onset = (len(shout) + len(gap) + np.flatnonzero(np.abs(shout) > 0.02)[0]) / RATE
    assert answer.began == pytest.approx(100 + onset, abs=0.15)
