"""Telling a list's title from its first name."""

import re
from collections.abc import Collection, Sequence
from functools import cache

from voicecoach.cards.files.labels import NAME, NATION, label
from voicecoach.phonetics import fold

_LANGUAGES = ("en", "de", "es", "fr", "it", "nl", "pt", "ru")
_FOOTBALL_NATIONS = "england scotland wales northernireland holland usa uk korea ivorycoast turkey"
_ALSO_PEOPLE = ("chad", "georgia", "india", "israel", "jordan")
_OF_A_TEAM = re.compile(
    r"^(?:the|my|our|los|les) |\b(?:a?fc|cf|club|united|utd|city|rovers|wanderers|athletic|"
    r"(?:all.?)?stars|squad|roster|line.?up|list|card|cup|family|xi|(?:19|20)\d\d)\b",
    re.IGNORECASE,
)


def is_title(text: str, titles: Collection[str], is_spare: bool) -> bool:
    """Beyond doubt. `is_spare` if there are seven names without it."""
    key = _key(text)
    is_a_heading = label(text) == NAME or (label(text) == NATION and is_spare)
    is_a_spare_country = is_spare and key in _countries() and key not in _ALSO_PEOPLE
    return text.endswith(":") or key in titles or is_a_heading or is_a_spare_country


def may_be_a_title(first: str, rest: Sequence[str]) -> bool:
    """By what it says, or by being written as none of the names under it is."""
    habits = (str.isupper, _OF_A_TEAM.search)
    is_one_plural = " " not in first and first.endswith("s")
    return (
        any(label(word) in (NAME, NATION) for word in first.split())
        or any(habit(first) and not any(map(habit, rest)) for habit in habits)
        or (is_one_plural and all(" " in name for name in rest))
        or _key(first) in _countries()
    )


def _key(text: str) -> str:
    return fold("".join(word for word in re.findall(r"[^\W_]+", text) if not label(word)))


@cache
def _countries() -> frozenset[str]:
    from babel import Locale

    names = (name for language in _LANGUAGES for name in Locale(language).territories.values())
    return frozenset((*map(fold, names), *_FOOTBALL_NATIONS.split()))
