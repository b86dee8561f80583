"""Rescoring a proposed word in Whisper's transcript of the phrase that it is part of.

Whisper gets no prompt, because it would hear whatever that listed.
"""

from collections import deque
from collections.abc import Sequence

from voicecoach.hearing.spotter.network import SECONDS_PER_STEP
from voicecoach.hearing.spotter.spots import Spot
from voicecoach.hearing.spotter.streams import Streams
from voicecoach.hearing.whisper.model import WhisperModel
from voicecoach.hearing.whisper.transcript import Rescored, Transcript

# In steps: the gap that parts two phrases, the most of one that is heard on each side of a word,
# and the sound round it that is heard too.
PHRASE_GAP_STEPS = 7
_MOST_BEFORE, _MOST_AFTER, _MARGIN = 40, 30, 5
# The partial results move a word by up to this many steps.
_SAME_WORD = 3


class SecondPass:
    """Each word is rescored once, however many partial results it is in."""

    def __init__(self, whisper: WhisperModel, streams: Streams) -> None:
        self._whisper, self._streams = whisper, streams
        self._done = deque[tuple[Spot, Rescored]](maxlen=40)
        self._last: tuple[tuple[int, int, int], Transcript] | None = None

    def rescored(self, spot: Spot, voice: Sequence[Spot]) -> Rescored:
        for earlier, found in self._done:
            is_same = (earlier.entry.text, earlier.stream) == (spot.entry.text, spot.stream)
            if is_same and abs(earlier.stop - spot.stop) <= _SAME_WORD:
                return found
        first, stop = _phrase(spot, voice)
        transcript = self._transcript(spot.stream, first, stop)
        found = transcript.rescored(spot.entry.text, (spot.stop - first) * SECONDS_PER_STEP)
        self._done.append((spot, found))
        return found

    def _transcript(self, stream: int, first: int, stop: int) -> Transcript:
        if not self._last or self._last[0] != (stream, first, stop):
            # Only the other voice is taken out: Whisper copes with noise better than its removal.
            gains = 1 - self._streams.masks(first, stop)[1 - stream]
            power = self._streams.power(first, stop) * gains
            self._last = (stream, first, stop), Transcript(self._whisper, power)
        return self._last[1]


def _phrase(spot: Spot, voice: Sequence[Spot]) -> tuple[int, int]:
    first, stop = spot.first, spot.stop
    for other in reversed(voice):
        if spot.first - _MOST_BEFORE <= other.first < first < other.stop + PHRASE_GAP_STEPS:
            first = other.first
    for other in voice:
        if other.first - PHRASE_GAP_STEPS < stop < other.stop <= spot.stop + _MOST_AFTER:
            stop = other.stop
    return max(first - _MARGIN, 0), stop + _MARGIN
