"""A decoder for engines that transcribe a whole stretch of sound at once."""

from abc import ABC, abstractmethod
from dataclasses import replace

import numpy as np

from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.mel import FRAMES_PER_SECOND, HOP, mel_power
from voicecoach.hearing.words import Decoder, Word

# A transcript's times are rough, so a cut is made where it is quietest within this many frames.
_CUT_REACH = 10
_LEAD_IN = RATE // 5
# A word this near the end of the sound may be the start of a longer one.
_UNFINISHED_SECONDS = 0.3
# A transcript stretches its words into the silence round them. Speech is within 25 dB of its peak.
_AUDIBLE = 10**-2.5


class Transcriber(ABC):
    # Between partial results. Each costs a whole transcript, and may finish a half-said phrase.
    hop_seconds = 4.0

    @abstractmethod
    def transcribe(self, samples: Samples) -> list[Word]:
        """The words in a few seconds of sound, timed from its start."""

    def decoder(self, start: float) -> Decoder:
        return _Retranscribing(self, start)


class _Retranscribing:
    def __init__(self, engine: Transcriber, start: float) -> None:
        self._engine, self._start = engine, start
        self._sound = np.zeros(0, np.float32)
        self._unheard = 0

    def hear(self, samples: Samples, is_due: bool) -> list[Word] | None:
        self._sound = np.concatenate([self._sound, samples])
        self._unheard += len(samples)
        if not is_due and self._unheard < self._engine.hop_seconds * RATE:
            return None
        self._unheard, power = 0, mel_power(self._sound)
        edge = np.inf if is_due else self._start + len(self._sound) / RATE - _UNFINISHED_SECONDS
        words = [self._placed(word, power) for word in self._engine.transcribe(self._sound)]
        return [word for word in words if word.end < edge]

    def cut(self, seconds: float) -> None:
        first = max(round((seconds - self._start) * FRAMES_PER_SECOND) - _CUT_REACH, 0)
        levels = mel_power(self._sound)[first : first + 2 * _CUT_REACH].sum(axis=1)
        cut = (first + int(levels.argmin())) * HOP
        self._sound = np.pad(self._sound[cut:], (_LEAD_IN, 0))
        self._start += (cut - _LEAD_IN) / RATE
        self._unheard = len(self._sound)

    def _placed(self, word: Word, power: Samples) -> Word:
        """On the source's clock, and without the silence round it."""
        first = min(int(word.start * FRAMES_PER_SECOND), len(power) - 1)
        levels = power[first : max(int(word.end * FRAMES_PER_SECOND), first + 1)].sum(axis=1)
        first, last = first + np.flatnonzero(levels >= _AUDIBLE * levels.max())[[0, -1]]
        start, end = (self._start + int(frame) / FRAMES_PER_SECOND for frame in (first, last + 1))
        return replace(word, start=start, end=end, power=power[first : last + 1])
