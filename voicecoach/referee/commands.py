"""Finding commands to the referee: a wake word, then one of a closed set of phrases."""

from collections.abc import Iterable, Iterator

from voicecoach.phonetics import likeness, sounds
from voicecoach.referee.calls import Kind, Meaning
from voicecoach.referee.tokens import Match, Token

_WAKE_LIKENESS = 0.8
_COMMAND_LIKENESS = 0.72
# "Foul against" must not be finished for the speaker, so its last word is checked by itself.
_ENDING_LIKENESS = 0.55
_EXTRA_TOKENS = 2
# A command outweighs any other reading of its words: "roll four" is no foul.
_WEIGHT = 100


class Commands:
    def __init__(self, wake_word: str, phrases: Iterable[str]) -> None:
        self._wake_word = sounds(wake_word)
        self._phrases = list(phrases)
        self._longest = _EXTRA_TOKENS + max(len(phrase.split()) for phrase in self._phrases)
        self.sentences = tuple(f"{wake_word} {phrase}" for phrase in self._phrases)

    def is_wake_word(self, token: Token) -> bool:
        return likeness(sounds(token.text), self._wake_word) >= _WAKE_LIKENESS

    def matches(self, tokens: list[Token]) -> Iterator[Match]:
        for first, token in enumerate(tokens):
            if self.is_wake_word(token):
                for stop in range(first + 2, min(first + 1 + self._longest, len(tokens)) + 1):
                    yield from self._matches_of(tokens, first, stop)

    def _matches_of(self, tokens: list[Token], first: int, stop: int) -> Iterator[Match]:
        heard = sounds(" ".join(token.text for token in tokens[first + 1 : stop]))
        for phrase in self._phrases:
            said, ending = sounds(phrase), sounds(phrase.split()[-1])
            # Recognisers round a word off: "wronged", "corrector".
            trimmed = heard[: len(said)] if len(heard) <= len(said) + 2 else heard
            alike = max(likeness(heard, said), likeness(trimmed, said) - 0.1)
            ends_alike = any(
                likeness(x[-len(ending) :], ending) >= _ENDING_LIKENESS for x in (heard, trimmed)
            )
            # Something said before the command, such as "not", may reverse it.
            starts_late = len(heard) > len(said) + 1 and heard.endswith(said)
            if alike >= _COMMAND_LIKENESS and ends_alike and not starts_late:
                weight = _WEIGHT + (2 * alike - 1) * len(said)
                yield Match(first, stop, Meaning(Kind.COMMAND, command=phrase), weight, alike)
