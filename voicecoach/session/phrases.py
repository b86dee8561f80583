"""Finding a game's commands in talk: closed phrases, and phrases with slots."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from voicecoach.hearing.words import Vocabulary, Word
from voicecoach.number_words import NUMBER_WORDS, numbers_at
from voicecoach.phonetics import likeness, sounds
from voicecoach.referee.tokens import Token, tokenise

NUMBER = "{number}"
ANYTHING = "{anything}"

_PART = re.compile(r"\{\w+\}|[^{]+")
_MINUS_SIGN = re.compile(r"^[-\N{MINUS SIGN}](?=\d)")
_WAKE_LIKENESS = 0.8
_PART_LIKENESS = 0.72
# With no wake word, only the likeness keeps table talk out.
_UNWOKEN_LIKENESS = 0.8
_SURE_ENOUGH = 0.3
_LONGEST_COMMAND = 24


@dataclass(frozen=True)
class Found:
    """`text` is the phrase with its slots filled. If it `may_go_on`, more words could change it."""

    text: str
    end: float
    may_go_on: bool


@dataclass(frozen=True)
class _Reading:
    parts: tuple[str, ...]
    stop: int
    weight: float = 0.0


class Phrases:
    """A phrase is words and slots, as in "move {coach} to {place}".

    `{number}` takes a whole number, and `{anything}` the rest of the breath. `slots` lists what the
    others take, and `names` are the words that a recogniser would not know. With no `wake_word`,
    a command must be all that is said.
    """

    def __init__(
        self,
        phrases: Iterable[str],
        wake_word: str | None,
        slots: Mapping[str, Iterable[str]] | None = None,
        names: Iterable[str] = (),
        language: str = "en",
    ) -> None:
        self._wake_word = wake_word
        self._least_likeness = _PART_LIKENESS if wake_word else _UNWOKEN_LIKENESS
        self._slots = {f"{{{name}}}": tuple(values) for name, values in (slots or {}).items()}
        self._phrases = [[p.strip() for p in _PART.findall(each) if p.strip()] for each in phrases]
        sentences = [self._examples(parts) for parts in self._phrases]
        self.vocabulary = Vocabulary(
            language=language,
            names=tuple(names),
            accents=(language,),
            cues=(),
            watched=(),
            idioms=(),
            everyday=(),
            commands=tuple(sentence for each in sentences for sentence in each),
            example=" ".join(f"{each[0].capitalize()}." for each in sentences[1:8]),
        )

    def without_wake_word(self, line: str) -> str:
        wake_word = re.escape(self._wake_word or "")
        return re.sub(rf"(?i)^{wake_word}[\s,:]+(?=\S)", "", line) if wake_word else line

    def find(self, words: Sequence[Word]) -> Iterator[Found]:
        tokens = tokenise(replace(w, text=_MINUS_SIGN.sub("minus ", w.text)) for w in words)
        wakes = [index for index, token in enumerate(tokens) if self._is_wake_word(token)]
        bounds = zip([wake + 1 for wake in wakes], [*wakes[1:], len(tokens)], strict=False)
        for first, stop in bounds if self._wake_word else [(0, len(tokens))]:
            if found := self._best(tokens[first:stop][:_LONGEST_COMMAND], stop == len(tokens)):
                yield found

    def begun(self, words: Sequence[Word], has_paused: bool) -> list[Word]:
        """The last words, if they could be the start of a command."""
        for index in reversed(range(len(words))[-1 if has_paused else -_LONGEST_COMMAND :]):
            if any(map(self._is_wake_word, tokenise([words[index]]))):
                return list(words[index:])
        return []

    def _is_wake_word(self, token: Token) -> bool:
        wake_word = self._wake_word
        return bool(wake_word and likeness(sounds(token.text), sounds(wake_word)) >= _WAKE_LIKENESS)

    def _best(self, tokens: list[Token], is_last: bool) -> Found | None:
        readings = [
            (reading, parts)
            for parts in self._phrases
            for reading in self._readings(parts, tokens)
            if self._wake_word or reading.stop == len(tokens)
        ]
        if not readings:
            return None
        best, parts = max(readings, key=lambda pair: pair[0].weight)
        if fmean(token.word.confidence for token in tokens[: best.stop]) < _SURE_ENOUGH:
            return None
        wording = " ".join(parts)
        is_open = parts[-1].startswith("{") or any(
            " ".join(other).startswith(f"{wording} ") for other in self._phrases
        )
        # Recognisers tack a word on, so one more does not show that the command is over.
        may_go_on = is_open and is_last and best.stop >= len(tokens) - 1
        return Found(" ".join(best.parts), tokens[best.stop - 1].word.end, may_go_on)

    def _readings(self, parts: list[str], tokens: list[Token]) -> Iterable[_Reading]:
        readings = {0: _Reading((), 0)}
        for part in parts:
            longer = (
                _Reading((*so_far.parts, text), stop, so_far.weight + weight)
                for so_far in readings.values()
                for text, stop, weight in self._fits(part, tokens, so_far.stop)
            )
            # Only the heaviest way to each word is worth going on with.
            readings = {each.stop: each for each in sorted(longer, key=lambda each: each.weight)}
        return readings.values()

    def _fits(self, part: str, tokens: list[Token], first: int) -> Iterator[tuple[str, int, float]]:
        """Each way to read `part` from `first`: its text, where it stops, and its weight."""
        if part == NUMBER:
            for number, stop in numbers_at([token.key for token in tokens], first):
                yield str(number), stop, 3 * (stop - first)
        elif part == ANYTHING:
            if tokens[first:]:
                yield " ".join(token.text for token in tokens[first:]), len(tokens), 0
        else:
            for text in self._slots[part] if part.startswith("{") else [part]:
                said = sounds(text)
                for stop in range(first + 1, min(first + len(text.split()) + 2, len(tokens)) + 1):
                    heard = sounds(" ".join(token.text for token in tokens[first:stop]))
                    # Something said before it, such as "not", may reverse it.
                    starts_late = len(heard) > len(said) + 1 and heard.endswith(said)
                    if (alike := likeness(heard, said)) >= self._least_likeness and not starts_late:
                        yield text, stop, (2 * alike - 1) * len(said)

    def _examples(self, parts: list[str]) -> list[str]:
        """Enough sentences for each slot to take each of its values."""
        slots = {NUMBER: NUMBER_WORDS, ANYTHING: ("",), **self._slots}
        choices = [slots.get(part, (part,)) or ("",) for part in parts]
        return [
            " ".join([self._wake_word or "", *(each[turn % len(each)] for each in choices)]).strip()
            for turn in range(max(map(len, choices)))
        ]
