"""Whole numbers in words, as people type them and recognisers write them."""

from collections.abc import Iterator, Sequence

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen"),
    *("sixteen", "seventeen", "eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SIGNS = {"minus": -1, "negative": -1, "plus": 1}
_MOST_DIGITS = 6

# From 0 to 99, each at its own index.
SPELLED = (*_SMALL, *(f"{t} {one}".removesuffix(" zero") for t in _TENS for one in _SMALL[:10]))
NUMBERS = {word: number for number, word in enumerate(SPELLED)}
OTHER_ZEROS = dict.fromkeys(("nil", "nill", "nought", "naught"), 0)
# What a recogniser may write for a number. Only its place in a phrase shows that it is one.
MISHEARD = {"won": 1, "to": 2, "too": 2, "free": 3, "tree": 3, "for": 4, "fore": 4, "ate": 8}
# Enough to tell a recogniser that any number may come.
EXAMPLES = (*_SMALL[1:], "zero", *_TENS, "minus one")

_ANY = NUMBERS | OTHER_ZEROS | MISHEARD


def numbers_at(words: Sequence[str], first: int) -> Iterator[tuple[int, int]]:
    """Each number that could begin at `first`, with where it stops."""
    sign = 1
    if first < len(words) and words[first] in _SIGNS:
        sign, first = _SIGNS[words[first]], first + 1
    for stop in range(first + 1, min(first + 2, len(words)) + 1):
        text = " ".join(words[first:stop])
        if text.isdecimal() and len(text) <= _MOST_DIGITS:
            yield sign * int(text), stop
        elif text in _ANY:
            yield sign * _ANY[text], stop
