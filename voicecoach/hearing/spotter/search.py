"""The likeliest run of words in a voice's phones: Viterbi token passing round a loop of words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voicecoach.audio.sound import Samples

# A token is a path's score, with the step at which its word began in the low bits. So one `maximum`
# chooses both, which is three times as quick. There is room for a week of unbroken talk.
Tokens = NDArray[np.int64]
_STEPS, _NAT, _NEVER = 2**24, 2**36, -(2**62)


@dataclass(frozen=True)
class Pronunciation:
    """Columns of the scores, and the column for the blanks among them.

    Those that end in one `word` are not each other's rivals, and nor are two that are fouls.
    """

    word: str
    columns: tuple[int, ...]
    blank: int
    log_prior: float
    is_a_foul: bool = False


@dataclass(frozen=True)
class Arc:
    """The pronunciation at `index` takes the steps from `first` up to `stop`.

    `score` leaves out its prior. `margin` is its lead over any other word that could end there.
    """

    index: int
    first: int
    stop: int
    score: float
    margin: float


@dataclass(frozen=True)
class Trellis:
    """The search after some steps: the best token in each phone, and in the blank after it.

    For each of the last steps, `arcs` has the best word to end there. `totals` has the score of
    the path before each of those steps, and after the last.
    """

    phones: Tokens
    blanks: Tokens
    arcs: tuple[Arc, ...] = ()
    totals: tuple[int, ...] = (0,)
    step: int = 0


class Search:
    """The first pronunciation is silence. It keeps `longest` steps."""

    def __init__(self, lexicon: Sequence[Pronunciation], longest: int) -> None:
        sizes = np.array([len(each.columns) for each in lexicon])
        self._phones = np.concatenate([each.columns for each in lexicon])
        self._blanks = np.repeat([each.blank for each in lexicon], sizes)
        self._lasts = np.cumsum(sizes) - 1
        self._firsts = self._lasts - sizes + 1
        self._priors = _packed([each.log_prior for each in lexicon])
        self._words = np.unique([each.word for each in lexicon], return_inverse=True)[1]
        self._fouls = np.array([each.is_a_foul for each in lexicon])
        self._longest = longest
        self.start = Trellis(*np.full((2, sizes.sum()), _NEVER))

    def advance(self, trellis: Trellis, rows: Samples) -> Trellis:
        """`rows` has the log chance of each column at each further step."""
        phones, blanks = trellis.phones, trellis.blanks
        arcs, totals = list(trellis.arcs), list(trellis.totals)
        for step, row in enumerate(_packed(rows), trellis.step):
            phones, blanks = self._passed(phones, blanks, totals[-1] + step, row)
            endings = phones[self._lasts]
            best = int(endings.argmax())
            first = int(endings[best]) % _STEPS
            total = int(endings[best]) - first
            score = total - totals[max(first - step - 1, -len(totals))] - self._priors[best]
            are_kin = (self._words == self._words[best]) | (self._fouls & self._fouls[best])
            margin = max(total - endings[1:][~are_kin[1:]].max(), 0)
            arcs.append(Arc(best, first, step + 1, float(score / _NAT), float(margin / _NAT)))
            totals.append(total)
        kept = tuple(arcs[-self._longest :]), tuple(totals[-self._longest - 1 :])
        return Trellis(phones, blanks, *kept, trellis.step + len(rows))

    def best(self, trellis: Trellis, goes_on: bool = False) -> list[Arc]:
        """If the talk `goes_on`, it may stop part of the way through a word, which is left out."""
        stop, oldest = trellis.step, trellis.step - len(trellis.arcs)
        if goes_on:
            leader = int(max(trellis.phones.max(), np.delete(trellis.blanks, self._lasts).max()))
            stop = leader % _STEPS if leader >= trellis.totals[-1] + _STEPS else stop
        path = []
        while stop > oldest:
            path.append(trellis.arcs[stop - oldest - 1])
            stop = path[-1].first
        return path[::-1]

    def best_score_within(self, rows: Samples) -> float:
        """For any one word, however many steps come before and after it."""
        phones, blanks, best = self.start.phones, self.start.blanks, _NEVER
        for row in _packed(rows):
            phones, blanks = self._passed(phones, blanks, 0, row)
            best = max(best, int(phones[self._lasts].max()))
        return best / _NAT

    def _passed(
        self, phones: Tokens, blanks: Tokens, entry: int, row: Tokens
    ) -> tuple[Tokens, Tokens]:
        """Each token stays or moves on, and the token `entry` enters every word."""
        finished = np.maximum(phones, blanks)
        onward = np.concatenate([finished[-1:], finished[:-1]])
        onward[self._firsts] = entry + self._priors
        return np.maximum(phones, onward) + row.take(self._phones), finished + row.take(
            self._blanks
        )


def _packed(nats: ArrayLike) -> Tokens:
    return np.rint(np.multiply(nats, _NAT // _STEPS)).astype(np.int64) * _STEPS
