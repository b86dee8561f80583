"""Run as a script: speaks standard input into a file. Arguments: FILE WORDS_PER_MINUTE.

pyttsx3 wants the main thread on macOS, speaks only once on Windows and can hang anywhere,
so each line gets a process of its own.
"""

import sys
import threading
from typing import Any

import pyttsx3


def _english_rank(voice: Any) -> int:
    languages = [str(language).lower().replace("_", "-") for language in voice.languages or []]
    if "en-gb" in languages:
        return 2
    return any(code.startswith("en") for code in languages) or "english" in voice.name.lower()


def main() -> None:
    engine = pyttsx3.init()
    voices = engine.getProperty("voices")
    current = engine.getProperty("voice")
    # The system's own choice stands if it speaks English. Voice ids differ between systems.
    if not any(voice.id == current and _english_rank(voice) for voice in voices):
        best = max(voices, key=_english_rank)
        engine.setProperty("voice", best.id if _english_rank(best) else current)
    engine.setProperty("rate", int(sys.argv[2]))
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.save_to_file(sys.stdin.buffer.read().decode("utf-8"), sys.argv[1])
    engine.runAndWait()
    # With eSpeak that returns while another thread is still writing the file.
    if sys.platform == "linux":
        finished.wait()


if __name__ == "__main__":
    main()
