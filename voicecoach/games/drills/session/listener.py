"""The coach's microphone, with the last few seconds kept in memory to be transcribed."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.sound import RATE, Samples
from voicecoach.games.game import Input
from voicecoach.hearing.words import Engine, Word
from voicecoach.session.listener import Breath, BreathListener

# Longer than a breath.
_KEPT = 8 * RATE


class DrillListener(BreathListener):
    """Times are on the loop's clock."""

    def __init__(
        self,
        engine: Engine,
        echo: EchoFilter | None,
        interpret: Callable[[Breath], Iterable[Input]],
        makes_sense: Callable[[Breath], bool],
    ) -> None:
        super().__init__(engine, echo, interpret, makes_sense)
        self._engine, self._sound = engine, np.zeros(0, np.float32)

    @property
    def has_paused(self) -> bool:
        """Whether all the speech so far has been heard."""
        return self._segmenters[0].undecoded_since is None

    def echoing(self, at: float) -> str:
        """What the microphone may then have had of the trainer's own voice."""
        at -= self.zero
        return " ".join(self._echo.said_between(at, at)) if self._echo else ""

    def transcribe(self, start: float, end: float) -> list[Word]:
        kept_from = self.zero + self.seconds - len(self._sound) / RATE
        start = max(start, kept_from)
        sound = self._sound[round((start - kept_from) * RATE) : round((end - kept_from) * RATE)]
        words = self._engine.transcribe(np.pad(sound, RATE // 10)) if len(sound) else []
        start -= 0.1
        return [replace(word, start=start + word.start, end=start + word.end) for word in words]

    def _prepared(self, step: Samples) -> Samples:
        self._sound = np.concatenate([self._sound[-_KEPT:], step[0]])
        return step
