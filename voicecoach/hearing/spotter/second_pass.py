"""Rescoring a proposed word in Whisper's transcript of the phrase that it is part of."""

from collections.abc import Sequence

import numpy as np

from voicecoach.audio.sound import Samples
from voicecoach.hearing.spotter.lexicon import Entry, Role
from voicecoach.hearing.spotter.network import SECONDS_PER_STEP
from voicecoach.hearing.spotter.spots import Spot
from voicecoach.hearing.spotter.streams import Streams
from voicecoach.hearing.whisper.model import WhisperModel
from voicecoach.hearing.whisper.transcript import Rescored, Transcript
from voicecoach.hearing.words import Vocabulary

# In steps: the gap that parts two phrases, the most of one that is heard on each side of a word,
# and the sound round it that is heard too.
PHRASE_GAP_STEPS = 7
_MOST_BEFORE, _MOST_AFTER, _MARGIN = 45, 30, 5
# The partial results move a word by up to this many steps.
_SAME_WORD = 3


class SecondPass:
    """Each word is rescored once, however many partial results it is in."""

    def __init__(self, whisper: WhisperModel, vocabulary: Vocabulary, streams: Streams) -> None:
        self._whisper, self._vocabulary, self._streams = whisper, vocabulary, streams
        self._done: list[tuple[Spot, Rescored]] = []

    def rescored(self, spot: Spot, voice: Sequence[Spot]) -> Rescored:
        self._done = [
            pair
            for pair in self._done
            if pair[0].stop >= voice[0].first or pair[0].stream != spot.stream
        ]
        for earlier, found in self._done:
            is_same = (earlier.entry.text, earlier.stream) == (spot.entry.text, spot.stream)
            if is_same and abs(earlier.stop - spot.stop) <= _SAME_WORD:
                return found
        first, stop = _phrase(spot, voice)
        power = self._streams.power(first, stop) * self._gains(spot.stream, first, stop)
        transcript = Transcript(self._whisper, power, self._prompt(spot.entry))
        found = transcript.rescored(spot.entry.text, (spot.stop - first) * SECONDS_PER_STEP)
        self._done.append((spot, found))
        return found

    def _prompt(self, entry: Entry) -> str:
        """A name among a few of its rivals, since a whole card costs more than the sound."""
        if entry.role == Role.COMMAND:
            return f" {entry.text.split()[0].capitalize()}."
        if not entry.is_prompted:
            return ""
        names = self._vocabulary.names
        place = next(n for n, name in enumerate(names) if entry.text in (name, *name.split()))
        return f" {', '.join(names[max(place - 1, 0) :][:3])}."

    def _gains(self, stream: int, first: int, stop: int) -> Samples:
        """Only the other voice is taken out: Whisper copes with noise better than its removal."""
        return np.asarray(1 - self._streams.masks(first, stop)[1 - stream])


def _phrase(spot: Spot, voice: Sequence[Spot]) -> tuple[int, int]:
    first, stop = spot.first, spot.stop
    for other in reversed(voice):
        if spot.first - _MOST_BEFORE <= other.first < first < other.stop + PHRASE_GAP_STEPS:
            first = other.first
    for other in voice:
        if other.first - PHRASE_GAP_STEPS < stop < other.stop <= spot.stop + _MOST_AFTER:
            stop = other.stop
    return max(first - _MARGIN, 0), stop + _MARGIN
