"""The streaming interface to both engines: sound goes in, breaths of timed words come out."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol

import numpy as np

from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.speech import FRAME, SpeechDetector
from voicecoach.hearing.words import Heard, Word

# A pause this long gets the breath so far heard, so that a ruling need not wait for its end.
_PAUSE = round(0.25 * RATE)
_BREATH_SILENCE = round(0.6 * RATE)
_BREATH_SPEECH = 4 * RATE
# A coach who never pauses is glanced at this often, so that no ruling waits for the breath's end.
_GLANCE = RATE
# The detector notices a voice late and misses a soft ending.
_LEAD_IN = round(0.35 * RATE)
# Less speech than this is a cough or a knock.
_SHORTEST = round(0.09 * RATE)
# When talk runs on, about this much of the end is heard again with the next breath.
_CARRIED = RATE


class Engine(Protocol):
    """A recogniser that has been told what to listen for."""

    def transcribe(self, samples: Samples) -> list[Word]:
        """The words in a few seconds of sound, timed from its start."""

    def glance(self, samples: Samples) -> list[Word]:
        """The first words of talk that is still going on, if they can be had cheaply and surely."""


class Ear:
    """Hears one source. Positions are in samples since the source began."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._detector = SpeechDetector()
        self._sound = np.zeros(0, np.float32)
        self._origin = 0
        self._position = 0
        self._breath = 0
        self._began: int | None = None
        self._last_speech = 0
        self._looked_at = 0
        self._speech = 0
        self._words: tuple[Word, ...] | None = None

    def feed(self, samples: Samples) -> Iterator[Heard]:
        self._sound = np.concatenate([self._sound, samples])
        while self._position + FRAME <= self._origin + len(self._sound):
            frame = self._between(self._position, self._position + FRAME)
            self._position += FRAME
            if heard := self._advance(self._detector.is_speech(frame)):
                yield heard

    def finish(self) -> Iterator[Heard]:
        """The source has ended, perhaps in mid-breath."""
        if self._began is not None:
            self._position = self._origin + len(self._sound)
            yield self._end_breath()

    def hear_now(self) -> Iterator[Heard]:
        """The words that are already complete, without waiting for a pause."""
        if self.undecoded_since is not None:
            words, edge = self._hear(), (self._position - _PAUSE) / RATE
            yield Heard(self._breath, tuple(word for word in words if word.end < edge))
            self._words = None

    @property
    def undecoded_since(self) -> float | None:
        """The second at which a breath began that has speech still to be heard."""
        return self._began / RATE if self._began is not None and self._words is None else None

    def _advance(self, is_speech: bool) -> Heard | None:
        if is_speech:
            if self._began is None:
                self._began = self._position - FRAME
            if self._words is not None or not self._speech:
                self._looked_at = self._position + _PAUSE
            self._last_speech, self._words = self._position, None
            self._speech += FRAME
        if self._began is None:
            self._forget_before(self._position - _LEAD_IN)
            return None
        silence = self._position - self._last_speech
        if silence >= _BREATH_SILENCE:
            return self._end_breath()
        if silence >= _PAUSE and self._words is None:
            return Heard(self._breath, self._hear())
        if is_speech and self._position - self._began >= _BREATH_SPEECH:
            return self._cut_breath()
        if is_speech and self._position - self._looked_at >= _GLANCE:
            return self._glance()
        return None

    def _glance(self) -> Heard | None:
        self._looked_at = self._position
        words = map(self._placed, self._engine.glance(self._between(self._origin, self._position)))
        complete = tuple(word for word in words if word.end < (self._position - _PAUSE) / RATE)
        return Heard(self._breath, complete) if complete else None

    def _hear(self) -> tuple[Word, ...]:
        if self._words is None:
            sound = self._between(self._origin, self._position)
            words = self._engine.transcribe(sound) if self._speech >= _SHORTEST else []
            self._words = tuple(self._placed(word) for word in words)
        return self._words

    def _placed(self, word: Word) -> Word:
        """On the source's clock. Engines stretch the outer words into the silence round them."""
        start, end = (self._origin / RATE + seconds for seconds in (word.start, word.end))
        start = max(start, ((self._began or 0) - _LEAD_IN / 4) / RATE)
        end = min(end, self._last_speech / RATE)
        return replace(word, start=max(min(start, end - 0.05), 0), end=end)

    def _end_breath(self) -> Heard:
        heard = Heard(self._breath, self._hear(), finished=True)
        self._began, self._speech, self._words = None, 0, None
        self._breath += 1
        self._forget_before(self._position - _LEAD_IN)
        return heard

    def _cut_breath(self) -> Heard:
        """Cut between two words, well before the one that is still being said."""
        words, now = self._hear(), self._position
        gaps = [round(word.start * RATE) for word in words]
        gaps = [gap for gap in gaps if now - 2 * _CARRIED < gap < now - _CARRIED // 2]
        cut = min(map(self._quietest_near, gaps or [now - _CARRIED]), key=self._energy_at)
        said = tuple(word for word in words if (word.start + word.end) / 2 < cut / RATE)
        heard = Heard(self._breath, said, cut_at=cut / RATE)
        self._began, self._looked_at, self._words = cut, now - _CARRIED // 2, None
        self._breath += 1
        # Talk that is already going on when a sound begins is taken for somebody else's.
        self._sound = np.pad(self._sound[cut - self._origin :], (_PAUSE, 0))
        self._origin = cut - _PAUSE
        return heard

    def _quietest_near(self, position: int) -> int:
        return min(
            range(position - 3 * FRAME, position + 3 * FRAME, FRAME // 2), key=self._energy_at
        )

    def _energy_at(self, position: int) -> float:
        return float(np.square(self._between(position - FRAME, position + FRAME)).sum())

    def _between(self, start: int, stop: int) -> Samples:
        return self._sound[start - self._origin : stop - self._origin]

    def _forget_before(self, position: int) -> None:
        if position > self._origin:
            self._sound, self._origin = self._sound[position - self._origin :], position
