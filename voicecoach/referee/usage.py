"""What a word is doing in its clause: steering or ordering, or only being talked about.

A foul picks a token or steers one, and a cue is an order given now. The words that can stand
next to those are few, and each language lists them. Next to any other word, it is only talk.
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from itertools import takewhile

from voicecoach.referee.calls import Kind, Rule
from voicecoach.referee.tokens import Match, Token

# A word that was heard less surely than this excuses nothing.
_CLEAR = 0.3


class Class(StrEnum):
    """The sections of a word list that sort words by their use. See docs/words.md."""

    MOVING = auto()
    AMOUNT = auto()
    FILLER = auto()
    OBJECT = auto()
    NEGATION = auto()
    NO_ORDER = auto()
    QUOTING = auto()
    REFEREE = auto()
    AMBIGUOUS = auto()
    OPENER = auto()
    PERSON = auto()
    NUMBER = auto()


Classes = frozenset[Class]

_BY_NAME = (Rule.REAL_NAME, Rule.WRONG_SIDE)
_STEERING = {Class.MOVING, Class.AMOUNT, Class.FILLER, Class.NUMBER}


class Usage:
    """`classes` has those of each token, and `matches` are the calls that the words could be."""

    def __init__(self, tokens: list[Token], classes: Sequence[Classes], matches: list[Match]):
        self._tokens, self._classes = tokens, list(classes)
        for index, token in enumerate(tokens):
            if token.word.confidence < _CLEAR:
                self._classes[index] = frozenset({Class.FILLER})
        # Another call is as good a neighbour as a filler: "Abracacao left", "up left pass".
        for match in (each for each in matches if each.meaning.rule not in _BY_NAME):
            for index in range(match.first, match.stop):
                own = self._classes[index] | classes[index]
                self._classes[index] = own if Class.NUMBER in own else own | {Class.FILLER}

    def counts(self, match: Match) -> bool:
        kind, rule = match.meaning.kind, match.meaning.rule
        if kind not in (Kind.FOUL, Kind.PASS, Kind.SHOOT):
            return True
        before, after = self._before(match.first), self._after(match.stop)
        # A transcript has the clause's words and commas better, and is judged in its turn.
        if self._tokens[match.first].word.transcript:
            before, after = [], []
        is_quoted = any(Class.QUOTING in each for each in (*before, *after))
        if is_quoted or self._is_to_the_referee(match):
            return False
        if kind != Kind.FOUL:
            return _is_an_order(before, after)
        own = self._classes[match.first] if match.stop == match.first + 1 else frozenset()
        if rule in _BY_NAME:
            return self._is_capitalised(match.first) or _picks(before, after, {Class.FILLER})
        if Class.NUMBER in own:
            is_counting = self._is_counting(match.first, before, after)
            return _picks(before, after, {Class.FILLER, Class.OBJECT}) and not is_counting
        if Class.OPENER in own and not (before or after) and self._opens_other_talk(match.first):
            return False
        if Class.AMBIGUOUS in own:
            return _steers(before, after)
        # Not "she plays striker".
        return rule != Rule.ROLE or not before or bool(before[0])

    def _before(self, first: int) -> list[Classes]:
        """The rest of its clause, nearest first."""
        places = takewhile(lambda n: not self._tokens[n].ends_phrase, reversed(range(first)))
        return [self._classes[n] for n in places if self._tokens[n].key != self._tokens[first].key]

    def _after(self, stop: int) -> list[Classes]:
        tokens = self._tokens
        places = takewhile(lambda n: not tokens[n - 1].ends_phrase, range(stop, len(tokens)))
        return [self._classes[n] for n in places if tokens[n].key != tokens[stop - 1].key]

    def _is_to_the_referee(self, match: Match) -> bool:
        places = reversed(range(match.first))
        sentence = takewhile(lambda n: not self._tokens[n].ends_sentence, places)
        return any(Class.REFEREE in self._classes[n] for n in sentence)

    def _is_capitalised(self, index: int) -> bool:
        """And not merely for opening a sentence."""
        is_inside = index > 0 and not self._tokens[index - 1].ends_sentence
        return is_inside and self._tokens[index].text.istitle()

    def _is_counting(self, index: int, before: list[Classes], after: list[Classes]) -> bool:
        """As in "one, two, three", "three to one" or "one, one more", but not "not five, six"."""
        tokens, key = self._tokens, self._tokens[index].key
        if any(Class.NEGATION in each for each in self._classes[max(index - 2, 0) : index]):
            return False
        beside = [n for n in (index - 1, index + 1) if 0 <= n < len(tokens)]
        beside = [n for n in beside if not tokens[min(n, index)].ends_sentence]
        return any(Class.NUMBER in each for each in (*before[:2], *after[:2])) or any(
            Class.NUMBER in self._classes[n]
            and (tokens[n].key != key or (n > index and Class.AMOUNT in self._next(n)))
            for n in beside
        )

    def _opens_other_talk(self, index: int) -> bool:
        """As in "right, listen", and not "right, right" or "no, right"."""
        tokens = self._tokens
        opens = index == 0 or tokens[index - 1].ends_sentence
        goes_on = index + 1 < len(tokens) and not tokens[index].ends_sentence
        return opens and goes_on and tokens[index + 1].key != tokens[index].key

    def _next(self, index: int) -> Classes:
        return next(iter(self._after(index + 1)), frozenset())


def _is_led(before: list[Classes]) -> bool:
    """By nothing, or by a word of steering: not "photo shoot"."""
    return not before or not before[0].isdisjoint({*_STEERING, Class.OBJECT})


def _is_an_order(before: list[Classes], after: list[Classes]) -> bool:
    """As in "now pass it", and not "don't shoot", "ready to shoot" or "pass the crisps"."""
    is_negated = any(Class.NEGATION in each for each in (*before[:3], *after[:1]))
    if is_negated or (before and Class.NO_ORDER in before[0]) or (after and not _is_led(before)):
        return False
    follower = next((each for each in after if Class.OBJECT not in each), {Class.FILLER})
    return not follower.isdisjoint({Class.FILLER, Class.MOVING})


def _picks(before: list[Classes], after: list[Classes], may_lead: set[Class]) -> bool:
    """As in "not you, four" or "four come here", and not "move two" or "two coffees"."""
    is_led = not before or (Class.AMOUNT not in before[0] and bool(before[0] & may_lead))
    is_followed = not after or (
        Class.AMOUNT not in after[0] and bool(after[0] & {Class.FILLER, Class.MOVING})
    )
    return is_led and is_followed


def _steers(before: list[Classes], after: list[Classes]) -> bool:
    """As in "move it up" or "a bit left", and not "look up" or "left it there"."""
    for each in before:
        if Class.MOVING in each:
            return True
        if each.isdisjoint({*_STEERING, Class.OBJECT}):
            return False
    return not after or not after[0].isdisjoint(_STEERING)
