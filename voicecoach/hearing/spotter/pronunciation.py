"""A word as columns of scores: its phones if the dictionary has it, or else rough sounds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice, product

import numpy as np

from voicecoach.audio.sound import Samples
from voicecoach.hearing.spotter.dictionary import dictionary
from voicecoach.hearing.spotter.network import PHONES, WORD_END
from voicecoach.hearing.spotter.search import Pronunciation
from voicecoach.phonetics import fold, sounds

_MOST_WAYS = 4
# For each blank step inside a word, or one could be made of phones that are seconds apart.
_WORD_GOES_ON = 0.75

# An invented word has only its spelling. Each rough sound is surely the first phones, or the rest.
_SPELLED = {
    "a": ("aAV@", "eoI"),
    "e": ("eI@i", "AV"),
    "i": ("iIy@", "ea"),
    "o": ("oa@", "uV"),
    "u": ("uwV@", "oy"),
    "p": ("p", "btkf"),
    "b": ("b", "pvdg"),
    "t": ("tT", "dpkC"),
    "d": ("d", "tbgJ"),
    "k": ("k", "gtp"),
    "g": ("g", "kdbJ"),
    "f": ("f", "vTps"),
    "v": ("v", "bfw"),
    "s": ("sz", "STC"),
    "z": ("zs", "Jt"),
    "S": ("S", "CsJ"),
    "C": ("C", "SJtk"),
    "J": ("J", "CSzyd"),
    "m": ("m", "nb"),
    "n": ("n", "ml"),
    "l": ("l", "rnwu"),
    "r": ("r", "ld@h"),
}
_MAYBE = 0.2
# The chance given to a sound that is missing, or is heard where the spelling has none.
_SLIP = 0.015
# A rough sound fits several phones, so it proves less than a phone does. In nats.
_VAGUE = -0.3
_LIKELY_SLIPS = "hiuyrw@"
_ROUGH = {sound: column for column, sound in enumerate(_SPELLED, len(PHONES))}
_SPELLED_BLANK = len(PHONES) + len(_SPELLED)
_BLANK, SILENCE = _SPELLED_BLANK + 1, _SPELLED_BLANK + 2
_VOWELS = {PHONES.index(p): _ROUGH[s] for p, s in zip("aAVeiIou", "aaaeiiou", strict=True)}
# With fewer phones than this, a word with rough vowels would fit too many English ones.
_LONG = 5


def scores(chances: Samples) -> Samples:
    """Log chances with a column for each phone, each rough sound, two blanks, and silence."""
    return np.asarray(np.log(np.vecdot(chances[:, None], _columns()) + 1e-6), np.float32)


def pronunciations(
    text: str, log_prior: float, accents: tuple[str, ...] = ("en",), is_a_name: bool = False
) -> Iterator[Pronunciation]:
    words = [word for word in text.lower().split() if fold(word)]
    if not words or (not is_a_name and any(word.isdigit() for word in words)):
        return
    last = fold(words[-1])
    ways = list(islice(product(*(dictionary().get(word, []) for word in words)), _MOST_WAYS))
    for way in ways:
        yield Pronunciation(last, tuple(map(PHONES.index, " ".join(way) + " ")), _BLANK, log_prior)
    # People read a name in all sorts of ways, whatever the dictionary says.
    if is_a_name or not ways:
        for said in sorted({sounds(text, accent) for accent in accents}):
            if columns := [_ROUGH[each] for each in said if each in _ROUGH]:
                vague = log_prior + _VAGUE * (len(columns) + 1)
                yield Pronunciation(last, (*columns, WORD_END), _SPELLED_BLANK, vague)


def in_any_accent(ways: list[Pronunciation]) -> Iterator[Pronunciation]:
    """Also with rough vowels, since other languages do not divide them as English does."""
    yield from ways
    for way in (each for each in ways if len(each.columns) > _LONG):
        vague = way.log_prior + _VAGUE * sum(column in _VOWELS for column in way.columns)
        yield replace(way, columns=tuple(_VOWELS.get(c, c) for c in way.columns), log_prior=vague)


def is_spelled(way: Pronunciation) -> bool:
    return way.blank == _SPELLED_BLANK


@cache
def _columns() -> Samples:
    def column(sure: str, maybe: str, slip: float = _SLIP) -> list[float]:
        return [1 if p in sure else _MAYBE if p in maybe else slip for p in PHONES]

    rough = [column(*phones) for phones in (*_SPELLED.values(), ("_ ", _LIKELY_SLIPS))]
    blanks = column("_", "", slip=0), column("_ ", "", slip=0)
    columns = np.vstack([np.eye(len(PHONES)), rough, *blanks], dtype=np.float32)
    columns[[_BLANK, _SPELLED_BLANK]] *= _WORD_GOES_ON
    return columns
