"""Lines to samples, in the voice and at the speed that the user chose."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from voicecoach.announcer.lines import Line
from voicecoach.announcer.names import Names, Phrase
from voicecoach.announcer.speed import FASTEST, SLOWEST
from voicecoach.announcer.splicing import at_speed, trimmed, without_pauses
from voicecoach.announcer.system_voice import system_voice
from voicecoach.audio.sound import RATE, Samples

_BRISK_SPEED = 2.0
# A slow voice hurries a brisk word or two, so that they are over before the next shout.
_BRISK_SECONDS = 0.44
_REST_SECONDS = 0.2

Synthesiser = Callable[[tuple[Phrase, ...]], Samples]


class Voice:
    def __init__(self, synthesiser: Synthesiser = system_voice, speed: float = 1.0) -> None:
        self.names = Names()
        self.speed = speed
        self._synthesise = lru_cache(maxsize=128)(synthesiser)

    def sound(self, line: Line) -> Samples:
        if line.sound is not None:
            return line.sound
        text = line.spoken.replace(",", "") if line.brisk else line.spoken
        said = trimmed(self._synthesise(self.names.phrases(text)))
        if not len(said):
            return said
        speed = self.speed * line.speed
        if line.brisk:
            said = without_pauses(said)
            to_fit = len(said) / RATE / _BRISK_SECONDS
            speed = max(speed, _BRISK_SPEED, to_fit if to_fit <= FASTEST else 0)
        # Every voice pads differently. Keep just a short rest before the next line.
        said = trimmed(at_speed(said, min(max(speed, SLOWEST), FASTEST)))
        return np.pad(said, (0, 0 if line.brisk else round(_REST_SECONDS * RATE)))
