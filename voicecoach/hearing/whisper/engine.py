"""Whisper by itself, for other languages and for the games whose talk is whole sentences.

Whisper hears what its prompt lists, so the prompt has the names and cues and never a watched word.
"""

import re
from dataclasses import replace
from pathlib import Path

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import mel_power
from voicecoach.hearing.transcriber import Transcriber
from voicecoach.hearing.whisper.model import WhisperModel
from voicecoach.hearing.whisper.transcript import Transcript
from voicecoach.hearing.words import Vocabulary, Word
from voicecoach.phonetics import fold


class WhisperEngine(Transcriber):
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self._model = WhisperModel(folder, vocabulary.language)
        shouts = "".join(f" {cue.title()}!" for cue in reversed(vocabulary.cues) if " " not in cue)
        # One command shows Whisper how the wake word is spelled.
        command = "".join(f" {sentence.capitalize()}." for sentence in vocabulary.commands[:1])
        example = vocabulary.example
        unshown = (n for n in vocabulary.names if not re.search(rf"\b{re.escape(n)}\b", example))
        self._prompt = f" {', '.join(unshown)}.{command}{shouts} {example}"
        self._costly = {fold(phrase.split()[-1]) for phrase in vocabulary.costly}

    def transcribe(self, samples: Samples) -> list[Word]:
        power = mel_power(samples)
        words = Transcript(self._model, power, self._prompt).words
        is_costly = any(fold(word.text) in self._costly for word in words)
        unprompted = Transcript(self._model, power).text if is_costly else ""
        # Whisper shares a word's chance among its spellings, so each looks less likely than it is.
        return [replace(w, confidence=w.confidence**0.5, transcript=unprompted) for w in words]
