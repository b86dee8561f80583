"""Whole numbers as recognisers write them."""

from collections.abc import Iterator, Sequence

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen"),
    *("sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SIGNS = {"minus": -1, "negative": -1, "plus": 1}
_VALUES = {
    **{word: value for value, word in enumerate(_SMALL)},
    **{word: 10 * tens for tens, word in enumerate(_TENS, 2)},
    **{"nil": 0, "nought": 0, "won": 1, "to": 2, "too": 2, "for": 4, "fore": 4, "ate": 8},
}
_MOST_DIGITS = 6

NUMBER_WORDS = (*_SMALL[1:], "zero", *_TENS, "minus one")


def numbers_at(words: Sequence[str], first: int) -> Iterator[tuple[int, int]]:
    """Each number that could begin at `first`, with where it stops."""
    sign = 1
    if first < len(words) and words[first] in _SIGNS:
        sign, first = _SIGNS[words[first]], first + 1
    word, following = [*words[first : first + 2], "", ""][:2]
    if word.isdecimal() and len(word) <= _MOST_DIGITS:
        yield sign * int(word), first + 1
    elif word in _VALUES:
        yield sign * _VALUES[word], first + 1
        if word in _TENS and following in _SMALL[1:10]:
            yield sign * (_VALUES[word] + _VALUES[following]), first + 2
