"""Remake recordings/bundled from labels.csv there, in Kokoro-82M's synthetic voices.

Needs espeak-ng and `pip install ".[recordings]"`. MODEL is onnx/model.onnx and TOKENIZER is
tokenizer.json, both from huggingface.co/onnx-community/Kokoro-82M-v1.0-ONNX. VOICES is a folder of
its voice files, such as af_heart.bin.
"""

import argparse
import csv
import json
import re
import subprocess
from pathlib import Path

import av
import numpy as np
import onnxruntime
import soxr

from voicecoach import paths
from voicecoach.audio.sound import RATE, Samples

_KOKORO_RATE = 24_000


class Kokoro:
    def __init__(self, model: Path, tokenizer: Path, voices: Path) -> None:
        self._session = onnxruntime.InferenceSession(model)
        self._symbols = json.loads(tokenizer.read_text(encoding="utf-8"))["model"]["vocab"]
        self._voices = voices

    def say(self, text: str, voice: str, accent: str = "en-us", speed: float = 1.0) -> Samples:
        clauses = re.findall(r"([^,.!?]+)([,.!?]*)", text)
        phonemes = " ".join(_phonemes(words, accent) + mark for words, mark in clauses)
        ids = [self._symbols[symbol] for symbol in phonemes if symbol in self._symbols]
        styles = np.fromfile(self._voices / f"{voice}.bin", np.float32).reshape(-1, 1, 256)
        inputs = {"input_ids": [[0, *ids, 0]], "style": styles[len(ids)], "speed": [speed]}
        sound = soxr.resample(self._session.run(None, inputs)[0].ravel(), _KOKORO_RATE, RATE)
        audible = np.flatnonzero(np.abs(sound) > 0.01 * np.abs(sound).max())
        return 0.6 * sound[max(audible[0] - 400, 0) : audible[-1] + 800] / np.abs(sound).max()


def _phonemes(words: str, accent: str) -> str:
    command = ["espeak-ng", "-q", "--ipa", "-v", accent, "--stdin"]
    said = subprocess.run(command, input=words, capture_output=True, encoding="utf-8", check=True)
    return re.sub(r"\(.*?\)", "", " ".join(said.stdout.split()))


def save(path: Path, samples: Samples) -> None:
    with av.open(path, "w") as file:
        stream = file.add_stream("flac", RATE, layout="mono")
        frame = av.AudioFrame.from_ndarray((samples[None] * 32767).astype(np.int16), "s16", "mono")
        frame.sample_rate = RATE
        file.mux(stream.encode(frame) + stream.encode(None))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("model", "tokenizer", "voices"):
        parser.add_argument(name, type=Path, metavar=name.upper())
    kokoro = Kokoro(**vars(parser.parse_args()))
    folder = paths.bundled_recordings()
    with (folder / "labels.csv").open(encoding="utf-8", newline="") as labels:
        for row in csv.DictReader(labels):
            print(row["file"])
            save(folder / row["file"], np.pad(kokoro.say(row["text"], row["voice"]), RATE // 4))


if __name__ == "__main__":
    main()
