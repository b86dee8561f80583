"""Step 7: fit the spotter's confidences, on speakers that the network never heard.

They talk at a loud table, to the real engine. Some of their words stand in for names, real names
and users' own words, and so do near misses of others. Each proposal was either said or not.
"""

import argparse
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from corpus import Clip
from rapidfuzz.distance import Levenshtein
from rooms import Rooms
from scipy.optimize import minimize
from scipy.signal import fftconvolve
from talkers import Talkers, level

from voicecoach import Referee, Side, TeamCard, load_team, nations
from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.segmenter import Segmenter
from voicecoach.hearing.spotter import calibration
from voicecoach.hearing.spotter.dictionary import dictionary
from voicecoach.hearing.spotter.engine import SpottingDecoder, SpottingEngine
from voicecoach.hearing.spotter.second_pass import Check
from voicecoach.hearing.spotter.spots import Spot
from voicecoach.hearing.words import Vocabulary, Word
from voicecoach.phonetics import likeness, sounds
from voicecoach.referee.tokens import keys_of

_FOR = (
    *("size", "margin", "steps_per_phone", "weakest_phone"),
    *("agreed", "likeness", "advantage", "lead", "is_alone", "support"),
)
_EITHER = ("bias", "is_a_cue")
_SCENES_A_CARD, _LONGEST_SECONDS = 14, 10
# Of the invented names, so that some are like those of a card that the referee was not given.
_KNOWN_SHARE = 0.85
# Of those, so that a name is not taken for whole when only half of it was said.
_HALF_SHARE = 0.15
# Two fouls that sound this alike may be heard as each other.
_ALIKE = 0.6


class Noting(SpottingDecoder):
    """Rescores every proposal of a game word, and notes the evidence as it first stood."""

    def __init__(self, engine: "NotingEngine", start: float) -> None:
        super().__init__(engine, start)
        self._noted = engine.noted

    def _needs_rescoring(self, spot: Spot, word: Word, voice: list[Spot]) -> bool:
        return spot.entry.is_a_game_word and self._note(spot, word, None)

    def _rescored(self, spot: Spot, word: Word, voice: list[Spot]) -> Word:
        self._note(spot, word, self._check(spot, voice))
        return word

    def _note(self, spot: Spot, word: Word, check: Check | None) -> bool:
        kind, inputs = calibration.evidence(spot, check)
        earlier = (
            w for k, _, w in self._noted if (k, w.text, w.stream) == (kind, word.text, word.stream)
        )
        if not any(abs(each.end - word.end) < 0.3 for each in earlier):
            self._noted.append((kind, inputs, word))
        return True


class NotingEngine(SpottingEngine):
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        super().__init__(folder, vocabulary)
        self.noted: list[tuple[str, dict[str, float], Word]] = []

    def decoder(self, start: float) -> Noting:
        return Noting(self, start)


