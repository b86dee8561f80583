"""Run as a script: speaks into a file. Arguments: FILE LANGUAGE.

Standard input is a JSON pair: the text for a voice of that language, and the text for an English
one, which stands in when the computer has no such voice.

pyttsx3 wants the main thread on macOS, speaks only once on Windows and can hang anywhere,
so each phrase gets a process of its own.
"""

import json
import sys
import threading
from typing import Any

import pyttsx3

_ACCENTS = ("en-gb", "es-419", "fr-fr", "pt-br")


def _rank(voice: Any, language: str) -> int:
    """0 for a voice that does not speak the language."""
    codes = [str(code).lower().replace("_", "-") for code in voice.languages or []]
    codes = [code for code in codes if code.split("-")[0] == language]
    if not codes:
        return language == "en" and "english" in voice.name.lower()
    return 3 if codes[0] in _ACCENTS else 2 if codes[0] == language else 1


def _choose_voice(engine: Any, language: str) -> bool:
    voices, current = engine.getProperty("voices"), engine.getProperty("voice")
    # The system's own choice stands if it speaks the language. Voice ids differ between systems.
    if any(voice.id == current and _rank(voice, language) for voice in voices):
        return True
    best = max(voices, key=lambda voice: _rank(voice, language))
    if _rank(best, language):
        engine.setProperty("voice", best.id)
    return bool(_rank(best, language))


def main() -> None:
    file, language = sys.argv[1:]
    engine = pyttsx3.init()
    text, stand_in = json.load(sys.stdin)
    if not _choose_voice(engine, language):
        _choose_voice(engine, "en")
        text = stand_in
    finished = threading.Event()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.save_to_file(text, file)
    engine.runAndWait()
    # With eSpeak that returns while another thread is still writing the file.
    if sys.platform == "linux":
        finished.wait()


if __name__ == "__main__":
    main()
