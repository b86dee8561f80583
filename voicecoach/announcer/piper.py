"""A natural voice, through Piper. It is an optional extra, so import this late."""

import atexit
import json
import re
import threading
from pathlib import Path

import numpy as np
import onnxruntime
import soxr
from piper import PiperConfig, PiperVoice
from piper.phonemize_espeak import ESPEAK_DATA_DIR, EspeakPhonemizer

from voicecoach.announcer.names import ENGLISH, Phrase, romanised
from voicecoach.announcer.splicing import spliced
from voicecoach.audio.sound import RATE, Samples
from voicecoach.native import plain_path

_PEAK = 0.7
_ACCENTS = {"es": "es-419", "pt": "pt-br"}
# The voices were trained on English alone, so each other sound becomes the nearest English one.
# Patterns apply in order, to the International Phonetic Alphabet with its accents decomposed.
_NEAREST = {
    "\u0303[nŋm]?": "n",
    '[\u0329\u032a\u032fʲʰː^"-]': "",
    "[rɾʁʀ]+": "ɹ",
    "c\u0327|ɕ": "ʃ",
    "ʑ": "ʒ",
    "[xχ](?=[ˈˌ]?[aeiouɑɐɛɔ])": "h",
    "[xχ]": "k",
    "ɲ": "nj",
    "ʎ": "lj",
    "ʝ": "j",
    "[βʋ]": "v",
    "ɣ": "ɡ",
    "[ɭɫl]+": "l",
    "ɥ": "w",
    "œy": "aʊ",
    "[yʏɯ]": "u",
    "[øœ]": "ɜː",
    "[ɵɨ]": "ɪ",
    "ɑ|(?<=ˈ)a(?![ɪʊ])": "ɑː",
    "(?<=ˈ)e(?!ɪ)": "eɪ",
    "e(?!ɪ)": "ɛ",
    "o(?=ɪ)": "ɔ",
    "oʊ?": "əʊ",
    "(?<=[ˈˌ])([iuɔ])(?!ɪ)": r"\1ː",
}

# eSpeak's state is global. And a line that is still being made at exit would abort the program.
_busy = threading.Lock()
atexit.register(_busy.acquire)


class Piper:
    """A `Synthesiser`."""

    def __init__(self, model: Path) -> None:
        onnxruntime.disable_telemetry_events()
        # The voice varies its delivery at random. This makes a run repeatable.
        onnxruntime.set_seed(1)
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # Threads that spin while they wait would take time from the recogniser.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        config = json.loads(Path(f"{model}.json").read_text(encoding="utf-8"))
        self._voice = PiperVoice(
            onnxruntime.InferenceSession(str(model), options, ["CPUExecutionProvider"]),
            PiperConfig.from_dict(config),
        )
        with _busy:
            self._phonemizer = EspeakPhonemizer(plain_path(ESPEAK_DATA_DIR))

    def __call__(self, phrases: tuple[Phrase, ...]) -> Samples:
        with _busy:
            sentences = re.split(r"(?<=[.!?]) +", " ".join(map(self._sounds, phrases)))
            wordy = (each for each in sentences if any(map(str.isalpha, each)))
            return spliced((each, self._say(each)) for each in wordy)

    def _sounds(self, phrase: Phrase) -> str:
        if phrase.language != ENGLISH:
            try:
                native = self._phonemes(_ACCENTS.get(phrase.language, phrase.language), phrase.text)
            except RuntimeError:
                pass  # eSpeak lacks the language.
            else:
                return anglicised(native)
        return self._phonemes(self._voice.config.espeak_voice, romanised(phrase.text))

    def _phonemes(self, language: str, text: str) -> str:
        sentences = self._phonemizer.phonemize(language, text)
        return " ".join("".join(sentence).strip() for sentence in sentences)

    def _say(self, sounds: str) -> Samples:
        config = self._voice.config
        ids = self._voice.phonemes_to_ids(
            [each for each in sounds if each in config.phoneme_id_map]
        )
        raw = self._voice.phoneme_ids_to_audio(ids)
        samples = soxr.resample(np.asarray(raw, np.float32), config.sample_rate, RATE)
        return np.asarray(samples * _PEAK / max(np.abs(samples).max(), 0.01), np.float32)


def anglicised(sounds: str) -> str:
    for foreign, english in _NEAREST.items():
        sounds = re.sub(foreign, english, sounds)
    return sounds
