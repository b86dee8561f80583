"""The likeliest run of words in a voice's phones: a Viterbi search round a loop of words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voicecoach.audio.sound import Samples

_NEVER, _SURE = np.float32(-1e9), np.log(0.99)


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
    """The search after some steps. Each state has a score, and the step at which its word began.

    `arcs` has the best word to end at each of the last steps. Scores are relative to the last.
    """

    scores: Samples
    began: np.ndarray
    arcs: tuple[Arc, ...] = ()
    gains: tuple[float, ...] = ()
    step: int = 0


class Search:
    """The first pronunciation is silence, and column 0 is CTC's blank. It keeps `longest` steps."""

    def __init__(self, lexicon: Sequence[Pronunciation], longest: int) -> None:
        # Each is a phone, a blank, a phone and so on.
        chains = [[c for column in p.columns for c in (p.blank, column)][1:] for p in lexicon]
        sizes = np.array([len(chain) for chain in chains])
        self._columns, self._longest = np.concatenate(chains), longest
        self._lasts = np.cumsum(sizes) - 1
        self._firsts = self._lasts - sizes + 1
        self._priors = np.array([each.log_prior for each in lexicon], np.float32)
        self._words = np.unique([each.word for each in lexicon], return_inverse=True)[1]
        self._fouls = np.array([each.is_a_foul for each in lexicon])
        places = np.arange(len(self._columns)) - np.repeat(self._firsts, sizes)
        self._over_blank = np.where((places % 2 == 0) & (places > 0), np.float32(0), _NEVER)
        self.start = Trellis(np.full(len(places), _NEVER), np.zeros(len(places), np.int32))

    def advance(self, trellis: Trellis, rows: Samples) -> Trellis:
        """`rows` has the log chance of each column at each further step."""
        scores, began = trellis.scores, trellis.began
        arcs, gains = list(trellis.arcs), list(trellis.gains)
        is_silent = False
        for step, row in enumerate(rows, trellis.step):
            # In a run of sure silence no phone can begin, and most steps are that.
            was_silent, is_silent = is_silent, row[0] > _SURE
            if not (was_silent and is_silent):
                scores, began = self._moved(scores, began, step)
            scores = scores + row.take(self._columns)

            endings = scores[self._lasts]
            best = int(endings.argmax())
            gains.append(float(endings[best]))
            scores -= endings[best]
            first = int(began[self._lasts[best]])
            are_kin = (self._words == self._words[best]) | (self._fouls & self._fouls[best])
            rivals = endings[1:][~are_kin[1:]]
            score = sum(gains[first - step - 1 :]) - float(self._priors[best])
            arcs.append(Arc(best, first, step + 1, score, gains[-1] - float(rivals.max())))
        kept = slice(-self._longest, None)
        return Trellis(
            scores, began, tuple(arcs[kept]), tuple(gains[kept]), trellis.step + len(rows)
        )

    def _moved(self, scores: Samples, began: np.ndarray, step: int) -> tuple[Samples, np.ndarray]:
        """Each state's best way in: from itself, the state before, or over a blank."""
        onward, onward_began = _shifted(scores, 1), _shifted(began, 1)
        onward[self._firsts], onward_began[self._firsts] = self._priors, step
        skipping = _shifted(scores, 2) + self._over_blank
        onward_began += (skipping > onward) * (_shifted(began, 2) - onward_began)
        onward = np.maximum(onward, skipping)
        return np.maximum(onward, scores), began + (onward > scores) * (onward_began - began)

    def best(self, trellis: Trellis, goes_on: bool = False) -> list[Arc]:
        """If the talk `goes_on`, it may stop part of the way through a word, which is left out."""
        stop, oldest = trellis.step, trellis.step - len(trellis.arcs)
        if goes_on and trellis.scores.max() > 0:
            stop = int(trellis.began[trellis.scores.argmax()])
        path = []
        while stop > oldest:
            path.append(trellis.arcs[stop - oldest - 1])
            stop = path[-1].first
        return path[::-1]


def _shifted(values: np.ndarray, places: int) -> np.ndarray:
    """As `np.roll`, which is several times slower."""
    return np.concatenate([values[-places:], values[:-places]])
