"""Each voice's phones and spectrum, joined up from the network's overlapping windows."""

import numpy as np

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import BANDS, HOP, mel_power
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP, PHONES, STREAMS, Network, voicing

_STEP = FRAMES_PER_STEP * HOP
WINDOW_STEPS = 42
# A step is heard again in each new window, until this much sound has followed it.
_LOOKAHEAD_STEPS = 12
KEPT_STEPS = 200
# Two voices are talking if each has this many phones among the steps that are not settled.
_SOME_PHONES = 1.0
# In doubt CTC gives a blank, so as usual the blank is weighed down by how common it is.
_BLANK_WEIGHT = 0.1


class Streams:
    """Steps count from the first sound. Those before `settled` will not change again."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self.steps = self.settled = 0
        self._sound = np.zeros(0, np.float32)
        self._chances = np.zeros((STREAMS, 0, len(PHONES)), np.float32)
        self._masks = np.zeros((STREAMS, 0, FRAMES_PER_STEP, BANDS), np.float32)
        self._power = self._masks[0]

    def add(self, samples: Samples) -> None:
        """The sound that is held begins at the start of the last window."""
        held = min(self.steps, WINDOW_STEPS)
        self._sound = np.concatenate([self._sound, samples])
        while new := min(
            len(self._sound) // _STEP - held,
            WINDOW_STEPS - 2 * _LOOKAHEAD_STEPS if held else WINDOW_STEPS,
        ):
            self._sound = self._sound[max(held + new - WINDOW_STEPS, 0) * _STEP :]
            held = min(held + new, WINDOW_STEPS)
            self._hear(mel_power(self._sound[: held * _STEP]), new)

    def chances(self, stream: int, first: int, stop: int) -> Samples:
        """By step and phone."""
        return np.asarray(self._chances[stream, self._rows(first, stop)])

    def power(self, first: int, stop: int) -> Samples:
        """Of the whole sound, by frame and band."""
        return np.asarray(self._power[self._rows(first, stop)].reshape(-1, BANDS))

    def masks(self, first: int, stop: int) -> Samples:
        """Each stream's share of that."""
        return self._masks[:, self._rows(first, stop)].reshape(STREAMS, -1, BANDS)

    def _hear(self, power: Samples, new: int) -> None:
        chances, masks = self._network(power)
        if (voicing(chances[:, -_LOOKAHEAD_STEPS - new :]).sum(axis=1) > _SOME_PHONES).all():
            masks = self._network.refined(power, masks)
            # Each of two voices is clearer when it is heard again with the rest masked out.
            chances = np.stack([self._network(power * mask)[0][0] for mask in masks])
        chances = _for_searching(chances)
        power = power.reshape(-1, FRAMES_PER_STEP, BANDS)
        masks = masks.reshape(STREAMS, *power.shape)
        # The network may give the voices in either order. They must go on as they were going.
        if shared := len(power) - new:
            before, again = self._masks[:, -shared:], masks[:, :shared]
            agreement = (
                (before[0] - before[1]) * (again[0] - again[1]) * self._power[-shared:] ** 0.3
            )
            if agreement.sum() < 0:
                chances, masks = chances[::-1], masks[::-1]
        kept, fresh = (
            self._rows(self.settled - KEPT_STEPS, self.settled),
            self.settled - self.steps - new,
        )
        self._chances = np.concatenate([self._chances[:, kept], chances[:, fresh:]], axis=1)
        self._masks = np.concatenate([self._masks[:, kept], masks[:, fresh:]], axis=1)
        self._power = np.concatenate([self._power[kept], power[fresh:]])
        self.steps += new
        self.settled = max(self.steps - _LOOKAHEAD_STEPS, 0)

    def _rows(self, first: int, stop: int) -> slice:
        oldest = self.steps - len(self._power)
        return slice(max(first - oldest, 0), max(stop - oldest, 0))


def _for_searching(chances: Samples) -> Samples:
    weighed = chances.copy()
    weighed[..., 0] *= _BLANK_WEIGHT
    return np.asarray(weighed / weighed.sum(axis=2, keepdims=True))
