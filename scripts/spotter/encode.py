"""Step 2: stage the clips in loud rooms, and keep what Whisper's encoder makes of them."""

import argparse
import pickle
import time
from pathlib import Path

import numpy as np
from corpus import read_corpus
from rooms import Rooms

from voicecoach.hearing.spotter.network import inputs, window_seconds
from voicecoach.hearing.whisper_model import WhisperModel

_SHARES = {"kokoro": 0.35, "piper": 0.4, "robots": 0.25}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("whisper", type=Path, help="the Whisper base model's folder")
    parser.add_argument("scenes", type=Path, help="the file to add to")
    for name in _SHARES:
        parser.add_argument(name, type=Path, help="a corpus from step 1")
    parser.add_argument("--count", type=int, default=16_000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    corpora = [read_corpus(getattr(given, name)) for name in _SHARES]
    rooms = Rooms(corpora, list(_SHARES.values()), given.seed)
    model = WhisperModel(given.whisper, "en")
    with given.scenes.open("ab") as scenes:
        for number in range(1, given.count + 1):
            text, label, sound = rooms.scene()
            sound = sound.astype(np.float32)
            rows = inputs(sound, model.encode(sound, window_seconds(sound)).rows)
            pickle.dump((text, label, rows.astype(np.float16)), scenes)
            print(f"\r{number} scenes, {time.process_time():.0f} s", end="", flush=True)


if __name__ == "__main__":
    main()
