"""Finding a game's commands in talk: closed phrases, and phrases with slots."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from voicecoach.hearing.words import Vocabulary, Word
from voicecoach.number_words import EXAMPLES, numbers_at
from voicecoach.phonetics import likeness, sounds
from voicecoach.referee.address import is_wake_word
from voicecoach.referee.calls import Kind, Meaning
from voicecoach.referee.tokens import Match, Token, tokenise

NUMBER = "{number}"
ANYTHING = "{anything}"

_MINUS_SIGN = re.compile(r"^[-\N{MINUS SIGN}](?=\d)")
_PART_LIKENESS = 0.72
# With no wake word, only the likeness keeps table talk out.
_UNWOKEN_LIKENESS = 0.8
# "Foul against" must not be finished for the speaker, so the last word is checked by itself.
_ENDING_LIKENESS = 0.55
_EXTRA_TOKENS = 2
# A command outweighs any other reading of a coach's words: "roll four" is no foul.
_WEIGHT = 100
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
    likeness: float = 1.0


class Commands:
    """A phrase is words and slots, as in "move {coach} to {place}".

    `{number}` takes a whole number, and `{anything}` the rest of the breath. `slots` lists what the
    others take, and `names` are the words that a recogniser would not know. With no `wake_word`,
    a command must be all that is said.
    """

    def __init__(
        self,
        wake_word: str | None,
        phrases: Iterable[str],
        slots: Mapping[str, Iterable[str]] | None = None,
        names: Iterable[str] = (),
        language: str = "en",
    ) -> None:
        self._wake_word = wake_word
        self._least_likeness = _PART_LIKENESS if wake_word else _UNWOKEN_LIKENESS
        self._slots = {f"{{{name}}}": tuple(values) for name, values in (slots or {}).items()}
        self._open = {NUMBER, ANYTHING, *self._slots}
        slot = re.compile(f"({'|'.join(map(re.escape, self._open))})")
        self._phrases = [[p.strip() for p in slot.split(each) if p.strip()] for each in phrases]
        sentences = [self._examples(parts) for parts in self._phrases]
        self.sentences = tuple(sentence for each in sentences for sentence in each)
        self.vocabulary = Vocabulary(
            language=language,
            names=tuple(names),
            accents=(language,),
            cues=(),
            watched=(),
            idioms=(),
            everyday=(),
            commands=self.sentences,
            example=" ".join(f"{each[0].capitalize()}." for each in sentences[1:8]),
        )

    def without_wake_word(self, line: str) -> str:
        wake_word = re.escape(self._wake_word or "")
        return re.sub(rf"(?i)^{wake_word}[\s,:]+(?=\S)", "", line) if wake_word else line

    def matches(self, tokens: list[Token]) -> Iterator[Match]:
        """Every reading that follows a wake word, to be weighed against a coach's calls."""
        for wake in (index for index, token in enumerate(tokens) if self.is_wake_word(token)):
            after = tokens[wake + 1 :][:_LONGEST_COMMAND]
            for parts in self._phrases:
                for each in self._readings(parts, after):
                    meaning = Meaning(Kind.COMMAND, command=" ".join(each.parts))
                    stop = wake + 1 + each.stop
                    weight = _WEIGHT + each.weight
                    yield Match(wake, stop, meaning, weight, each.likeness, self._may_go_on(parts))

    def find(self, words: Sequence[Word]) -> Iterator[Found]:
        """The best reading after each wake word."""
        tokens = tokenise(replace(w, text=_MINUS_SIGN.sub("minus ", w.text)) for w in words)
        wakes = [index for index, token in enumerate(tokens) if self.is_wake_word(token)]
        bounds = zip([wake + 1 for wake in wakes], [*wakes[1:], len(tokens)], strict=False)
        for first, stop in bounds if self._wake_word else [(0, len(tokens))]:
            if found := self._best(tokens[first:stop][:_LONGEST_COMMAND], stop == len(tokens)):
                yield found

    def begun(self, words: Sequence[Word], has_paused: bool) -> list[Word]:
        """The last words, if they could be the start of a command."""
        for index in reversed(range(len(words))[-1 if has_paused else -_LONGEST_COMMAND :]):
            if any(map(self.is_wake_word, tokenise([words[index]]))):
                return list(words[index:])
        return []

    def is_wake_word(self, token: Token) -> bool:
        return bool(self._wake_word and is_wake_word(token, self._wake_word))

    def _may_go_on(self, parts: list[str]) -> bool:
        """As "overrule" may, to "overrule red"."""
        wording = " ".join(parts)
        longer = (" ".join(other).startswith(f"{wording} ") for other in self._phrases)
        return parts[-1] in self._open or any(longer)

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
        # Recognisers tack a word on, so one more does not show that the command is over.
        may_go_on = self._may_go_on(parts) and is_last and best.stop >= len(tokens) - 1
        return Found(" ".join(best.parts), tokens[best.stop - 1].word.end, may_go_on)

    def _readings(self, parts: list[str], tokens: list[Token]) -> Iterable[_Reading]:
        readings = {0: _Reading((), 0)}
        for part in parts:
            longer = (
                _Reading(
                    (*so_far.parts, *fit.parts),
                    fit.stop,
                    so_far.weight + fit.weight,
                    min(so_far.likeness, fit.likeness),
                )
                for so_far in readings.values()
                for fit in self._fits(part, tokens, so_far.stop)
            )
            # Only the heaviest way to each word is worth going on with.
            readings = {each.stop: each for each in sorted(longer, key=lambda each: each.weight)}
        return readings.values()

    def _fits(self, part: str, tokens: list[Token], first: int) -> Iterator[_Reading]:
        """Each way to read one part of a phrase, from the token `first`."""
        if part == NUMBER:
            for number, stop in numbers_at([token.key for token in tokens], first):
                yield _Reading((str(number),), stop, 3 * (stop - first))
        elif part == ANYTHING:
            if tokens[first:]:
                yield _Reading((" ".join(token.text for token in tokens[first:]),), len(tokens))
        else:
            for text in self._slots.get(part, [part]):
                last = min(first + len(text.split()) + _EXTRA_TOKENS, len(tokens))
                for stop in range(first + 1, last + 1):
                    heard = sounds(" ".join(token.text for token in tokens[first:stop]))
                    if (alike := self._likeness(heard, text)) >= self._least_likeness:
                        yield _Reading((text,), stop, (2 * alike - 1) * len(sounds(text)), alike)

    def _likeness(self, heard: str, text: str) -> float:
        """How like the sounds that were `heard` are to some of a phrase's words."""
        said, ending = sounds(text), sounds(text.split()[-1])
        # Recognisers round a word off: "wronged". With no wake word, "listen" is not "list".
        may_trim = self._wake_word and len(heard) <= len(said) + 2
        trimmed = heard[: len(said)] if may_trim else heard
        endings = (likeness(each[-len(ending) :], ending) for each in (heard, trimmed))
        # Something said before it, such as "not", may reverse it.
        starts_late = len(heard) > len(said) + 1 and heard.endswith(said)
        if starts_late or max(endings) < _ENDING_LIKENESS:
            return 0.0
        return max(likeness(heard, said), likeness(trimmed, said) - 0.1)

    def _examples(self, parts: list[str]) -> list[str]:
        """Enough sentences for each slot to take each of its values."""
        slots = {NUMBER: EXAMPLES, ANYTHING: ("",), **self._slots}
        choices = [slots.get(part, (part,)) or ("",) for part in parts]
        return [
            " ".join([self._wake_word or "", *(each[turn % len(each)] for each in choices)]).strip()
            for turn in range(max(map(len, choices)))
        ]
