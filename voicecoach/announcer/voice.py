"""Text to samples, through the system's own voice."""

import re
import subprocess
import sys
import tempfile
from functools import lru_cache
from pathlib import Path

import numpy as np

from voicecoach.audio.files import read_whole
from voicecoach.audio.sound import RATE, Samples
from voicecoach.errors import VoicecoachError

_TIMEOUT_SECONDS = 20
# Words a minute.
_RATE = 175
_BRISK_RATE = 300
# Windows obeys <tags>; macOS and eSpeak obey [[commands]] and control characters.
_MARKUP = re.compile(r"[<>\[\]\x00-\x1f]")
_CURE = (
    "sudo apt install espeak-ng" if sys.platform == "linux" else "install an English system voice"
)


@lru_cache(maxsize=256)
def speech(text: str, brisk: bool = False) -> Samples:
    rate, text = (_BRISK_RATE, text.replace(",", "")) if brisk else (_RATE, text)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "line.wav")
        try:
            subprocess.run(
                [sys.executable, "-P", Path(__file__).with_name("render.py"), file, str(rate)],
                input=_MARKUP.sub(" ", text).encode("utf-8", errors="replace"),
                capture_output=True,
                timeout=_TIMEOUT_SECONDS,
                check=True,
                # Ctrl-C is for the main program, and must not look like a broken voice.
                start_new_session=True,
            )
            samples = read_whole(file)
        except (subprocess.SubprocessError, OSError, VoicecoachError) as error:
            raise VoicecoachError(
                f"The computer's voice is not working. To mend it: {_CURE}"
            ) from error
    audible = np.flatnonzero(np.abs(samples) > 0.003)
    if not len(audible):
        raise VoicecoachError(f"The computer's voice is silent. To mend it: {_CURE}")
    # Every voice pads differently. Keep just a short rest before the next line.
    return np.pad(samples[audible[0] : audible[-1] + 1], (0, 0 if brisk else RATE // 5))
