"""What a voice is like, apart from what it says: a small x-vector network, run in NumPy.

scripts/training/voiceprints.py teaches it, and fits what a likeness is worth.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import FRAMES_PER_SECOND, level_db

WEIGHTS = Path(__file__).with_name("voiceprint.npz")
# The kernel and the stride of each convolution along time.
LAYERS = ((5, 2), (3, 1), (3, 1), (3, 1), (1, 1))
# Anything 50 dB below the loudest band is the room.
FLOOR = 1e-5


@dataclass(frozen=True)
class Voiceprint:
    embedding: Samples
    seconds: float
    level_db: float

    def log_odds(self, samples: Sequence["Voiceprint"]) -> float:
        """How much likelier this is from the speaker of `samples` than from somebody else."""
        return float(np.dot(self.evidence(samples), _weights()["calibration"]))

    def evidence(self, samples: Sequence["Voiceprint"]) -> list[float]:
        """The longer the sound, the more its likeness proves."""
        likeness = float(np.mean([np.vecdot(self.embedding, each.embedding) for each in samples]))
        length = float(np.log(np.clip(self.seconds, 0.2, 1.5)))
        return [1, likeness, length, likeness * length]


def voiceprint(power: Samples) -> Voiceprint:
    """From a mel spectrogram."""
    rows = np.log10(power / (power.max() + 1e-12) + FLOOR) / 2 + 1.5
    for layer, (kernel, stride) in enumerate(LAYERS):
        padded = np.pad(rows, ((kernel // 2, kernel // 2), (0, 0)))
        windows = sliding_window_view(padded, kernel, axis=0)[::stride]
        new = np.maximum(_linear(f"layers.{layer}", windows.reshape(len(windows), -1)), 0)
        rows = rows + new if rows.shape == new.shape else new
    [embedding] = _linear("embedding", np.hstack([rows.mean(axis=0), rows.std(axis=0)])[None])
    unit = embedding / np.linalg.norm(embedding)
    return Voiceprint(unit, len(power) / FRAMES_PER_SECOND, level_db(power))


def _linear(name: str, rows: Samples) -> Samples:
    # Not `@`: BLAS would start threads that spin against the recogniser's own.
    product = np.vecdot(rows[:, None], _weights()[f"{name}.weight"])
    return np.asarray(product + _weights()[f"{name}.bias"])


@cache
def _weights() -> dict[str, Samples]:
    with np.load(WEIGHTS) as stored:
        return {name: stored[name].astype(np.float32) for name in stored}
