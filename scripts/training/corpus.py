"""The clips that pass between the steps, as pickles one after another."""

import pickle
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from voicecoach.audio.sound import Samples

# Some of Kokoro's voices, and one person in eight, are for calibration and never trained on.
VOICES_APART = ("af_nova", "af_river", "am_liam", "am_puck", "bf_lily", "bm_daniel", "if_sara")
_PEOPLE_APART = 8


@dataclass(frozen=True)
class Clip:
    """Each word of `phones` ends with a space. Once aligned, each phone has one of `times`."""

    speaker: str
    text: str
    phones: str
    sound: Samples
    times: Samples | None = None

    @property
    def is_kept_apart(self) -> bool:
        kind, _, name = self.speaker.partition(":")
        if kind == "person":
            return zlib.crc32(name.encode()) % _PEOPLE_APART == 0
        return name in VOICES_APART


def read_corpus(path: Path) -> Iterator[Clip]:
    with path.open("rb") as file:
        while file.peek(1):
            yield pickle.load(file)


def write_corpus(path: Path, clips: Iterable[Clip]) -> None:
    with path.open("wb") as file:
        for count, clip in enumerate(clips, 1):
            file.write(pickle.dumps(clip))
            file.flush()
            print(f"\r{path.stem}: {count} clips", end="", flush=True)
    print()
