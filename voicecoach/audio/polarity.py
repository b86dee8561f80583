"""Righting a channel that is wired the wrong way round, which would cancel the other in mono."""

import numpy as np

from voicecoach.audio.sound import Samples

# The share of their power that two channels lose when mixed. Two microphones never lose so much.
_CANCELLED = 0.75


class Polarity:
    """Judges by all the sound so far, so that one odd moment turns nothing over."""

    def __init__(self, channels: int) -> None:
        self._power, self._with_first = np.zeros((2, channels))

    def righted(self, block: Samples) -> Samples:
        """Channels by samples."""
        self._power += np.vecdot(block, block)
        self._with_first += np.vecdot(block, block[0])
        is_inverted = -2 * self._with_first > _CANCELLED * (self._power + self._power[0])
        return np.where(is_inverted[:, None], -block, block)
