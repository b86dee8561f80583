"""What a voice is like, apart from what it says: its pitch and timbre, moment by moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from voicecoach.audio.sound import RATE, Samples, decibels
from voicecoach.hearing.mel import HOP, mel_filters

_FRAME = 640
_PITCH_HZ = (65, 520)
# Only the strong, clearly voiced moments are used: the rest is mostly the room.
_WITHIN_DB = 16
_PERIODIC = 0.55
_COEFFICIENTS = 20
# Scales timbre so that two moments of speech, taken at random, lie about 1.4 apart.
_SPREAD = 3.16
# Shouting raises a voice, so only a gap in pitch beyond this counts, and only so far.
_PITCH_SLACK_OCTAVES = 0.3
_PITCH_WEIGHT = 0.2


@dataclass(frozen=True)
class Voiceprint:
    """One row a voiced moment. Pitch is in octaves."""

    pitch: Samples
    timbre: Samples
    level_db: float

    def __len__(self) -> int:
        return len(self.pitch)

    def __getitem__(self, moments: slice) -> "Voiceprint":
        return Voiceprint(self.pitch[moments], self.timbre[moments], self.level_db)

    def distance_to(self, samples: Sequence["Voiceprint"]) -> float:
        """How unlike one person's `samples` this is: moment by moment, on average, and in pitch."""
        timbre = np.concatenate([sample.timbre for sample in samples])
        nearest = np.linalg.norm(self.timbre[:, None] - timbre, axis=2).min(axis=1).mean()
        average = np.linalg.norm(self.timbre.mean(axis=0) - timbre.mean(axis=0))
        pitch = np.median(np.concatenate([sample.pitch for sample in samples]))
        octaves = np.clip(abs(np.median(self.pitch) - pitch) - _PITCH_SLACK_OCTAVES, 0, 0.5)
        return float(nearest + average + _PITCH_WEIGHT * octaves)


def voiceprint(samples: Samples) -> Voiceprint:
    padded = np.pad(samples, (0, max(_FRAME - len(samples), 0)))
    frames = np.lib.stride_tricks.sliding_window_view(padded, _FRAME)[::HOP]
    energy = np.square(frames).sum(axis=1)
    frames = frames[energy > energy.max() * 10 ** (-_WITHIN_DB / 10)]
    pitch, periodicity = _pitch(frames)
    voiced = periodicity > _PERIODIC
    return Voiceprint(pitch[voiced], _timbre(frames[voiced]), decibels(frames))


def _pitch(frames: Samples) -> tuple[Samples, Samples]:
    """By autocorrelation, leaning to short lags so as not to land an octave low."""
    window = np.hanning(_FRAME)

    def autocorrelation(signal: np.ndarray) -> np.ndarray:
        lags = np.fft.irfft(np.abs(np.fft.rfft(signal, 2 * _FRAME)) ** 2)
        return np.asarray(lags / (lags[..., :1] + 1e-12))

    lags = np.arange(RATE // _PITCH_HZ[1], RATE // _PITCH_HZ[0])
    strength = autocorrelation(frames * window)[:, lags] / autocorrelation(window)[lags]
    best = (strength - 0.08 * np.log2(lags)).argmax(axis=1)
    return np.log2(RATE / lags[best]).astype(np.float32), strength[np.arange(len(best)), best]


def _timbre(frames: Samples) -> Samples:
    """Mel cepstra without the first, which is only loudness."""
    middle = frames[:, (_FRAME - 400) // 2 :][:, :400]
    power = np.abs(np.fft.rfft(middle * np.hanning(400))) ** 2
    logs = np.log(np.einsum("bf,tf->tb", mel_filters(), power) + 1e-10)
    return np.asarray(np.einsum("cb,tb->tc", _cosines(), logs), np.float32)


@cache
def _cosines() -> Samples:
    bands, order = len(mel_filters()), np.arange(1, _COEFFICIENTS + 1)[:, None]
    cosines = np.cos(np.pi * order * (np.arange(bands) + 0.5) / bands) / bands
    # The finer cepstra are small, but say more about the speaker and less about the word.
    return np.asarray(cosines * np.sqrt(order) / _SPREAD, np.float32)
