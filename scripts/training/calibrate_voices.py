"""Step 8: fit what the evidence of a voice is worth, at tables of speakers who were kept apart.

Each word was one coach's, the other's or a player's. The three are made equally likely beforehand.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from tables import COACHES, Table, Tables

from voicecoach.games.match.session.voices import SAMPLES_KEPT
from voicecoach.hearing.voiceprint import FIT, utterance, voiceprint

# Hardly a call is shorter.
_SHORTEST_SECONDS = 0.23
# Of a coach's names, for each word in turn. Some tables skip the warm-up.
_KEPT = 1, 2, *[SAMPLES_KEPT] * 6

Trial = tuple[list[dict[str, float]], int]


def trials(table: Table) -> Iterator[Trial]:
    """A word's evidence for each coach, from the names called by then, and who said it."""
    names = sorted(table.names, key=lambda each: each[1][-1].end)
    prints = [(who, name[-1].end, voiceprint(name)) for who, name in names]
    for word, kept in zip(table.words, cycle(_KEPT)):
        samples = [
            [each for who, end, each in prints if who == coach and end < word.end][-kept:]
            for coach in range(COACHES)
        ]
        who = table.speaker(word)
        if who is not None and all(samples) and word.end - word.start > _SHORTEST_SECONDS:
            voice = [each for each in table.words if each.stream == word.stream]
            heard = utterance([word], voice)
            yield [*map(heard.evidence, samples)], min(who, COACHES)


def fit(found: list[Trial]) -> dict[str, float]:
    evidence = np.array([[list(each.values()) for each in coaches] for coaches, _ in found])
    who = np.array([each for _, each in found])

    def log_chances(weights: np.ndarray) -> np.ndarray:
        return log_softmax(np.pad(evidence @ weights, ((0, 0), (0, 1))), axis=1)

    def loss(weights: np.ndarray) -> float:
        return -(log_chances(weights)[np.arange(len(who)), who] / np.bincount(who)[who]).sum()

    weights = minimize(loss, np.zeros(evidence.shape[2])).x
    print(f"{np.mean(log_chances(weights).argmax(axis=1) == who):.0%} of {len(who)} words fit")
    return dict(zip(found[0][0][0], weights.round(2).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the converted model's folder, with the spotter")
    parser.add_argument("aligned", type=Path, help="the folder of the corpora from step 2")
    parser.add_argument("--tables", type=int, default=180)
    given = parser.parse_args()
    tables, found = Tables(given.model, given.aligned, np.random.default_rng(1)), []
    for number in range(given.tables):
        print(f"\rTable {number + 1} of {given.tables}", end=" ", flush=True)
        found += trials(tables.table())
    print()
    FIT.write_text(json.dumps(fit(found), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
