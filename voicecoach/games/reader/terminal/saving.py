"""Writing speech to a WAV file."""

import os
import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from voicecoach.announcer.lines import Line
from voicecoach.announcer.voice import Voice
from voicecoach.audio.sound import RATE, pcm16
from voicecoach.cli.screen import Screen, progress
from voicecoach.disk import drafted
from voicecoach.errors import VoicecoachError

# With the voice's own rest, this makes each sentence a breath of its own.
_GAP_SECONDS = 0.5


def check_destination(path: Path) -> None:
    if path.suffix.lower() != ".wav" or path.is_dir():
        raise VoicecoachError(
            f"{path}: speech is saved as a WAV file. Give a name such as card.wav."
        )
    if not path.parent.is_dir():
        raise VoicecoachError(f"{path}: there is no folder {path.parent}. Make it first.")
    if not os.access(path.parent, os.W_OK):
        raise VoicecoachError(f"{path}: you may not write there. Choose another folder.")


def save_speech(path: Path, lines: Sequence[Line], voice: Voice, screen: Screen) -> None:
    """An older file of that name is kept until the new one is whole."""
    with (
        drafted(path) as draft,
        wave.open(str(draft), "wb") as file,
        progress("Saving", len(lines)) as advance,
    ):
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        for line in lines:
            gap = round(_GAP_SECONDS / line.speed * RATE / 2)
            file.writeframes(pcm16(np.pad(voice.sound(line), gap)))
            advance(1)
        seconds = round(file.getnframes() / RATE, 2)
    screen.report(
        {"kind": "saved", "file": str(path), "seconds": seconds},
        f"Saved {seconds:.0f} seconds of speech as {path}",
    )
