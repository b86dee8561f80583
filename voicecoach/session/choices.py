"""Choices that setting up any game has, wherever they are made."""

import re
import secrets

from voicecoach.cards.team import clean_name
from voicecoach.phonetics import sounds
from voicecoach.storage.settings import saved, timer_factor

MAX_PEOPLE = 30
WAKE_WORD = "referee"
# Other languages' "and" only in small letters, since a capital is an initial.
_BETWEEN_NAMES = re.compile(
    r"[,;&+\n、，]|(?<!\S)(?:(?i:and)|/)(?!\S)|(?<=\s)(?:und|et|e|y)(?=\s+\w)"
)


def people_named(text: str) -> tuple[str, ...]:
    names = [name for name in _BETWEEN_NAMES.split(text) if name.strip()]
    if len(names) > MAX_PEOPLE:
        raise ValueError(f"give at most {MAX_PEOPLE} names")
    try:
        return tuple(map(clean_name, names))
    except ValueError as error:
        raise ValueError(f"a name {error}") from None


def any_seed(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else seed


def checked_wake_word(text: str) -> str:
    if not text.isalpha() or len(sounds(text)) < 3 or len(text) > 30:
        raise ValueError("it must be one word that is easy to hear, such as umpire")
    return text.lower()


def saved_timers() -> float:
    return timer_factor(saved("timers") or "1")
