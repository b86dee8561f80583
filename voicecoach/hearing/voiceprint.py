"""What a voice is like, apart from what it says: a small x-vector network.

scripts/training/voiceprints.py teaches it, and fits what a likeness is worth.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING

import numpy as np

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import FRAMES_PER_SECOND, level_db
from voicecoach.hearing.words import Word

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

GRAPH, CALIBRATION = (Path(__file__).with_suffix(each) for each in (".onnx", ".json"))


@dataclass(frozen=True)
class Voiceprint:
    embedding: Samples
    seconds: float
    level_db: float
    overlap: float

    def log_odds(self, samples: Sequence["Voiceprint"]) -> float:
        """How much likelier this is from the speaker of `samples` than from somebody else."""
        return float(np.dot(self.evidence(samples), _calibration()))

    def evidence(self, samples: Sequence["Voiceprint"]) -> list[float]:
        """The longer the sound, the more its likeness proves."""
        likenesses = [np.vecdot(self.embedding, each.embedding) for each in samples]
        # A sample that was shouted over is partly the other voice's.
        weights = [(1.01 - each.overlap) ** 4 for each in samples]
        likeness = float(np.average(likenesses, weights=weights))
        length = float(np.log(np.clip(self.seconds, 0.2, 1.5)))
        return [1, likeness, length, likeness * length]


def voiceprint(words: Sequence[Word]) -> Voiceprint:
    power = np.concatenate([word.power for word in words if word.power is not None])
    return _voiceprint(power, fmean(word.overlap for word in words))


def rival_voiceprint(words: Sequence[Word]) -> Voiceprint | None:
    """Of whoever else was talking during the words."""
    return next((_voiceprint(word.rival, 0) for word in words if word.rival is not None), None)


def _voiceprint(power: Samples, overlap: float) -> Voiceprint:
    [[embedding]] = _network().run(None, {"power": power[None]})
    return Voiceprint(embedding, len(power) / FRAMES_PER_SECOND, level_db(power), overlap)


@cache
def _network() -> "InferenceSession":
    from voicecoach.hearing.runtime import open_graph

    return open_graph(GRAPH)


@cache
def _calibration() -> list[float]:
    return list(json.loads(CALIBRATION.read_bytes()))
