"""The computer's own voices, through pyttsx3."""

import json
import subprocess
import sys
import tempfile
from functools import lru_cache
from pathlib import Path

from voicecoach.announcer.names import ENGLISH, Phrase, romanised
from voicecoach.announcer.splicing import at_speed, spliced, trimmed
from voicecoach.audio.files import read_whole
from voicecoach.audio.sound import Samples
from voicecoach.errors import VoicecoachError

_TIMEOUT_SECONDS = 20
# pyttsx3 says 200 words a minute.
_SPEED = 0.9
# A name in a strange language is hard to catch.
_FOREIGN_SPEED = 0.75
_CURE = (
    "sudo apt install espeak-ng" if sys.platform == "linux" else "install an English system voice"
)


def system_voice(phrases: tuple[Phrase, ...]) -> Samples:
    """A phrase in another language is read by that language's voice, if there is one."""
    return spliced((phrase.text, _render(phrase)) for phrase in phrases)


@lru_cache(maxsize=128)
def _render(phrase: Phrase) -> Samples:
    script = Path(__file__).with_name("render.py")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "line.wav")
        try:
            subprocess.run(
                [sys.executable, "-P", script, file, phrase.language],
                input=json.dumps([phrase.text, romanised(phrase.text)]).encode(),
                capture_output=True,
                timeout=_TIMEOUT_SECONDS,
                check=True,
                # Ctrl-C is for the main program, and must not look like a broken voice.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            samples = trimmed(read_whole(file))
        except (subprocess.SubprocessError, OSError, VoicecoachError) as error:
            raise VoicecoachError(
                f"The computer's voice is not working. To mend it: {_CURE}"
            ) from error
    if not len(samples):
        raise VoicecoachError(f"The computer's voice is silent. To mend it: {_CURE}")
    return at_speed(samples, _SPEED if phrase.language == ENGLISH else _FOREIGN_SPEED)
