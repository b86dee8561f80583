"""From a window of sound to the phones of up to two voices, and each one's share of the sound.

scripts/training teaches it, and convert.py builds it from Whisper's encoder.
"""

from pathlib import Path

import numpy as np

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import BANDS, FRAMES_PER_SECOND, log_mel
from voicecoach.hearing.runtime import open_graph

GRAPH, REFINER = "phones.onnx", Path(__file__).with_name("refiner.onnx")
# Column 0 is CTC's blank. A space ends a word. The capitals are th, sh, ch, j, cut, cat and kit.
PHONES = "_ pbtdkgfvszmnlrhwyaeiou@TSCJVAI"
WORD_END = PHONES.index(" ")
STREAMS = 2
FRAMES_PER_STEP = 4
SECONDS_PER_STEP = FRAMES_PER_STEP / FRAMES_PER_SECOND


def voicing(chances: Samples) -> Samples:
    """The chance of a phone at each step."""
    return np.asarray(chances[..., WORD_END + 1 :].sum(axis=-1))


def voiced_steps(chances: Samples) -> list[int]:
    return [int(step) for step in np.flatnonzero(voicing(chances) > 0.5)]


class Network:
    def __init__(self, folder: Path) -> None:
        self._graph, self._refiner = open_graph(folder / GRAPH), open_graph(REFINER)

    def __call__(self, power: Samples) -> tuple[Samples, Samples]:
        """Chances by stream, step and phone; and masks by stream, frame and band."""
        chances, masks = self._graph.run(None, {"mel": log_mel(power)})
        return chances, masks.reshape(STREAMS, -1, BANDS)

    def refined(self, power: Samples, masks: Samples) -> Samples:
        """Masks that are right only in outline, as ones that follow each voice's harmonics."""
        [[sharp]] = self._refiner.run(None, {"mel": log_mel(power)[None], "masks": masks[None]})
        return np.asarray(sharp)
