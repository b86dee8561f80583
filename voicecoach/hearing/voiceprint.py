"""What a voice is like, apart from what it says: a small x-vector network.

scripts/training/voiceprints.py teaches it, and calibrate_voices.py fits what a likeness is worth.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import fmean, median
from typing import TYPE_CHECKING

import numpy as np

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import BANDS, FRAMES_PER_SECOND, level_db
from voicecoach.hearing.words import Word

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

GRAPH, FIT = (Path(__file__).with_suffix(each) for each in (".onnx", ".json"))
_WEIGHTS: dict[str, float] = json.loads(FIT.read_bytes())
# The network strides over four bands at a time, so it hears a voice differently at each offset.
_OFFSETS = [np.clip(np.arange(BANDS) + shift, 0, BANDS - 1) for shift in (-2, -1, 0, 1)]
# Players echo names too, so only this share of a coach's are used: those most like the rest.
_TYPICAL = 0.75
# Beyond these, a call's level against a coach's names proves no more.
_SOFTER_DB = -2, 20
# The gap that ends a phrase, and how far from a call its phrase may reach.
_COMMA_SECONDS, _REACH_SECONDS = 0.25, 0.7


@dataclass(frozen=True)
class Voiceprint:
    """Another voice had a share `overlap` of its sound."""

    embedding: Samples
    seconds: float
    level_db: float
    overlap: float


@dataclass(frozen=True)
class Utterance:
    """A call's `own` voice, its whole `phrase`'s, and that of any `rival` who talked over it."""

    own: Voiceprint
    phrase: Voiceprint
    rival: Voiceprint | None = None

    def log_odds(self, samples: Sequence[Voiceprint]) -> float:
        """That it is from the speaker of `samples`, and not from somebody else at the table."""
        return sum(_WEIGHTS[name] * value for name, value in self.evidence(samples).items())

    def evidence(self, samples: Sequence[Voiceprint]) -> dict[str, float]:
        usual = _centre(samples)
        typical = sorted(samples, key=lambda each: -np.vecdot(each.embedding, usual))
        typical = typical[: math.ceil(_TYPICAL * len(typical))]
        centre, own = _centre(typical), self.own
        likeness, phrase, rival = (
            float(np.vecdot(each.embedding, centre)) if each else 0.0
            for each in (own, self.phrase, self.rival)
        )
        usual_db = median(each.level_db for each in typical)
        softer, phrase_softer = np.clip(
            [usual_db - each.level_db for each in (own, self.phrase)], *_SOFTER_DB
        )
        return {
            "bias": 1.0,
            "likeness": likeness,
            # One or two names give only a rough idea of a voice.
            "few_samples": 1 / len(samples),
            "likeness_to_few": likeness / len(samples),
            "length": math.log(np.clip(own.seconds, 0.2, 1.5)),
            # Players are further off, or less excited. Under a rival, a mask makes anybody soft.
            "softer": softer,
            "softer_alone": phrase_softer * (self.rival is None),
            # What is left of a louder voice, once it has been taken out, is still like that voice.
            "overlap": own.overlap,
            "likeness_in_overlap": likeness * own.overlap,
            # Nobody says two things at once.
            "has_a_rival": float(self.rival is not None),
            "rival_likeness": rival,
            # A call can be too short to tell by. But a stream can change voices in mid-phrase.
            "phrase_likeness": phrase,
            "phrase_length": math.log(self.phrase.seconds / own.seconds),
        }


def voiceprint(words: Sequence[Word]) -> Voiceprint:
    power = np.concatenate([word.power for word in words if word.power is not None])
    return _voiceprint(power, fmean(word.overlap for word in words))


def utterance(words: Sequence[Word], voice: Sequence[Word]) -> Utterance:
    """Of some of a voice's words."""
    own, phrase = voiceprint(words), phrase_round(words, voice)
    rival = next((_voiceprint(word.rival, 0) for word in words if word.rival is not None), None)
    return Utterance(own, voiceprint(phrase) if len(phrase) > len(words) else own, rival)


def phrase_round(own: Sequence[Word], voice: Sequence[Word]) -> list[Word]:
    """With the words near them that no pause parts from them."""
    phrase = list(own)
    for word in reversed(voice[: voice.index(own[0])]):
        if max(phrase[0].start - _COMMA_SECONDS, own[0].start - _REACH_SECONDS) < word.end:
            phrase.insert(0, word)
    for word in voice[voice.index(own[-1]) + 1 :]:
        if word.start < phrase[-1].end + _COMMA_SECONDS and word.end < own[-1].end + _REACH_SECONDS:
            phrase.append(word)
    return phrase


def _centre(samples: Sequence[Voiceprint]) -> Samples:
    """A sample that was shouted over is partly the other voice's."""
    total = np.sum([s.embedding * s.seconds * (1.01 - s.overlap) ** 4 for s in samples], axis=0)
    return np.asarray(total / np.linalg.norm(total))


def _voiceprint(power: Samples, overlap: float) -> Voiceprint:
    parts = [_network().run(None, {"power": power[None, :, bands]})[0] for bands in _OFFSETS]
    embedding = np.asarray(np.ravel(parts) / math.sqrt(len(parts)), np.float32)
    return Voiceprint(embedding, len(power) / FRAMES_PER_SECOND, level_db(power), overlap)


@cache
def _network() -> "InferenceSession":
    from voicecoach.hearing.runtime import open_graph

    return open_graph(GRAPH)
