"""Times stock faster-whisper: python stock.py SIZE SHOUTS.npz LANGUAGE BEAM_SIZE

It is run by a Python of its own, because faster-whisper needs an older `tokenizers` than
voicecoach does. It fetches its own edition of the model, and prints the CPU
seconds that each shout took.
"""

import sys
import time
from importlib import import_module

import numpy as np


def main() -> None:
    size, shouts_file, language, beam_size = sys.argv[1:]
    # One thread, as ours has: more would only add the time that they spend waiting for each other.
    model = import_module("faster_whisper").WhisperModel(
        size, device="cpu", compute_type="int8", cpu_threads=1
    )
    shouts = list(np.load(shouts_file).values())
    for index, shout in enumerate([shouts[0], *shouts]):
        began = time.process_time()
        segments, _ = model.transcribe(shout, language=language, beam_size=int(beam_size))
        list(segments)
        if index:  # The first only warms it up.
            print(time.process_time() - began, flush=True)


if __name__ == "__main__":
    main()
