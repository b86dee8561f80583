"""Kokoro-82M, the synthetic voices of the bundled recordings and of the spotter's training."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
import soxr

from voicecoach.audio.sound import RATE, Samples

_KOKORO_RATE = 24_000


class Kokoro:
    def __init__(
        self,
        model: Path,
        tokenizer: Path,
        voices: Path,
        options: onnxruntime.SessionOptions | None = None,
    ) -> None:
        self._session = onnxruntime.InferenceSession(model, options)
        self._symbols = json.loads(tokenizer.read_text(encoding="utf-8"))["model"]["vocab"]
        self.styles = {
            file.stem: np.fromfile(file, np.float32).reshape(-1, 1, 256)
            for file in sorted(voices.glob("*.bin"))
        }

    def say(self, phonemes: str, style: Samples, speed: float = 1.0) -> Samples:
        """`style` is one of `styles`, or a blend of them."""
        ids = [self._symbols[symbol] for symbol in phonemes if symbol in self._symbols]
        inputs = {"input_ids": [[0, *ids, 0]], "style": style[len(ids)], "speed": [speed]}
        return trimmed(self._session.run(None, inputs)[0].ravel(), _KOKORO_RATE)


def trimmed(sound: Samples, rate: int) -> Samples:
    """At full scale, and without the silence round it."""
    sound = soxr.resample(sound, rate, RATE)
    sound /= np.abs(sound).max() + 1e-9
    audible = np.flatnonzero(np.abs(sound) > 0.01)
    return sound[max(audible[0] - 400, 0) : audible[-1] + 800]
