"""Run as a script: speaks into a file. Arguments: FILE LANGUAGE.

Standard input is a JSON pair: the text for a voice of that language, and the text for an English
one, which stands in when the computer has no such voice.

pyttsx3 wants the main thread on macOS, speaks only once on Windows and can hang anywhere,
so each phrase gets a process of its own.
"""

import ctypes
import json
import locale
import os
import sys
import threading
import time
import wave
from collections.abc import Iterator
from contextlib import suppress

import pyttsx3
from pyttsx3.voice import Voice

_ACCENTS = ("en-gb", "es-419", "es-mx", "fr-fr", "pt-br")
# Apple's robots and novelties, such as Eddy and Bells, which come first in its list.
_ROBOTS = ("com.apple.eloquence.", "com.apple.speech.synthesis.voice.")
_PARENT_CHECK_SECONDS = 0.1
# As on the other systems.
_WORDS_A_MINUTE = 200


def best_voice(voices: list[Voice], current: str | None, language: str) -> Voice | None:
    """The system's own choice stands if it speaks the language."""

    def codes(voice: Voice) -> list[str]:
        tidied = (str(code).lower().replace("_", "-") for code in voice.languages or [])
        return [code for code in tidied if code.split("-")[0] == language]

    def rank(voice: Voice) -> tuple[bool, ...]:
        code = next(iter(codes(voice)), None)
        is_natural = not voice.id.startswith(_ROBOTS)
        return voice.id == current, is_natural, code in _ACCENTS, code == language, bool(code)

    def speaks(voice: Voice) -> bool:
        return bool(codes(voice)) or (language == "en" and "english" in str(voice.name).lower())

    return max(filter(speaks, voices), key=rank, default=None)


def windows_voices() -> Iterator[Voice]:
    """pyttsx3's own list raises if any voice has two languages ("409;9") or lacks a detail."""
    import comtypes.client

    for token in comtypes.client.CreateObject("SAPI.SpVoice").GetVoices():
        with suppress(comtypes.COMError, ValueError):
            numbers = [int(code, 16) for code in token.GetAttribute("Language").split(";")]
            languages = [locale.windows_locale.get(number) for number in numbers]
            yield Voice(token.Id, token.GetDescription(), languages)


def _end_with_parent() -> None:
    """Only the parent reads our output, so writing fails once it has gone, however it went."""
    with suppress(OSError):
        while os.write(sys.stdout.fileno(), b"."):
            time.sleep(_PARENT_CHECK_SECONDS)
    os._exit(1)


def _reading(voices: list[Voice], current: str | None, language: str) -> tuple[Voice | None, str]:
    text, stand_in = json.load(sys.stdin)
    if voice := best_voice(voices, current, language):
        return voice, text
    return best_voice(voices, current, "en"), stand_in


def _with_the_systems_own(file: str, language: str) -> None:
    engine = pyttsx3.init()
    voices = list(windows_voices()) if sys.platform == "win32" else engine.getProperty("voices")
    current = engine.getProperty("voice")
    voice, text = _reading(voices, current, language)
    if voice and voice.id != current:
        engine.setProperty("voice", voice.id)
    engine.save_to_file(text, file)
    engine.runAndWait()


def _with_espeak(file: str, language: str) -> None:
    """On this thread. pyttsx3's engine uses another, and cancels it if it is slow to set a rate."""
    from pyttsx3.drivers import _espeak, espeak

    rate = _espeak.Initialize(_espeak.AUDIO_OUTPUT_SYNCHRONOUS, 1000)
    voice, text = _reading(espeak.EspeakDriver.getProperty("voices"), None, language)
    espeak.EspeakDriver.setProperty("voice", voice and voice.id)
    espeak.EspeakDriver.setProperty("rate", _WORDS_A_MINUTE)
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))

        def write(samples: int, count: int, _events: object) -> int:
            sound.writeframes(ctypes.string_at(samples, 2 * count))
            return 0

        _espeak.SetSynthCallback(write)
        _espeak.Synth(text, flags=_espeak.ENDPAUSE | _espeak.CHARS_UTF8)


def main() -> None:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    speak = _with_the_systems_own if sys.platform in ("darwin", "win32") else _with_espeak
    speak(*sys.argv[1:])


if __name__ == "__main__":
    main()
