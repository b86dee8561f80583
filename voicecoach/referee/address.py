"""Whether some talk is said to the referee, and not just about it."""

from collections.abc import Sequence

from voicecoach.hearing.words import Word
from voicecoach.phonetics import likeness, sounds
from voicecoach.referee.tokens import Token, tokenise

_WAKE_LIKENESS = 0.8
_SURE_ENOUGH = 0.3
_HAILS = ("hey", "oi", "oh", "ok", "okay", "so", "and", "but", "no", "please", "mister", "mr")
_DETERMINERS = ("the", "a", "this", "that", "our", "your", "my", "what", "some")


def is_wake_word(token: Token, wake_word: str) -> bool:
    return likeness(sounds(token.text), sounds(wake_word)) >= _WAKE_LIKENESS


def addressed(words: Sequence[Word], wake_word: str, first_clause: bool = False) -> str | None:
    """What was said to the referee, which may be nothing. None if it was not spoken to.

    The wake word opens a phrase, as in "hey referee, stop", or ends one: "why, referee?"
    """
    tokens = tokenise(words)
    for index, token in enumerate(tokens):
        if token.word.confidence < _SURE_ENOUGH or not is_wake_word(token, wake_word):
            continue
        before = tokens[index - 1] if index else None
        is_last = before and token is tokens[-1] and before.key not in _DETERMINERS
        if not before or before.ends_phrase or before.key in _HAILS or is_last:
            rest = [each for each in tokens[index + 1 :] if not is_wake_word(each, wake_word)]
            ends = (n + 1 for n, each in enumerate(rest) if first_clause and each.ends_phrase)
            rest = rest[: next(ends, None)]
            return " ".join(each.text for each in rest or _last_sentence(tokens[:index]))
    return None


def _last_sentence(tokens: list[Token]) -> list[Token]:
    ends = (index + 1 for index, token in enumerate(tokens) if token.ends_sentence)
    return tokens[max(ends, default=0) :]
