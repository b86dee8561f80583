"""The words whose phones are known, most common first. scripts/training/pronounce.py lists them."""

import re
from functools import cache, lru_cache
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from voicecoach.phonetics import sounds

DICTIONARY = Path(__file__).with_name("pronunciations.txt")
# It begins with this many short, common words, which are the game's words' rivals in the search.
COMMON_WORDS = 1500
_NEAR_MISSES = 60


@cache
def dictionary() -> dict[str, list[str]]:
    rows = map(str.split, DICTIONARY.read_text(encoding="utf-8").splitlines())
    return {word: ways for word, *ways in rows}


def words_of(text: str) -> list[str]:
    """Hyphens join one word, because Whisper spells with them: "strike-o"."""
    return re.findall(r"[^\W_]+(?:-[^\W_]+)*", text.lower())


def are_known_words(text: str) -> bool:
    return all(word in dictionary() for word in words_of(text))


@lru_cache(maxsize=1000)
def near_misses(text: str, costly: frozenset[str]) -> list[str]:
    """With its last word changed for each harmless one that sounds nearly the same."""
    *rest, last = text.lower().split()
    known = dictionary()
    own = known.get(last) or [sounds(last)]
    ways = {word: ways[0] for word, ways in known.items() if ways and word not in costly}
    nearest = process.extract(own[0], ways, scorer=Levenshtein.distance, limit=_NEAR_MISSES)
    return [" ".join((*rest, word)) for *_, word in nearest if set(own).isdisjoint(known[word])]


def rarity(word: str) -> int:
    """So that "here" is proposed, and not "hear". The dictionary does not rank the shortest."""
    return _ranks().get(word, len(_ranks())) * (len(word) > 2)


@cache
def _ranks() -> dict[str, int]:
    return {word: rank for rank, word in enumerate(dictionary())}
