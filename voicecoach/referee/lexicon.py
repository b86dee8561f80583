"""Finding cues and forbidden words, and excusing those that are part of legal talk."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from voicecoach.phonetics import squeeze
from voicecoach.referee.calls import Kind, Meaning, Rule
from voicecoach.referee.tokens import Match, Token, keys_of, stands_alone
from voicecoach.referee.usage import Class, Classes
from voicecoach.referee.wordlists import ANY_NUMBER, MAX_PHRASE_WORDS, WordLists, phrase_keys

Keys = tuple[str, ...]

_SPOKEN_RULES = (Rule.NUMBER, Rule.ROLE, Rule.DIRECTION)
_FOR_FOREIGN_FOULS = (
    Class.NUMBER,
    Class.AMBIGUOUS,
    Class.MOVING,
    Class.FILLER,
    Class.OBJECT,
    Class.PERSON,
)
# As in "the guy who is in goal".
_MOST_WORDS_BEFORE_A_POST = 3
_DRAWN_OUT = re.compile(r"([a-z])\1\1")


class Lexicon:
    """The words that matter at a table that speaks `language`.

    `exempt` holds the words of the names on the card, which are never fouls.
    """

    def __init__(self, lists: WordLists, language: str, exempt: frozenset[str]) -> None:
        def keyed(code: str, section: str) -> dict[Keys, str]:
            return {phrase_keys(phrase): phrase for phrase in lists.of(code, section)}

        self.everyday = frozenset(key for keys in keyed(language, "everyday") for key in keys)
        self.spellings: dict[str, Meaning] = {}
        self._meanings: dict[Keys, Meaning] = {}
        self._alone: set[Keys] = set()
        self._legal: set[Keys] = set()
        self._posts: set[Keys] = set()
        self._numbers: set[str] = set()

        # The table's own language goes last, so that its meaning of a shared spelling stands.
        for code in sorted(lists.phrases, key=lambda code: code == language):
            self._legal.update(keyed(code, "legal"))
            self._alone.update(keyed(code, "alone"))
            self._numbers.update(keys[0] for keys in keyed(code, Rule.NUMBER) if len(keys) == 1)
            for keys, phrase in keyed(code, "post").items():
                self._posts.add(keys)
                self._add(keys, phrase, Meaning(Kind.FOUL, Rule.ROLE))
            for rule in _SPOKEN_RULES:
                for keys, phrase in keyed(code, rule).items():
                    ordinary = code != language and len(keys) == 1 and keys[0] in self.everyday
                    if not ordinary and not exempt.issuperset(keys):
                        self._add(keys, phrase, Meaning(Kind.FOUL, rule))
        # The rulebook's own PASS and SHOOT work at every table.
        for code in ("en", language):
            for kind in (Kind.PASS, Kind.SHOOT):
                for keys, phrase in keyed(code, kind).items():
                    self._add(keys, phrase, Meaning(kind))

        self._classes = _classes(lists, language)
        self._has_classes = bool(lists.of(language, Class.FILLER))
        self._legal_openings = {keys[:size] for keys in self._legal for size in range(1, len(keys))}
        self._by_squeezed = {squeeze(key): key for keys in self._meanings for key in keys}

    def classes(self, token: Token) -> Classes:
        # A language that sorts none of its words can excuse none by its neighbours.
        unlisted = frozenset(() if self._has_classes else {Class.FILLER})
        return self._classes.get(self._undrawn(token.key), unlisted)

    def matches(self, tokens: list[Token]) -> Iterator[Match]:
        """Each listed phrase in `tokens` that no legal phrase covers."""
        phrases = list(self._phrases(tokens))
        # By token: how far legal talk that starts at or before it reaches.
        legal_until = [0] * len(tokens)
        open_from = len(tokens)
        for first, stop, keys in phrases:
            if keys in self._legal:
                for index in range(first, stop):
                    legal_until[index] = max(legal_until[index], stop)
            if stop == len(tokens) and keys in self._legal_openings:
                open_from = min(open_from, first)

        for first, stop, keys in phrases:
            meaning = self._meanings.get(keys)
            if meaning is None or legal_until[first] >= stop:
                continue
            if keys in self._alone and not stands_alone(tokens, first, stop):
                continue
            # One that has a transcript is judged by that, in its turn.
            if keys in self._posts and not tokens[first].word.transcript:
                if (person := self._person_before(tokens, first)) is not None:
                    yield Match(person, stop, meaning, weight=stop - person)
                continue
            # Only a lone word waits: "number four" is a foul whatever follows.
            is_ambiguous = len(keys) == 1 and Class.AMBIGUOUS in self.classes(tokens[first])
            may_be_legal = first >= open_from or keys in self._alone or is_ambiguous
            has_number = ANY_NUMBER in keys or not self._numbers.isdisjoint(keys[1:])
            waits = may_be_legal and meaning.kind == Kind.FOUL and not has_number
            weight = sum(len(squeeze(token.key)) for token in tokens[first:stop]) + stop - first - 1
            # The small charge makes one phrase outweigh its words taken one by one.
            yield Match(first, stop, meaning, weight - 0.5, may_change=waits)

    def _person_before(self, tokens: list[Token], first: int) -> int | None:
        """Who it is that stands there: "the man in goal" is a role, and "the ball" is not."""
        for index in reversed(range(max(first - _MOST_WORDS_BEFORE_A_POST, 0), first)):
            classes = self.classes(tokens[index])
            if tokens[index].ends_phrase:
                break
            if Class.PERSON in classes:
                return index
            if Class.OBJECT in classes:
                break
        return None

    def _add(self, keys: Keys, phrase: str, meaning: Meaning) -> None:
        self._meanings[keys] = meaning
        if ANY_NUMBER not in keys:
            self.spellings[phrase] = meaning

    def _phrases(self, tokens: list[Token]) -> Iterator[tuple[int, int, Keys]]:
        """Every short run of tokens within a phrase, as spelled and with its numbers masked."""
        spelled = [self._undrawn(token.key) for token in tokens]
        masked = [ANY_NUMBER if key in self._numbers else key for key in spelled]
        for first in range(len(tokens)):
            for stop in range(first + 1, min(first + MAX_PHRASE_WORDS, len(tokens)) + 1):
                yield first, stop, tuple(spelled[first:stop])
                if masked[first:stop] != spelled[first:stop]:
                    yield first, stop, tuple(masked[first:stop])
                if tokens[stop - 1].ends_phrase:
                    break

    def _undrawn(self, key: str) -> str:
        """ "shoot" for "shooooot". It takes three of a letter, or "shot" and "tree" would count."""
        return self._by_squeezed.get(squeeze(key), key) if _DRAWN_OUT.search(key) else key


def _classes(lists: WordLists, language: str) -> dict[str, Classes]:
    """The table's own words. Foreign ones are sorted only so far as their fouls need."""
    found: dict[str, set[Class]] = defaultdict(set)
    own = {
        key for each in lists.phrases.get(language, {}).values() for key in keys_of(" ".join(each))
    }
    for code, each in product(lists.phrases, Class):
        words = (keys[0] for keys in map(phrase_keys, lists.of(code, each)) if len(keys) == 1)
        for word in words:
            if code == language or (word not in own and each in _FOR_FOREIGN_FOULS):
                found[word].add(each)
    return {word: frozenset(classes) for word, classes in found.items()}
