"""Keeping up with live sound on a computer that is too slow for its model."""

import time
from collections import deque
from collections.abc import Callable

import numpy as np

from voicecoach.audio.sound import RATE, Samples
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.engines import smaller_models, smaller_offer, start_engine
from voicecoach.hearing.store import Model, ModelStore
from voicecoach.hearing.words import Decoder, Engine, Vocabulary, Word

# A ruling on speech that has waited this long would come after the play that it is about.
STALE_SECONDS = 2.5
# One stall makes up to three hearings late. Half of them late is a computer that is too slow.
_LATE_SECONDS = 1.5
_BUSY_SECONDS, _BUSY_HOP = 0.6, RATE
_HEARINGS_JUDGED = 10
_QUIET_SECONDS = 120

_SKIPPED = "This computer fell behind, so some speech was skipped."


class PacedEngine:
    """An engine that skips stale speech, and changes to a smaller model if it is often late.

    A live source calls `follow`. Recordings can wait, so until then nothing is skipped.
    """

    def __init__(self, model: Model, vocabulary: Vocabulary, store: ModelStore) -> None:
        self.model = model
        self._vocabulary, self._store = vocabulary, store
        self._engine = start_engine(model, vocabulary)
        self._seconds_behind: Callable[[], float] = lambda: 0.0
        self._warn: Callable[[str], None] = lambda problem: None
        self._were_late: deque[bool] = deque(maxlen=_HEARINGS_JUDGED)
        self._skip_counted_at = float("-inf")
        self._warned_at: dict[str, float] = {}

    def follow(self, seconds_behind: Callable[[], float], warn: Callable[[str], None]) -> None:
        """`seconds_behind` tells how long ago the sound now being heard reached the microphone."""
        self._seconds_behind, self._warn = seconds_behind, warn

    def listen_for(self, vocabulary: Vocabulary) -> None:
        """Start again with other words, if they differ. Call it on the thread that transcribes."""
        if vocabulary != self._vocabulary:
            self._engine, self._vocabulary = start_engine(self.model, vocabulary), vocabulary

    def decoder(self, start: float) -> Decoder:
        return _PacedDecoder(self, start)

    def transcribe(self, samples: Samples) -> list[Word]:
        return self._engine.transcribe(samples)

    def current(self) -> Engine | None:
        """The engine for the sound that is now being heard, or None if that is stale."""
        if sum(self._were_late) >= _HEARINGS_JUDGED / 2:
            self._were_late.clear()
            self._fall_back()
        if self._seconds_behind() > STALE_SECONDS:
            self._skip()
            return None
        return self._engine

    @property
    def is_busy(self) -> bool:
        return self._seconds_behind() > _BUSY_SECONDS

    def note_hearing(self) -> None:
        self._were_late.append(self._seconds_behind() > _LATE_SECONDS)

    def _skip(self) -> None:
        """A backlog is skipped in a moment and counts once. One that lasts counts again."""
        self._say(_SKIPPED)
        if time.monotonic() - self._skip_counted_at > STALE_SECONDS:
            self._skip_counted_at = time.monotonic()
            self._were_late.append(True)

    def _fall_back(self) -> None:
        problem = f"This computer is too slow for {self.model.name}"
        # Looked for afresh each time, so that a model fetched in mid-match is taken up.
        for smaller in smaller_models(self._store, self.model, self._vocabulary.language):
            try:
                self._engine = start_engine(smaller, self._vocabulary)
            except VoicecoachError as error:
                self._say(str(error))
            else:
                self.model = smaller
                self._say(f"{problem}, so {smaller.name} takes over. It is quicker but hears less.")
                return
        offer = smaller_offer(self.model, self._vocabulary.language)
        cure = f", or get a smaller model: voicecoach models get {offer.name}" if offer else "."
        self._say(f"{problem}, so rulings are late. Close other programs{cure}")

    def _say(self, problem: str) -> None:
        now = time.monotonic()
        if now - self._warned_at.get(problem, float("-inf")) > _QUIET_SECONDS:
            self._warned_at[problem] = now
            self._warn(problem)


class _PacedDecoder:
    """The sound itself always flows, so clocks, echo filters and recordings stay in step."""

    def __init__(self, paced: PacedEngine, start: float) -> None:
        self._paced, self._unheard_since = paced, start
        self._engine: Engine | None = None
        self._decoder: Decoder | None = None
        self._unheard = np.zeros(0, np.float32)

    def hear(self, samples: Samples, is_due: bool) -> list[Word] | None:
        self._unheard = np.concatenate([self._unheard, samples])
        # Partial results are the first thing to go when the computer is behind.
        if self._paced.is_busy and not is_due and len(self._unheard) < _BUSY_HOP:
            return None
        if (engine := self._paced.current()) is not self._engine:
            self._engine = engine
            self._decoder = engine.decoder(self._unheard_since) if engine else None
        samples, self._unheard = self._unheard, samples[:0]
        self._unheard_since += len(samples) / RATE
        if not self._decoder:
            return []
        if (words := self._decoder.hear(samples, is_due)) is not None:
            self._paced.note_hearing()
        return words

    def cut(self, seconds: float) -> None:
        if self._decoder:
            self._decoder.cut(seconds)
