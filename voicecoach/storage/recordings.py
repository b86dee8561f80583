"""Keeping sound and its calls, which happens only when the user asks."""

import json
import wave
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from voicecoach.audio.sound import RATE, Samples, pcm16
from voicecoach.storage.naming import dated_path

FORMAT = 1


@dataclass(frozen=True)
class Recording:
    """Both files are whole after every write, so a crash loses nothing."""

    path: Path
    _sound: wave.Wave_write
    _calls: TextIO

    def add_sound(self, samples: Samples) -> None:
        self._sound.writeframes(pcm16(samples))

    def add_line(self, fields: Mapping[str, object]) -> None:
        print(json.dumps(fields, ensure_ascii=False), file=self._calls, flush=True)


@contextmanager
def new_recording(folder: Path, about: Mapping[str, object]) -> Iterator[Recording]:
    """NAME.wav, and NAME.jsonl whose first line has the format and `about`."""
    path = dated_path(folder, ".wav")
    with (
        path.open("xb", buffering=0) as raw,
        wave.open(raw, "wb") as sound,
        path.with_suffix(".jsonl").open("w", encoding="utf-8") as calls,
    ):
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        recording = Recording(path, sound, calls)
        recording.add_line({"kind": "recording", "format": FORMAT, **about})
        yield recording
