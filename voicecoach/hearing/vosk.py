"""The Vosk engine: a grammar of the game's words, hedged about with decoys.

A small grammar turns any speech into its own words with full confidence, so it also gets the
table's everyday words and a spread of the model's whole dictionary to soak up other talk.
Whatever could cost a card is heard again with no grammar at all.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

import vosk

from voicecoach.audio.sound import RATE, Samples, pcm16
from voicecoach.hearing.transcriber import Transcriber
from voicecoach.hearing.vosk_words import Speller, known_words
from voicecoach.hearing.words import Vocabulary, Word
from voicecoach.native import hushed, plain_path
from voicecoach.phonetics import likeness, sounds

# More decoys mean fewer false calls, more missed ones, and slower decoding.
_DECOYS = 1000
# A phrase listed again weighs more. Long names are hard to hear by chance; short fouls are easy.
_NAME_WEIGHT = 300
_TALK_WEIGHT = 20
_WATCHED_WEIGHT = 8
# A game word run together with a decoy is likely a piece of some longer word.
_BESIDE_A_DECOY = 0.25
_ALIKE, _SURE = 0.5, 0.9
# Vosk's memory grows for as long as a recogniser lives.
_BREATHS_PER_RECOGNISER = 200


class VoskEngine(Transcriber):
    hop_seconds = 1.0

    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        vosk.SetLogLevel(-2)
        with hushed():
            self._model = vosk.Model(str(plain_path(folder)))
        self._game_words = set(" ".join((*vocabulary.cues, *vocabulary.watched)).lower().split())
        # A name spelled with "left" or "two" in it would be a foul when half heard.
        reserved = self._game_words | {word.lower() for word in vocabulary.everyday}
        spare = [word for word in known_words(folder) if word.isalpha() and word not in reserved]
        self._decoys = dict.fromkeys(spare[:: max(len(spare) // _DECOYS, 1)])
        grammar = json.dumps(self._phrases(spare, vocabulary), ensure_ascii=False)
        self._guided, self._free = _Recogniser(self._model, grammar), _Recogniser(self._model)
        self._costly = {phrase.lower().split()[-1] for phrase in vocabulary.costly}
        self._talk = reserved

    def transcribe(self, samples: Samples) -> list[Word]:
        words = self._guided.words(samples)
        # An invented name comes out in sound-alike words, and may be the wrong side's.
        is_costly = any(w.text in self._costly or w.text not in self._talk for w in words)
        free = self._free.words(samples) if self._costly and is_costly else []
        transcript = " ".join(_rescored(word, words) for word in free)
        return [replace(self._doubted(word, words), transcript=transcript) for word in words]

    def _doubted(self, word: Word, words: list[Word]) -> Word:
        touching = (
            other
            for other in words
            if other.start <= word.end + 0.01 and word.start <= other.end + 0.01
        )
        if word.text in self._game_words and any(other.text in self._decoys for other in touching):
            return replace(word, confidence=word.confidence * _BESIDE_A_DECOY)
        return word

    def _phrases(self, spare: list[str], vocabulary: Vocabulary) -> list[str]:
        speller = Speller(spare, vocabulary.language)

        @cache
        def spelled(name: str, accent: str) -> str:
            return " ".join(
                word if self._knows(word) else " ".join(speller.spell(sounds(word, accent)))
                for word in name.lower().replace("-", " ").split()
            )

        accents = (vocabulary.language, *vocabulary.accents)
        names = {spelled(name, accent) for name in vocabulary.names for accent in accents}
        return [
            *sorted(filter(str.strip, names)) * _NAME_WEIGHT,
            *self._known((*vocabulary.cues, *vocabulary.everyday, "[unk]")) * _TALK_WEIGHT,
            *self._known(vocabulary.watched) * _WATCHED_WEIGHT,
            *(spelled(command, "en") for command in vocabulary.commands * _TALK_WEIGHT),
            *self._decoys,
        ] or ["[unk]"]  # An empty grammar crashes Vosk.

    def _known(self, phrases: Iterable[str]) -> list[str]:
        return [p.lower() for p in phrases if all(map(self._knows, p.lower().split()))]

    def _knows(self, word: str) -> bool:
        return bool(self._model.vosk_model_find_word(word) >= 0)


def _rescored(free: Word, guided: list[Word]) -> str:
    """Where the free hearing is unsure, a word of the grammar that sounds like it may stand."""
    rivals = (each.text for each in guided if each.start < (free.start + free.end) / 2 < each.end)
    alike = (text for text in rivals if likeness(sounds(text), sounds(free.text)) >= _ALIKE)
    return next(alike, free.text) if free.confidence < _SURE else free.text


class _Recogniser:
    def __init__(self, model: vosk.Model, *grammar: str) -> None:
        self._arguments = model, RATE, *grammar
        self._fed = self._breaths = 0
        self._renew()

    def words(self, samples: Samples) -> list[Word]:
        self._breaths += 1
        if self._breaths > _BREATHS_PER_RECOGNISER:
            self._renew()
        # Vosk counts time over all the sound that a recogniser has had.
        offset, self._fed = self._fed / RATE, self._fed + len(samples)
        results = [self._kaldi.Result()] if self._kaldi.AcceptWaveform(pcm16(samples)) else []
        return [
            Word(word["word"], word["start"] - offset, word["end"] - offset, word["conf"])
            for result in (*results, self._kaldi.FinalResult())
            for word in json.loads(result).get("result", [])
            if word["word"][0] not in "[<"
        ]

    def _renew(self) -> None:
        self._kaldi = vosk.KaldiRecognizer(*self._arguments)
        self._kaldi.SetWords(True)
        self._fed = self._breaths = 0
