"""The search's arcs as words, each with its place in the sound and the evidence for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from voicecoach.audio.sound import Samples
from voicecoach.hearing.spotter.lexicon import Entry, Role
from voicecoach.hearing.spotter.network import WORD_END, voiced_steps, voicing
from voicecoach.hearing.spotter.pronunciation import scores
from voicecoach.hearing.spotter.search import Arc
from voicecoach.hearing.spotter.streams import Streams

# The network marks each phone near its middle, so a word is this much longer at either end.
_MARGIN_STEPS = 1
# The other voice is known by this much more of its talk, if it has enough phones during the word.
_RIVAL_STEPS, _RIVAL_PHONES = 14, 1.5


@dataclass(frozen=True, eq=False)
class Spot:
    """A proposed word, with its voice's `chances` of each phone and share of the mel `power`.

    In nats, `margin` is its lead over other words, `misfit` how much better the likeliest phones
    fit than its own, and `doubt` how unsure the network was of those. It is `softer_db` than the
    loudest word near it, and the other voice, the `rival`, has a share `overlap` of the sound.
    """

    entry: Entry
    stream: int
    first: int
    stop: int
    margin: float
    misfit: float
    doubt: float
    chances: Samples
    overlap: float
    power: Samples
    rival: Samples | None
    softer_db: float = 0.0

    @property
    def weakest_phone(self) -> float:
        """Its chance, at its best step. In a sum, clear phones would make up for a missing one."""
        phones = [each for each in self.entry.pronunciation.columns if each != WORD_END]
        return float(np.exp(scores(self.chances)[:, phones].max(axis=0).min()))

    @property
    def longest_pause(self) -> int:
        """In steps. The search can piece a word together from the end and start of two phrases."""
        return int(np.diff([-1, *voiced_steps(self.chances), len(self.chances)]).max()) - 1


def spots(
    arcs: Sequence[Arc], lexicon: Sequence[Entry], streams: Streams, stream: int
) -> Iterator[Spot]:
    for entry, arc in _joined([(lexicon[arc.index], arc) for arc in arcs if arc.index]):
        chances = streams.chances(stream, arc.first, arc.stop)
        if len(chances) < arc.stop - arc.first:
            continue
        # The mark of a word's end can come long after it, so the last phone is what counts.
        voiced = voicing(chances)
        last = arc.first + int(np.flatnonzero(voiced >= voiced.max() / 4)[-1])
        first, stop = max(arc.first - _MARGIN_STEPS, 0), last + 1 + _MARGIN_STEPS
        masks = streams.masks(first, stop)
        power = masks * streams.power(first, stop)
        overlap = 1 - float(power[stream].sum() / (power.sum() + 1e-12))
        doubt = -float(np.log(chances.max(axis=1)).sum())
        misfit = -doubt - arc.score
        # The rest of a name would have been just before or after its part.
        reach = _RIVAL_STEPS * (entry.role == Role.PART_OF_A_NAME)
        rival = _talk(streams, 1 - stream, first - reach, stop + reach)
        sound = streams.chances(stream, first, stop), overlap, power[stream], rival
        yield Spot(entry, stream, first, stop, arc.margin, misfit, doubt, *sound)


def without_leaks(voice: Sequence[Spot], other: Sequence[Spot]) -> Iterator[Spot]:
    """A word that is in both streams at once was said by one voice, the louder."""
    for spot in voice:
        twins = [each for each in other if each.entry.text == spot.entry.text]
        twins = [each for each in twins if each.first < (spot.first + spot.stop) / 2 < each.stop]
        if all(spot.overlap < twin.overlap for twin in twins):
            yield replace(spot, rival=None) if twins else spot


def _talk(streams: Streams, stream: int, first: int, stop: int) -> Samples | None:
    if voicing(streams.chances(stream, first, stop)).sum() < _RIVAL_PHONES:
        return None
    first, stop = first - _RIVAL_STEPS, stop + _RIVAL_STEPS
    return np.asarray(streams.masks(first, stop)[stream] * streams.power(first, stop))


def _joined(found: list[tuple[Entry, Arc]]) -> list[tuple[Entry, Arc]]:
    """Single phones, as the unlisted words that they make up."""
    words: list[tuple[Entry, Arc]] = []
    for entry, arc in found:
        if words and entry.role == words[-1][0].role == Role.PHONE and words[-1][0].text[-1] != " ":
            before, earlier = words.pop()
            entry, arc = (
                replace(entry, text=before.text + entry.text),
                replace(arc, first=earlier.first),
            )
        words.append((entry, arc))
    return words
