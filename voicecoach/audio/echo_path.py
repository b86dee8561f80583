"""The way from the speaker to the microphone: how long it takes, and what it does to sound."""

import numpy as np

from voicecoach.audio.sound import RATE, Samples

BLOCK = RATE // 100
# The longest delay, with its reverberation, that can be learned.
_LENGTH_BLOCKS = 56
# How much of what was learned is kept each block: a laptop gets moved, and its volume changed.
_MEMORY = 0.999
_FIRST_UNCERTAINTY = 0.05
# In standard deviations. Unrelated speech reaches 12; an echo passes 30 within a tenth of a second.
_CLEAR_PEAK = 18


class EchoPath:
    """A frequency-domain Kalman filter. It stops learning by itself while someone shouts."""

    def __init__(self) -> None:
        shape = (_LENGTH_BLOCKS, BLOCK + 1)
        self._played = np.zeros(shape, np.complex128)
        self._response = np.zeros(shape, np.complex128)
        self._uncertainty = np.full(shape, _FIRST_UNCERTAINTY)
        self._other_sound = np.zeros(BLOCK + 1)
        self._previous = np.zeros(BLOCK, np.float32)
        self._silent_blocks = 0

    def subtract(self, heard: Samples, played: Samples) -> Samples:
        """One block of what was heard, less the echo of what has been played."""
        self._silent_blocks = 0 if played.any() else self._silent_blocks + 1
        # The speaker is silent for most of a game, and by now only zeros are remembered.
        if self._silent_blocks > _LENGTH_BLOCKS + 1:
            return heard
        self._played = np.roll(self._played, 1, axis=0)
        self._played[0] = np.fft.rfft(np.concatenate([self._previous, played]))
        self._previous = played
        if not self._played.any():
            return heard
        rest = heard - np.fft.irfft((self._response * self._played).sum(axis=0))[BLOCK:]
        self._learn(np.fft.rfft(np.pad(rest, (BLOCK, 0))))
        return rest.astype(np.float32)

    def _learn(self, error: np.ndarray) -> None:
        power = np.abs(self._played) ** 2
        self._other_sound = 0.8 * self._other_sound + 0.2 * np.abs(error) ** 2
        expected = (self._uncertainty * power).sum(axis=0) + 2 * self._other_sound + 1e-6
        gain = self._uncertainty / expected
        taps = np.fft.irfft(self._response + gain * self._played.conj() * error)
        self._response = np.fft.rfft(taps[:, :BLOCK], 2 * BLOCK)
        self._uncertainty *= _MEMORY * (1 - 0.5 * gain * power)
        self._uncertainty += (1 - _MEMORY) * np.abs(self._response) ** 2


def echo_delay(heard: Samples, played: Samples) -> int | None:
    """How many samples late `played` is in `heard`, by their whitened cross-correlation.

    They end together, and the delay can be as long as `played` is longer.
    """
    longest, size = len(played) - len(heard), 1 << len(played).bit_length()
    tapered = (np.fft.rfft(each * np.hanning(len(each)) ** 0.25, size) for each in (played, heard))
    cross = next(tapered) * next(tapered).conj()
    lags = np.fft.irfft(cross / (np.abs(cross) + 1e-9))[longest::-1]
    delay, reach = int(np.abs(lags).argmax()), _LENGTH_BLOCKS * BLOCK // 2
    near = lags[max(delay - reach, 0) :][: 2 * reach]
    return delay if abs(lags[delay]) > _CLEAR_PEAK * near.std() else None
