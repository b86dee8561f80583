"""Whisper as two questions about a sound: what was said, and how likely is it that this was?"""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from voicecoach.audio.sound import Samples
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.mel import BANDS, FRAMES_PER_SECOND, log_mel
from voicecoach.hearing.runtime import open_graph
from voicecoach.number_words import SPELLED

ENCODER, TUNED_ENCODER, DECODER = "encoder.onnx", "tuned_encoder.onnx", "decoder.onnx"
SILENCE = "silence.npz"
SETTINGS, TOKENIZER = "generation_config.json", "tokenizer.json"

# Whisper was trained on 30 s, and stutters unless it can attend to a long silence after the sound.
# So only the sound is encoded, and a stored silence follows it, each step standing for this many.
SILENCE_STRIDE = 10
_PADDING = FRAMES_PER_SECOND // 2
_LONGEST_PROMPT = 300
_NEVER = np.float32(-1e4)


@dataclass(frozen=True)
class State:
    """The decoder after `length` tokens.

    For the last few, `log_probs` is by token and the next, and `attention` by head, token and step.
    """

    memory: dict[str, Samples]
    length: int
    log_probs: Samples
    attention: Samples


class WhisperModel:
    """The encoder that `is_tuned` has learned short phrases in noise, and needs no padding."""

    def __init__(self, folder: Path, language: str, is_tuned: bool = False) -> None:
        encoder, self._padding = (TUNED_ENCODER, 0) if is_tuned else (ENCODER, _PADDING)
        self._encoder, self._decoder = open_graph(folder / encoder), open_graph(folder / DECODER)
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
        settings = json.loads((folder / SETTINGS).read_bytes())
        task = (language, "transcribe") if settings["is_multilingual"] else ()
        self._opening = list(map(self._special, ("startoftranscript", *task, "notimestamps")))
        self.end_token = self._special("endoftext")
        # "4" and "four" would split the chance of one word, so in English the word takes both.
        self._numerals = [
            (self.tokens(f" {word}")[0], self.tokens(f" {number}")[0])
            for number, word in enumerate(SPELLED[:21])
            if language == "en"
        ]
        vocabulary = self._tokenizer.get_vocab().items()
        digits = [
            token for text, token in vocabulary if re.fullmatch("Ġ?([0-9]+|II+|IV|VI+)", text)
        ]
        self._barred = np.array([*settings["suppress_tokens"], *digits])
        pasts = (each for each in self._decoder.get_inputs() if each.name.startswith("past"))
        with np.load(folder / SILENCE) as silence:
            names = (each.name for each in self._encoder.get_outputs())
            self._silence = dict(zip(names, silence.values(), strict=True))
        self._no_past = {
            past.name: np.zeros((past.shape[0], 0, past.shape[2]), np.float32) for past in pasts
        }
        self._log_priors: dict[str, float] = {}

    def tokens(self, text: str) -> list[int]:
        encoding = self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True
        )
        return list(encoding.ids)

    def text(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens))

    def start(self, power: Samples, prompt: str = "") -> State:
        """Encodes a mel spectrogram, and readies the decoder for its first word."""
        mel = log_mel(np.pad(power, ((0, self._padding), (0, 0))))
        memory = dict(self._no_past)
        for name, sound in zip(self._silence, self._encoder.run(None, {"mel": mel}), strict=True):
            memory[name] = np.concatenate([sound, self._silence[name]], axis=1)
        is_silence = np.arange(memory[name].shape[1]) >= sound.shape[1]
        memory["log_counts"] = np.float32(np.log(SILENCE_STRIDE)) * is_silence
        earlier = self.tokens(prompt)[-_LONGEST_PROMPT:]
        opening = [self._special("startofprev"), *earlier] if earlier else []
        return self.read(State(memory, 0, power[:0], power[:0]), opening + self._opening)

    def read(self, state: State, tokens: list[int], answers: int = 1) -> State:
        """Logits are the dearest part, so only the last `answers` tokens get them."""
        length = state.length + len(tokens)
        places = np.arange(state.length, length, dtype=np.int64)
        given = {
            "tokens": np.array(tokens, np.int64),
            "places": places,
            "mask": _NEVER * (np.arange(length) > places[:, None]),
            "asked": np.arange(len(tokens) - answers, len(tokens), dtype=np.int64),
        }
        logits, attention, *pasts = self._decoder.run(None, given | state.memory)
        for word, numeral in self._numerals:
            logits[:, word] = np.logaddexp(logits[:, word], logits[:, numeral])
        # Past the end token are timestamps and the like, which are no words.
        logits[:, self._barred] = logits[:, self.end_token + 1 :] = _NEVER
        logits -= logits.max(axis=1, keepdims=True)
        log_probs = logits - np.log(np.exp(logits).sum(axis=1, keepdims=True))
        memory = state.memory | dict(zip(self._no_past, pasts, strict=True))
        return State(memory, length, log_probs, attention[:, -answers:])

    def log_probs_of(self, state: State, tokens: list[int]) -> Samples:
        """For each of `tokens`, if they come next."""
        rows = np.concatenate([state.log_probs, self.read(state, tokens, len(tokens)).log_probs])
        return rows[np.arange(len(tokens)), tokens]

    def log_prior(self, phrase: str) -> float:
        """Its log chance with nothing to hear: what Whisper expects, and not what was said."""
        if phrase not in self._log_priors:
            tokens = self.tokens(f" {phrase[:1].upper()}{phrase[1:]}")
            self._log_priors[phrase] = float(self.log_probs_of(self._unheard, tokens).sum())
        return self._log_priors[phrase]

    @cached_property
    def _unheard(self) -> State:
        return self.start(np.zeros((FRAMES_PER_SECOND // 5, BANDS), np.float32))

    def _special(self, name: str) -> int:
        token = self._tokenizer.token_to_id(f"<|{name}|>")
        if token is None:
            raise VoicecoachError(f"Whisper does not know the language {name!r}. Check --language.")
        return token