def scene(
    talkers: Talkers, rooms: Rooms, chance: np.random.Generator
) -> tuple[Samples, list[Clip], list[Clip]]:
    """One voice, or two at once, and perhaps a third that is too soft to count."""
    gains_db = [0, *[-chance.uniform(0, 5)] * (chance.random() < 0.4)]
    loud, said, ends = len(gains_db), [], []
    gains_db += [-chance.uniform(9, 15)] * (chance.random() < 0.3)
    sound = rooms.noise((_LONGEST_SECONDS + 2) * RATE) * 10 ** (-chance.uniform(8, 36) / 20)
    for gain_db in gains_db:
        # Those who shout over each other are likely to be coaches.
        is_a_name = len(gains_db) > 1 and chance.random() < 0.3
        clip = phrase(talkers, is_a_name, is_whole=chance.random() < 0.5)
        voice = fftconvolve(clip.sound, rooms.response(chance.uniform(-20, -6)))
        at = chance.integers(RATE // 3, RATE)
        sound[at : at + len(voice)] += voice * 10 ** (gain_db / 20) / level(voice)
        said.append(clip)
        ends.append(at + len(clip.sound) + RATE // 2)
    peak = np.abs(sound).max() / chance.choice([1, 1, 2])
    return np.float32(np.clip(sound[: max(ends[:loud])] / peak, -1, 1)), said[:loud], said[loud:]


def phrase(talkers: Talkers, is_a_name: bool, is_whole: bool) -> Clip:
    while True:
        clip = talkers.phrase(talkers.talker(), is_whole=is_whole)
        if len(clip.sound) <= _LONGEST_SECONDS * RATE and (clip.text.istitle() or not is_a_name):
            return clip


def vocabulary_for(clips: list[Clip]) -> Vocabulary:
    card, rival, other = map(load_team, random.sample(nations(), 3))
    # Junior names are as short as people's, and most are not in the dictionary.
    usual = Referee(card, people=other.junior, rival=(rival, Side.SENIOR)).vocabulary
    taken = set(" ".join((*usual.everyday, *usual.watched, *usual.cues, *usual.idioms)).split())
    phrases = [each for clip in clips for each in clip.text.split("! ")]
    words = [key for each in phrases for key in keys_of(each) if key not in taken and len(key) > 3]
    invented = [each for each in phrases if each.istitle() and each.lower() not in taken]
    invented = random.sample(invented, round(_KNOWN_SHARE * len(invented)))
    invented = [_half_of(n, rival) if random.random() < _HALF_SHARE else n for n in invented]
    names = [*invented, *(word.title() for word in _some(3, (w for w in words if len(w) > 6)))]
    free = set(words).difference(keys_of(" ".join(names)))
    near = [
        miss for word in _some(48, free) for miss in _near_misses(word)[:2] if miss not in words
    ]
    added = (*_some(16, free), *near)
    names = tuple(dict.fromkeys((*usual.names, *names)))
    costly = usual.costly.union(added)
    return replace(usual, names=names, watched=(*usual.watched, *added), costly=costly)


def _some(most: int, words: Iterable[str]) -> list[str]:
    every = sorted(set(words))
    return random.sample(every, min(len(every), most))


def _half_of(name: str, card: TeamCard) -> str:
    """Another name, of two words, that shares one with it."""
    words = [random.choice(each.split()) for each in (name, random.choice(card.senior))]
    return " ".join(random.sample(words, 2))


def _says(clips: list[Clip], word: Word) -> bool:
    """However it is spelled: "mid fielder", "midfielder" and "midfielders" are one foul."""
    letters = "".join(keys_of(word.text)).replace("centre", "center").removesuffix("s")
    texts = (" ".join(keys_of(clip.text)).replace("centre", "center") for clip in clips)
    return any(re.search(rf"\b{' ?'.join(letters)}s?\b", text) for text in texts)


def _says_as_much(clips: list[Clip], word: Word, costly: frozenset[str]) -> bool:
    """No sound tells "won" from "one", and "esquerda" is as much a foul as "izquierda"."""
    ways, heard = dictionary(), word.text
    return any(
        not set(ways.get(said, ())).isdisjoint(ways.get(heard, ()))
        or ({said, heard} <= costly and likeness(sounds(said), sounds(heard)) >= _ALIKE)
        for clip in clips
        for said in re.findall(r"\w+", clip.text.lower())
    )


def _near_misses(word: str) -> list[str]:
    known = dictionary()
    way = known.get(word, [""])[0]
    return [
        other
        for other, ways in known.items()
        if len(other) > 2 and ways and Levenshtein.distance(ways[0], way) == 1
    ]


def fit(examples: list[tuple[dict[str, float], bool]]) -> dict[str, float]:
    """Each weight is held to the sign that makes sense, since the examples are few."""
    names, were_said = list(examples[0][0]), np.array([said for _, said in examples])
    signed = np.array([list(each.values()) for each, _ in examples]) * (2 * were_said - 1)[:, None]

    def loss(weights: np.ndarray) -> float:
        return np.logaddexp(0, -signed @ weights).sum() + 0.25 * weights[1:] @ weights[1:]

    bounds = [
        (0, None) if n in _FOR else (None, None) if n in _EITHER else (None, 0) for n in names
    ]
    weights = minimize(loss, np.zeros(len(names)), bounds=bounds).x
    print(f"{sum(were_said)} of {len(signed)} were said; {np.mean(signed @ weights > 0):.0%} fit")
    return dict(zip(names, weights.round(2).tolist(), strict=True))


def examples(model: Path, aligned: Path, cards: int, seed: int) -> dict[str, list]:
    random.seed(seed)
    chance, found = np.random.default_rng(seed), defaultdict(list)
    talkers = Talkers(aligned, chance, kept_apart=True)
    # In a small crowd single words can be made out, and hearing one is no mistake.
    rooms = Rooms(talkers, chance, crowds=(20, 25, 30))
    for card in range(cards):
        print(f"\rCard {card + 1} of {cards}", end=" ", flush=True)
        scenes = [scene(talkers, rooms, chance) for _ in range(_SCENES_A_CARD)]
        engine = NotingEngine(
            model, vocabulary_for([clip for _, loud, _ in scenes for clip in loud])
        )
        for sound, loud, soft in scenes:
            segmenter = Segmenter(engine)
            _ = [*segmenter.feed(sound), *segmenter.finish()]
            for kind, inputs, word in engine.noted:
                is_right = _says(loud, word)
                is_wrong = not is_right and not _says_as_much(loud, word, engine.vocabulary.costly)
                # With nothing louder near it, the soft voice's word is neither right nor wrong.
                if (is_right or is_wrong) and (inputs["softer"] or not _says(soft, word)):
                    found[kind].append((inputs, is_right))
            engine.noted.clear()
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the converted model's folder, with the spotter")
    parser.add_argument("aligned", type=Path, help="the folder of the corpora from step 2")
    parser.add_argument("--cards", type=int, default=440)
    given = parser.parse_args()
    with Pool(2) as pool:
        halves = [(given.model, given.aligned, given.cards // 2, seed) for seed in range(2)]
        first, second = pool.starmap(examples, halves)
    weights = {kind: fit(first[kind] + second[kind]) for kind in sorted(first)}
    calibration.FIT.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
