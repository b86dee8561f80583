"""Words cut into the pieces that the referee compares."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from voicecoach.hearing.words import Word
from voicecoach.phonetics import fold
from voicecoach.referee.calls import Meaning

# "4.5", "1,000" and "4th" stay whole, so that none of them looks like a shirt number.
_PIECE = re.compile(r"(\d+(?:[.:]\d+|,\d{3})*[^\W_]*|[^\W\d_]+)([\W_]*)")
# An ellipsis is a hesitation, not the end of a phrase.
_FULL_STOP = re.compile(r"[!?]|(?<!\.)\.(?!\.)")
_STOP = re.compile(rf"[,;:]|{_FULL_STOP.pattern}")
_MARKS = (_STOP, _FULL_STOP, re.compile(r"\?"))


@dataclass(frozen=True)
class Token:
    text: str
    key: str
    word: Word
    ends_phrase: bool
    ends_sentence: bool
    asks: bool


@dataclass(frozen=True)
class Match:
    """Tokens `first` up to `stop` may mean this. Where matches overlap, `weight` decides."""

    first: int
    stop: int
    meaning: Meaning
    weight: float
    likeness: float = 1.0
    may_change: bool = False


def tokenise(words: Iterable[Word]) -> list[Token]:
    return [
        Token(text, key, word, *(bool(mark.search(after)) for mark in _MARKS))
        for word in words
        for text, after in _PIECE.findall(unicodedata.normalize("NFKC", word.text))
        if (key := fold(text))
    ]


@lru_cache(maxsize=4096)
def keys_of(text: str) -> tuple[str, ...]:
    return tuple(token.key for token in tokenise([Word(text)]))


def stands_alone(tokens: list[Token], first: int, stop: int) -> bool:
    """Whether these tokens are a phrase by themselves, or said over and over."""

    def parted(left: int) -> bool:
        if left < 0 or left + 1 == len(tokens):
            return True
        return tokens[left].ends_phrase or tokens[left].key == tokens[left + 1].key

    return parted(first - 1) and parted(stop - 1)
