"""Finding cues and forbidden words, and excusing those that are part of legal talk."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from voicecoach.phonetics import squeeze
from voicecoach.referee.calls import Kind, Meaning, Rule
from voicecoach.referee.tokens import Match, Token, stands_alone
from voicecoach.referee.usage.classes import Class
from voicecoach.referee.word_classes import WordClasses, stems
from voicecoach.referee.wordlists import (
    ANY_ENDING,
    ANY_NUMBER,
    ANY_OF_A_CLASS,
    WordLists,
    phrase_keys,
)

Keys = tuple[str, ...]

_SPOKEN_RULES = (Rule.NUMBER, Rule.ROLE, Rule.DIRECTION)
# As in "the guy who is in goal".
_MOST_WORDS_BEFORE_A_POST = 3
_DRAWN_OUT = re.compile(r"([a-z])\1\1")


class Lexicon:
    """The words that matter at a table that speaks `language`.

    `exempt` holds the words of the names on the card, which are never fouls.
    """

    def __init__(self, lists: WordLists, language: str, exempt: frozenset[str]) -> None:
        def keyed(code: str, section: str) -> dict[Keys, str]:
            phrases = lists.of(code, section, with_stems=code == language)
            return {phrase_keys(phrase): phrase for phrase in phrases}

        self.everyday = frozenset(key for keys in keyed(language, "everyday") for key in keys)
        self.spellings: dict[str, Meaning] = {}
        self._classes = WordClasses(lists, language)
        self._meanings: dict[Keys, Meaning] = {}
        self._alone: set[Keys] = set()
        self._legal: set[Keys] = set()
        self._posts: set[Keys] = set()

        # The table's own language goes last, so that its meaning of a shared spelling stands.
        for code in sorted(lists.phrases, key=lambda code: code == language):
            legal = keyed(code, "legal")
            self._legal.update(k for k in legal if code == language or not self._is_ordinary(k))
            self._alone.update(keyed(code, "alone"))
            for keys, phrase in keyed(code, "post").items():
                self._posts.add(keys)
                self._add(keys, phrase, Meaning(Kind.FOUL, Rule.ROLE))
            for rule in _SPOKEN_RULES:
                for keys, phrase in keyed(code, rule).items():
                    ordinary = code != language and self._is_ordinary(keys)
                    if not ordinary and not exempt.issuperset(keys):
                        self._add(keys, phrase, Meaning(Kind.FOUL, rule))
        # The rulebook's own PASS and SHOOT work at every table.
        for code in ("en", language):
            for kind in (Kind.PASS, Kind.SHOOT):
                for keys, phrase in keyed(code, kind).items():
                    self._add(keys, phrase, Meaning(kind))

        self._legal_openings = _openings(self._legal)
        self._openings = self._legal_openings | _openings(self._meanings.keys())
        words = [*sorted(self._classes.listed), *(key for keys in self._meanings for key in keys)]
        self._by_squeezed = {squeeze(key): key for key in words}
        # Each partial result has most of the last one's words.
        self._looked_up = lru_cache(maxsize=4096)(self._look_up)

    def classes(self, token: Token) -> Class:
        return self._looked_up(token.text, token.key)[0]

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
            is_ambiguous = len(keys) == 1 and self.classes(tokens[first]) & Class.AMBIGUOUS
            may_be_legal = first >= open_from or keys in self._alone or bool(is_ambiguous)
            has_number = any(self.classes(each) & Class.NUMBER for each in tokens[first + 1 : stop])
            waits = may_be_legal and meaning.kind == Kind.FOUL and not has_number
            weight = sum(len(squeeze(token.key)) for token in tokens[first:stop]) + stop - first - 1
            # The small charge makes one phrase outweigh its words taken one by one.
            yield Match(first, stop, meaning, weight - 0.5, may_change=waits)

    def _is_ordinary(self, keys: Keys) -> bool:
        """Whether a foreign phrase is spelled like the table's own words."""
        words = [key for key in keys if key not in ANY_OF_A_CLASS]
        return bool(words) and all(k in self.everyday or k in self._classes.listed for k in words)

    def _person_before(self, tokens: list[Token], first: int) -> int | None:
        """Who it is that stands there: "the man in goal" is a role, and "the ball" is not."""
        for index in reversed(range(max(first - _MOST_WORDS_BEFORE_A_POST, 0), first)):
            classes = self.classes(tokens[index])
            if tokens[index].ends_phrase:
                break
            if classes & (Class.PERSON | Class.YOU):
                return index
            if classes & (Class.OBJECT | Class.REPORTING):
                break
        return None

    def _add(self, keys: Keys, phrase: str, meaning: Meaning) -> None:
        self._meanings[keys] = meaning
        if ANY_NUMBER not in phrase and ANY_ENDING not in phrase:
            self.spellings[phrase] = meaning

    def _phrases(self, tokens: list[Token]) -> Iterator[tuple[int, int, Keys]]:
        """Each way to read a run of tokens that is a listed phrase, or may become one."""
        forms = [self._looked_up(token.text, token.key)[1] for token in tokens]
        for first in range(len(tokens)):
            runs: list[Keys] = [()]
            for stop in range(first + 1, len(tokens) + 1):
                runs = [(*keys, form) for keys in runs for form in forms[stop - 1]]
                yield from ((first, stop, keys) for keys in runs)
                runs = [keys for keys in runs if keys in self._openings]
                if not runs or tokens[stop - 1].ends_phrase:
                    break

    def _look_up(self, text: str, key: str) -> tuple[Class, Keys]:
        """A word's classes, and all that may stand for it in a phrase."""
        key = self._undrawn(key)
        classes = self._classes.of(text, key)
        slots = [slot for slot, each in ANY_OF_A_CLASS.items() if classes & each]
        return classes, (key, *stems(key), *slots)

    def _undrawn(self, key: str) -> str:
        """ "shoot" for "shooooot". It takes three of a letter, or "shot" and "tree" would count."""
        return self._by_squeezed.get(squeeze(key), key) if _DRAWN_OUT.search(key) else key


def _openings(phrases: Iterable[Keys]) -> set[Keys]:
    return {keys[:size] for keys in phrases for size in range(1, len(keys))}
