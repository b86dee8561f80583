"""What Whisper writes for a sound: its words, when each was said, and how likely it is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement, pairwise
from typing import NamedTuple

import numpy as np

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import FRAMES_PER_SECOND
from voicecoach.hearing.whisper.model import WhisperModel
from voicecoach.hearing.whisper.timing import SECONDS_PER_STEP, first_steps
from voicecoach.hearing.words import Word
from voicecoach.phonetics import fold, likeness, sounds

# Faster than anyone shouts. It bounds the cost of a decoder that is making words up.
_TOKENS_PER_SECOND = 9
_LETTER = re.compile(r"[^\W_]|\ufffd")
_PART = re.compile(r"[^ -]+")
_MARKS = ".,!?"
_EXTRA_WORDS = 2
# In choosing where a phrase belongs, a second's distance counts as this much unlikeness.
_UNLIKENESS_PER_SECOND = 0.4


@dataclass(frozen=True)
class Rescored:
    """A transcript's `text` once a phrase has taken the place of what was `written` there.

    `up_to` is that text as far as the phrase, and `as_written` is the whole before the change.
    `loss` is how much less likely that makes the whole, and `log_prob` is the phrase's own.
    Whisper's confidences are in the least sure word that was replaced, and in the one before.
    """

    text: str
    up_to: str
    as_written: str
    written: str
    likeness: float
    loss: float
    log_prob: float
    written_confidence: float
    lead_confidence: float


class _Span(NamedTuple):
    """A transcript in three parts. The middle one has these `words`, which follow the `lead`."""

    before: str
    written: str
    after: str
    words: list[Word]
    lead: Word | None


class Transcript:
    """A word keeps the punctuation after it. Its confidence is the mean for its letters."""

    def __init__(self, model: WhisperModel, power: Samples, prompt: str = "") -> None:
        self._model = model
        self._start = state = model.start(power, prompt)
        tokens: list[int] = []
        log_probs, attention, places = [], [state.attention], set[tuple[int, int]]()
        while len(tokens) < 4 + len(power) * _TOKENS_PER_SECOND / FRAMES_PER_SECOND:
            [choices] = state.log_probs
            token = int(choices[: model.end_token + bool(tokens)].argmax())
            # The same token for the same step of sound is a stutter, which would go on for ever.
            place = token, int(state.attention[..., : len(power) // 2 + 1].mean(axis=0).argmax())
            if token == model.end_token or (place in places and model.text([token]).strip(_MARKS)):
                break
            places.add(place)
            tokens.append(token)
            log_probs.append(float(choices[token]))
            state = model.read(state, [token])
            attention.append(state.attention)

        pieces = [model.text([token]) for token in tokens]
        steps = first_steps(np.concatenate(attention, axis=1)[..., : max(len(power) // 2, 1)])
        starts = [n for n, piece in enumerate(pieces) if n == 0 or piece.startswith(" ")]
        self.words: list[Word] = []
        self._log_prob = sum(log_probs) + float(state.log_probs[0, model.end_token])
        for first, stop in pairwise([*starts, len(tokens)]):
            if letters := [n for n in range(first, stop) if _LETTER.search(pieces[n])]:
                start, end = (steps[n] * SECONDS_PER_STEP for n in (first, letters[-1] + 1))
                chance = float(np.exp(np.mean([log_probs[n] for n in letters])))
                self.words.append(Word(model.text(tokens[first:stop]).strip(), start, end, chance))

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    def rescored(self, phrase: str, end: float) -> Rescored:
        """With `phrase` in place of the words that sound most like it, and end near `end`."""
        said = sounds(phrase)

        def suitability(span: _Span) -> float:
            distance = abs(span.words[-1].end - end)
            return likeness(sounds(span.written), said) - _UNLIKENESS_PER_SECOND * distance

        spans = self._spans(len(phrase.split()) + _EXTRA_WORDS)
        span = max(spans, key=suitability, default=_Span("", "", "", [], None))
        before, written = span.before.rstrip(), span.written
        # A name keeps its capital, which is what tells Mark from "on your mark".
        is_written = fold(phrase) == fold(written) and (phrase.islower() or not written.islower())
        if phrase.islower() and written[:1].isupper() and before[-1:] in _MARKS:
            phrase = phrase.capitalize()
        scored = span.before + (written if is_written else phrase)
        tokens = [*self._model.tokens(f" {scored}{span.after}"), self._model.end_token]
        log_probs = self._model.log_probs_of(self._start, tokens)
        first, stop = (len(self._model.tokens(f" {each}".rstrip())) for each in (before, scored))
        # The referee would find no foul in "Centerback", or in "d'va" for "два".
        is_run_together = len(_PART.findall(written)) < len(phrase.split())
        is_transliterated = written.isascii() and not phrase.isascii()
        up_to = span.before + phrase if is_run_together or is_transliterated else scored
        return Rescored(
            text=up_to + span.after,
            up_to=up_to + span.after[:1] * (span.after[:1] in _MARKS),
            as_written=self.text,
            written=written,
            likeness=likeness(sounds(written), said),
            loss=max(self._log_prob - float(log_probs.sum()), 0) * (not is_written),
            log_prob=float(log_probs[first:stop].sum()),
            written_confidence=min((word.confidence for word in span.words), default=0.0),
            lead_confidence=span.lead.confidence if span.lead else 1.0,
        )

    def _spans(self, most_words: int) -> Iterator[_Span]:
        """One may begin or end at a hyphen, and the rest stays: "C-five" is no shirt number."""
        text = self.text
        parts = [(text.count(" ", 0, part.start()), part) for part in _PART.finditer(text)]
        for (first, head), (last, tail) in combinations_with_replacement(parts, 2):
            if last - first < most_words:
                start, stop = head.start(), tail.start() + len(tail[0].rstrip(_MARKS))
                words, lead = self.words[first : last + 1], self.words[first - 1] if first else None
                yield _Span(text[:start], text[start:stop], text[stop:], words, lead)
