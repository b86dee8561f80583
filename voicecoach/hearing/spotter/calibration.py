"""From the evidence for a word to the chance that it was said: a logistic regression.

scripts/training/calibrate.py fits its weights, on speakers that the network never heard.
"""

import json
import math
from pathlib import Path

from voicecoach.hearing.spotter.dictionary import are_known_words
from voicecoach.hearing.spotter.lexicon import Role
from voicecoach.hearing.spotter.pronunciation import is_spelled
from voicecoach.hearing.spotter.second_pass import PHRASE_GAP_STEPS, Check
from voicecoach.hearing.spotter.spots import Spot
from voicecoach.phonetics import fold

FIT = Path(__file__).with_suffix(".json")
_WEIGHTS: dict[str, dict[str, float]] = json.loads(FIT.read_bytes())
# Log odds for how a table differs from the fit's scenes. A word that needs a check is less often
# true there, and coaches say a cue far more often than its near misses.
_CHECKED, _PASS, _SHOOT = -0.3, 1.8, 0.3
# Running talk now and then fits a long name, and would teach the referee a wrong voice.
_DOUBTFUL_NAME = -0.4


def evidence(spot: Spot, check: Check | None = None) -> tuple[str, dict[str, float]]:
    """Which regression to use, and its inputs, each scaled to be about 1."""
    entry, size = spot.entry, len(spot.entry.pronunciation.columns)
    inputs = {
        "bias": 1.0,
        "size": size / 10,
        "margin": math.log1p(spot.margin),
        "misfit": max(spot.misfit, 0) / 10,
        "doubt": spot.doubt / 10,
        "steps_per_phone": math.log((spot.stop - spot.first) / size),
        "is_spelled": float(is_spelled(entry.pronunciation)),
        "is_a_phrase": float(" " in entry.text),
        "is_a_cue": float(entry.role == Role.CUE),
        "is_wrong_side": float(entry.role == Role.WRONG_SIDE),
        "overlap": spot.overlap,
        "softer": math.log1p(max(spot.softer_db - 5, 0)),
    }
    if check:
        rescored = check.rescored
        is_written = fold(rescored.written) == fold(entry.text)
        inputs |= {
            "weakest_phone": spot.weakest_phone,
            "pause": (spot.longest_pause / PHRASE_GAP_STEPS) ** 2,
            "agreed": is_written * rescored.written_confidence,
            "is_contradicted": float(not is_written and are_known_words(rescored.written)),
            "likeness": rescored.likeness,
            "advantage": math.tanh(check.advantage / 10),
            "lead": math.tanh(check.lead / 5),
            "is_alone": float(check.is_alone),
            "loss_per_phone": math.log1p(rescored.loss / size),
            "support": math.tanh(check.support / 20),
        }
    kind = "costly" if entry.is_costly else "harmless"
    return f"{kind}, rescored" if check else kind, inputs


def confidence(spot: Spot, check: Check | None = None) -> float:
    kind, inputs = evidence(spot, check)
    cue = _SHOOT if spot.entry.is_costly else _PASS
    checked = _CHECKED + _DOUBTFUL_NAME * (spot.entry.role == Role.NAME)
    prior = checked * bool(check) + cue * inputs["is_a_cue"]
    log_odds = prior + sum(_WEIGHTS[kind][name] * value for name, value in inputs.items())
    return (1 + math.tanh(log_odds / 2)) / 2
