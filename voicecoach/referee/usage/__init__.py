"""What a word is doing in its clause: steering or ordering, or only being talked about.

A foul picks a token or steers one, and a cue is an order given now. Coaching has few words, and
each language lists them by class. The rest are `OTHER`, and show that the talk is of other things.
"""

from collections.abc import Sequence

from voicecoach.referee.calls import Kind, Rule
from voicecoach.referee.tokens import Match, Token
from voicecoach.referee.usage.classes import OFF_TOPIC, PADDING, Class
from voicecoach.referee.usage.context import Context, Span, context_of
from voicecoach.referee.usage.cues import orders
from voicecoach.referee.usage.fouls import names_a_role, picks, steers

# A word that was heard less surely than this excuses nothing.
_CLEAR = 0.3

_BY_NAME = (Rule.REAL_NAME, Rule.WRONG_SIDE)
_BY_RULE = {Rule.NUMBER: picks, Rule.ROLE: names_a_role, Rule.DIRECTION: steers}


class Usage:
    """`classes` has those of each token, and `matches` are the calls that the words could be."""

    def __init__(self, tokens: list[Token], classes: Sequence[Class], matches: list[Match]):
        self._tokens = tokens
        self._classes = [
            each if token.word.confidence >= _CLEAR else Class.FILLER
            for token, each in zip(tokens, classes, strict=True)
        ]
        for match in (each for each in matches if each.meaning.rule not in _BY_NAME):
            part = Class.FOUL if match.meaning.kind == Kind.FOUL else Class.CALL
            for index in range(match.first, match.stop):
                self._classes[index] = classes[index] & ~OFF_TOPIC | part

    def counts(self, match: Match) -> bool:
        kind, rule = match.meaning.kind, match.meaning.rule
        if kind not in (Kind.FOUL, Kind.PASS, Kind.SHOOT):
            return True
        said = context_of(match, self._tokens, self._classes)
        if said.sentence.has(Class.REFEREE):
            return False
        # A transcript has the clause's words and commas better, and is judged in its turn.
        if self._tokens[match.first].word.transcript:
            return True
        if _is_mentioned(said):
            return False
        if rule is None:
            return orders(said, kind)
        if rule in _BY_NAME:
            return self._is_capitalised(match.first) or _addresses(said.clause)
        return _BY_RULE[rule](said)

    def _is_capitalised(self, index: int) -> bool:
        """And not merely for opening a sentence."""
        is_inside = index > 0 and not self._tokens[index - 1].ends_sentence
        return is_inside and self._tokens[index].text.istitle()


def _is_mentioned(said: Context) -> bool:
    """As in "I never said left", "he said, left" or "left, is that allowed?"."""
    span = said.sentence if said.sentence.asks else said.clause
    is_denied = Class.NEGATION in said.clause.before.nearest
    return (
        (said.sentence if is_denied else span).before.has(Class.QUOTING)
        or span.after.until(Class.NO_ORDER).has(Class.QUOTING)
        or Class.QUOTING in said.sentence.before.beyond(Class.FOUL).nearest
        or (said.breath.has(Class.QUOTING) and said.breath.has(Class.REFEREE))
        or _is_queried(said)
    )


def _is_queried(said: Context) -> bool:
    """As in "left? Me?" or "yours, right?", and not "hello, goalie?"."""
    has_other_senses = said.own & (Class.AMBIGUOUS | Class.NUMBER)
    is_in_talk = said.breath.after or (has_other_senses and said.breath.before)
    return said.clause.asks and said.clause.is_bare and bool(is_in_talk)


def _addresses(clause: Span) -> bool:
    """As in "come on Hope", and not "I hope so"."""
    is_led = clause.before.nearest & (PADDING | Class.FOUL | Class.PREPOSITION)
    return bool(is_led and clause.after.nearest & (PADDING | Class.FOUL | Class.MOVING))
