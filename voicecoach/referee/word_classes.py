"""Looking up the classes of a word, at a table of one language."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from voicecoach.referee.usage.classes import SECTIONS, Class
from voicecoach.referee.wordlists import ANY_ENDING, WordLists, phrase_keys

_CALLS = ("pass", "shoot", "number", "role", "post", "direction")
# In Latin letters. A longer one makes another word: "herunter", "herunterladen".
_LONGEST_ENDING = 4


class WordClasses:
    """A word that the table's language lacks has its classes from the others, as `FOREIGN`."""

    def __init__(self, lists: WordLists, language: str) -> None:
        others = lists.phrases.keys() - {language}
        self._own = _sorted(lists, [language])
        self.listed = frozenset(self._own)
        self._foreign = dict.fromkeys(_words_of_calls(lists, others), 0) | _sorted(lists, others)
        for key in _words_of_calls(lists, [language]):
            self._foreign.pop(key, None)
        self._is_sorted = bool(lists.of(language, "filler"))

    def of(self, text: str, key: str) -> Class:
        """Its accents decide if they can, as between Italian "è" and "e". Else its longest stem."""
        for spelling in (_as_written(text), key, *stems(key)):
            if spelling in self._own:
                return Class(self._own[spelling])
        foreign = Class(self._foreign.get(key, 0))
        # A language that sorts none of its words can excuse none by its neighbours.
        if not self._is_sorted:
            return Class.FILLER | (foreign & (Class.NUMBER | Class.UNIT))
        return Class.FOREIGN | foreign if key in self._foreign else Class.OTHER


def stems(key: str) -> list[str]:
    return [key[:size] + ANY_ENDING for size in range(len(key), 0, -1)[: _LONGEST_ENDING + 1]]


def _as_written(word: str) -> str:
    """Marked, so that it is never taken for a key."""
    return f"={word.lower()}"


def _words_of_calls(lists: WordLists, languages: Iterable[str]) -> set[str]:
    phrases = (
        each for code, section in product(languages, _CALLS) for each in lists.of(code, section)
    )
    return {key for phrase in phrases for key in phrase_keys(phrase)}


def _sorted(lists: WordLists, languages: Iterable[str]) -> dict[str, int]:
    """As plain bits, which join far faster than flags."""
    found: dict[str, int] = defaultdict(int)
    for language, (section, each) in product(languages, SECTIONS.items()):
        bit = each.value
        for word in lists.of(language, section, with_stems=True):
            if len(keys := phrase_keys(word)) == 1:
                found[keys[0]] |= bit
                found[_as_written(word)] |= bit
    return dict(found)
