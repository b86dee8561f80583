"""The streaming interface to every engine: sound goes in, breaths of timed words come out."""

from collections.abc import Iterator

import numpy as np

from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.speech import FRAME, SpeechDetector
from voicecoach.hearing.words import Decoder, Engine, Heard, Word

# How often a partial result is asked for. More often is sooner, and costs more.
_HOP = 8 * FRAME
_FIRST_HOP = 14 * FRAME
# A pause this long gets the breath so far heard, so that a ruling need not wait for its end.
_PAUSE = 7 * FRAME
_BREATH_SILENCE = round(0.6 * RATE)
# Talk that runs on is cut after this long, but not in its last second, which may yet change.
_BREATH_SPEECH = 4 * RATE
_UNSETTLED_SECONDS = 1.0
# The detector notices a voice late.
_LEAD_IN = round(0.35 * RATE)
# Less speech than this is a cough or a knock.
_SHORTEST = round(0.09 * RATE)


class Segmenter:
    """Hears one source. Positions are in samples since the source began."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._detector = SpeechDetector()
        self._decoder: Decoder | None = None
        self._unread = self._unheard = np.zeros(0, np.float32)
        self._position = self._began = self._last_speech = self._next_hop = self._speech = 0
        self._breath = 0
        self._words: tuple[Word, ...] = ()
        self._is_up_to_date = True

    def feed(self, samples: Samples) -> Iterator[Heard]:
        self._unread = np.concatenate([self._unread, samples])
        while len(self._unread) >= FRAME:
            frame, self._unread = self._unread[:FRAME], self._unread[FRAME:]
            self._unheard = np.concatenate([self._unheard, frame])
            self._position += FRAME
            if self._detector.is_speech(frame):
                self._note_speech()
            if heard := self._advance():
                yield heard

    def finish(self) -> Iterator[Heard]:
        """The source has ended, perhaps in mid-breath."""
        if self._decoder:
            yield self._end_breath()

    def hear_now(self) -> Iterator[Heard]:
        """The words that are already complete, without waiting for a pause."""
        if not self._is_up_to_date and self._hear(is_due=True):
            edge = (self._position - _PAUSE) / RATE
            yield Heard(self._breath, tuple(word for word in self._words if word.end < edge))

    @property
    def undecoded_since(self) -> float | None:
        """The second at which a breath began that has speech still to be heard."""
        return None if self._is_up_to_date else self._began / RATE

    def _note_speech(self) -> None:
        if not self._decoder:
            self._decoder = self._engine.decoder((self._position - len(self._unheard)) / RATE)
            self._began, self._speech = self._position - FRAME, 0
        if self._is_up_to_date:
            self._next_hop = self._position + _FIRST_HOP
        self._last_speech, self._is_up_to_date = self._position, False
        self._speech += FRAME

    def _advance(self) -> Heard | None:
        silence = self._position - self._last_speech
        if not self._decoder:
            self._unheard = self._unheard[-_LEAD_IN:]
        elif silence >= _BREATH_SILENCE:
            return self._end_breath()
        elif self._is_up_to_date:
            return None
        elif silence >= _PAUSE:
            self._catch_up()
            return Heard(self._breath, self._words)
        elif self._position >= self._next_hop:
            self._next_hop = self._position + _HOP
            if self._hear(is_due=False):
                is_long = self._position - self._began >= _BREATH_SPEECH
                return (
                    self._cut_breath(self._decoder) if is_long else Heard(self._breath, self._words)
                )
        return None

    def _catch_up(self) -> None:
        if not self._is_up_to_date:
            self._hear(is_due=True)
            self._is_up_to_date = True

    def _hear(self, is_due: bool) -> bool:
        """Whether there is a new result."""
        if not self._decoder or self._speech < _SHORTEST:
            return False
        words, self._unheard = self._decoder.hear(self._unheard, is_due), self._unheard[:0]
        self._words = self._words if words is None else tuple(words)
        return words is not None

    def _end_breath(self) -> Heard:
        self._catch_up()
        heard = Heard(self._breath, self._words, finished=True)
        self._decoder, self._words, self._breath = None, (), self._breath + 1
        return heard

    def _cut_breath(self, decoder: Decoder) -> Heard:
        latest = self._position / RATE - _UNSETTLED_SECONDS
        ends = (
            word.end for word in self._words if latest - _UNSETTLED_SECONDS < word.end <= latest
        )
        cut = max(ends, default=latest)
        decoder.cut(cut)
        heard = Heard(self._breath, tuple(w for w in self._words if w.end <= cut), cut_at=cut)
        self._words, self._began, self._breath = (), round(cut * RATE), self._breath + 1
        return heard
