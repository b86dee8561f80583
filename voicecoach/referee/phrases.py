"""The phrase that a foul was said in. A table that allows "back of the net" still bans "back"."""

import re
from itertools import pairwise

from voicecoach.hearing.words import Word
from voicecoach.referee.calls import Call, Kind
from voicecoach.referee.referee import Referee
from voicecoach.referee.tokens import Token, keys_of, tokenise
from voicecoach.referee.wordlists import MAX_PHRASE_WORDS

_CLIPPED = re.compile(r" (s|t|re|ll|ve)\b")


def phrase_of(foul: Call, talk: str, referee: Referee) -> str:
    """Its clause of `talk`, as far as any name or cue. With none, it is only its own words."""
    tokens = tokenise([Word(talk)])
    ends = [index + 1 for index, token in enumerate(tokens) if token.ends_phrase]
    for first, stop in pairwise([0, *ends, len(tokens)]):
        clause = tokens[first:stop]
        if _find(keys_of(foul.text), _keys(clause)) is None:
            continue
        calls = referee.judge(_text(clause))
        if any(map(foul.means_the_same_as, calls)):
            others = [call for call in calls if call.kind != Kind.FOUL]
            return _text(_around(foul, clause, others))
    return foul.text


def is_within(allowed: str, phrase: str, text: str) -> bool:
    """Whether the forbidden `text`, said in `phrase`, was part of the `allowed` words."""
    words = keys_of(allowed)
    return None not in (_find(keys_of(text), words), _find(words, keys_of(phrase)))


def _around(foul: Call, clause: list[Token], others: list[Call]) -> list[Token]:
    own = keys_of(foul.text)
    start = _find(own, _keys(clause)) or 0
    # A word list takes no longer phrase.
    reach = max(MAX_PHRASE_WORDS - len(own), 0) // 2
    first, stop = max(start - reach, 0), start + len(own) + reach
    for keys in (keys_of(other.text) for other in others):
        at = _find(keys, _keys(clause)) or 0
        first, stop = (max(first, at + len(keys)), stop) if at < start else (first, min(stop, at))
    return clause[min(first, start) : max(stop, start + len(own))]


def _find(part: tuple[str, ...], whole: tuple[str, ...]) -> int | None:
    return next((at for at in range(len(whole)) if whole[at : at + len(part)] == part), None)


def _keys(tokens: list[Token]) -> tuple[str, ...]:
    return tuple(token.key for token in tokens)


def _text(tokens: list[Token]) -> str:
    """Tokens part a word at its apostrophe."""
    spaced = " ".join(token.text for token in tokens)
    return _CLIPPED.sub(r"'\1", spaced)
