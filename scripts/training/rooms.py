"""Synthetic rooms, microphones and noise."""

import numpy as np
from scipy.signal import fftconvolve
from talkers import Talkers, level

from voicecoach.audio.sound import RATE, Samples

# Room for the tone control to ring before the direct sound.
_DELAY = 32


class Rooms:
    """`crowds` has the number of voices in each babble."""

    def __init__(
        self,
        talkers: Talkers,
        chance: np.random.Generator,
        crowds: tuple[int, ...] = (4, 5, 6, 8, 10, 12, 16, 24),
    ) -> None:
        self._talkers, self._chance = talkers, chance
        self._babbles = [self._babble(voices) for voices in crowds]

    def response(self, echo_db: float) -> Samples:
        """From a mouth to a microphone: a tone control, a few near walls, and reverberation."""
        chance = self._chance
        time = np.arange(round(RATE * chance.uniform(0.2, 0.9))) / RATE
        walls = chance.normal(size=len(time)) * np.exp(-6.9 * time / time[-1])
        walls[chance.integers(30, 800, 8)] *= chance.uniform(1, 10)
        walls[: chance.integers(20, 200)] = 0
        walls = self._coloured(walls)
        walls *= 10 ** (echo_db / 20) / np.linalg.norm(walls)
        walls[0] = 1
        return self._coloured(np.pad(walls, (_DELAY, 0)))

    def echoed(self, sound: Samples) -> Samples:
        echo_db = self._chance.choice([-30, self._chance.uniform(-18, -4)], p=[0.2, 0.8])
        return fftconvolve(sound, self.response(echo_db))[_DELAY:][: len(sound)]

    def overloaded(self, sound: Samples) -> Samples:
        """Now and then."""
        peak = np.abs(sound).max() / self._chance.choice([1, 1.5, 3], p=[0.7, 0.15, 0.15])
        return np.clip(sound, -peak, peak)

    def noise(self, size: int) -> Samples:
        """At a level of 1."""
        chance = self._chance
        babble = self._babbles[chance.integers(len(self._babbles))]
        babble = babble[(chance.integers(len(babble)) + np.arange(size)) % len(babble)]
        hiss = chance.normal(size=size) * chance.choice(
            [chance.exponential(0.1), 3], p=[0.85, 0.15]
        )
        rumble = np.convolve(chance.normal(size=size), np.hanning(40), "same") * chance.exponential(
            0.1
        )
        noise = self._coloured(babble + hiss + rumble)
        return noise / level(noise)

    def _babble(self, voices: int) -> Samples:
        size, chance = 15 * RATE, self._chance
        crowd = np.zeros(size, np.float32)
        for _ in range(12 * voices):
            sound = self._talkers.phrase(self._talkers.talker(), shouting=0).sound[:size]
            crowd += np.roll(
                np.pad(sound, (0, size - len(sound))), chance.integers(size)
            ) * chance.uniform(0.3, 1)
        crowd = fftconvolve(crowd, self.response(chance.uniform(-3, 10)))[:size]
        crowd /= crowd.std()
        for _ in range(15):
            # Cups, cutlery, claps and tokens on the board.
            time = np.arange(RATE // 4) / RATE
            ring = np.sin(2 * np.pi * chance.uniform(150, 7000, (4, 1)) * time).sum(axis=0)
            ring = ring * chance.random() + chance.normal(size=len(time))
            at = chance.integers(size - len(time))
            crowd[at : at + len(time)] += (
                ring * np.exp(-time * chance.uniform(20, 120)) * chance.uniform(0.2, 3)
            )
        return crowd

    def _coloured(self, sound: Samples) -> Samples:
        """Through a random tone control."""
        hertz = [0, 120, 250, 500, 1000, 2000, 3500, 5000, 8000]
        gains_db = self._chance.normal(0, 3, len(hertz))
        gains_db[:2] -= self._chance.exponential(5)
        gains_db[-2:] -= self._chance.exponential(6)
        curve = 10 ** (np.interp(np.fft.rfftfreq(64, 1 / RATE), hertz, gains_db) / 20)
        taps = np.fft.fftshift(np.fft.irfft(curve)) * np.hanning(64)
        return np.convolve(np.float32(sound), np.float32(taps), "same")
