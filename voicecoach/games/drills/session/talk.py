"""The talk between a coach's calls, in which the orders are.

A taught phrase that is spotted by itself counts at once. Other talk is transcribed when it has
paused, or a call has followed it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import inf
from statistics import fmean

from voicecoach.games.drills.inputs import Steer
from voicecoach.games.drills.orders import Steering, steerings
from voicecoach.hearing.words import Word
from voicecoach.referee.calls import Call, Kind
from voicecoach.referee.tokens import keys_of

_PARTING = (Kind.NAME, Kind.PASS, Kind.SHOOT)
# The sound round some words that is transcribed with them, in seconds.
_MARGIN = 0.3
# A transcript that is less sure than this may be overruled by the first hearing.
_SURE_TRANSCRIPT = 0.6
# "Too far! Turn round!" turns a player once, unless it takes longer than this between the two.
_SAME_TURN_SECONDS = 1.0


class Talk:
    """Follows one microphone. `words` and `steers` are those since `forget`."""

    def __init__(self, transcribe: Callable[[float, float], list[Word]]) -> None:
        self.words: list[Word] = []
        self.steers: list[Steer] = []
        self._transcribe = transcribe
        self._closed_until = self._turned_until = -inf
        # The orders already taken from talk that is still going on.
        self._taken: list[Steer] = []

    def hear(
        self, words: Sequence[Word], calls: Sequence[Call], has_paused: bool
    ) -> Iterator[Steering]:
        """The orders that are new. `words` and `calls` are all of the breath so far."""
        for stretch in stretches([w for w in words if middle(w) > self._closed_until], calls):
            is_closed = has_paused or stretch[-1] is not words[-1]
            spotted = steerings(stretch, with_hints=False)
            is_plain = [keys_of(each.steer) for each in spotted] == [keys_of(text_of(stretch))]
            if not is_closed:
                yield from self._new(spotted * is_plain)
                continue
            said = stretch if is_plain else self._transcribed(stretch, words)
            yield from self._new(_orders(said, stretch, is_legal(calls)))
            self.words += said
            self._closed_until, self._taken = stretch[-1].end, []

    def forget(self) -> None:
        self.words, self.steers, self._taken = [], [], []

    def _transcribed(self, stretch: list[Word], breath: Sequence[Word]) -> list[Word]:
        start, end = stretch[0].start, stretch[-1].end
        before = (word.end for word in breath if middle(word) < start)
        after = (word.start for word in breath if middle(word) > end)
        return self._transcribe(max([start - _MARGIN, *before]), min([end + _MARGIN, *after]))

    def _new(self, found: list[Steering]) -> Iterator[Steering]:
        taken, self._taken = self._taken, [each.steer for each in found] or self._taken
        for each in found:
            if each.steer in taken:
                taken.remove(each.steer)
                continue
            self.steers.append(each.steer)
            is_turn = each.steer == Steer.OTHER_WAY
            if not (is_turn and each.start - self._turned_until < _SAME_TURN_SECONDS):
                yield each
            self._turned_until = each.end if is_turn else -inf


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def _orders(transcript: list[Word], first_hearing: list[Word], with_hints: bool) -> list[Steering]:
    """Either hearing is unsure of a lone shout. That it makes an order speaks for it."""
    sure = fmean([word.confidence for word in transcript] or [0])
    for words in (transcript, first_hearing * (sure < _SURE_TRANSCRIPT)):
        believed = [replace(word, confidence=1.0) for word in words]
        if found := steerings(believed, with_hints=with_hints):
            return found
    return steerings(first_hearing, with_hints=False)


def stretches(words: Sequence[Word], calls: Sequence[Call]) -> list[list[Word]]:
    """The runs of words between the names and cues."""
    parting = [call for call in calls if call.kind in _PARTING]
    runs = groupby(words, lambda word: any(covers(call, word) for call in parting))
    return [list(run) for is_call, run in runs if not is_call]


def is_legal(calls: Sequence[Call]) -> bool:
    """The "go" of "go left" is no hint to keep going."""
    return not any(call.rule for call in calls)


def middle(span: Word | Steering) -> float:
    return (span.start + span.end) / 2


def covers(cue: Call | Steering, other: Word | Steering) -> bool:
    return cue.start <= middle(other) <= cue.end
