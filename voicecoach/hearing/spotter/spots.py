"""The search's arcs as words, each with its place in the sound and the evidence for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from voicecoach.audio.sound import Samples
from voicecoach.hearing.spotter.lexicon import Entry, Role
from voicecoach.hearing.spotter.network import voicing
from voicecoach.hearing.spotter.search import Arc
from voicecoach.hearing.spotter.streams import Streams

# The network marks each phone near its middle, so a word is this much longer at either end.
_MARGIN_STEPS = 1


@dataclass(frozen=True, eq=False)
class Spot:
    """A proposed word. `power` is its voice's share of the mel spectrogram.

    In nats, `margin` is its lead over other words, `misfit` how much better the likeliest phones
    fit than its own, and `doubt` how unsure the network was of those. It is `softer_db` than the
    loudest word near it, and the other voice has a share `overlap` of the sound.
    """

    entry: Entry
    stream: int
    first: int
    stop: int
    margin: float
    misfit: float
    doubt: float
    overlap: float
    power: Samples
    softer_db: float = 0.0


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
        yield Spot(entry, stream, first, stop, arc.margin, misfit, doubt, overlap, power[stream])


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
