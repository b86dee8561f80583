"""The last few seconds of the room's sound, for replays. It is only ever in memory."""

from collections import deque

import numpy as np

from voicecoach.audio.sound import RATE, Samples

# A ruling comes within a few seconds of its words.
_KEPT_SECONDS = 15.0
_PEAK, _MOST_GAIN = 0.8, 20.0


class Tape:
    """The hearing thread records, and the loop's thread cuts. Times are on the loop's clock."""

    def __init__(self) -> None:
        self._blocks: deque[tuple[float, Samples]] = deque()

    def record(self, until: float, block: Samples) -> None:
        """`block` is channels by samples."""
        at = until - block.shape[1] / RATE
        # When the microphones change, the new ones may begin a little before the old ones ended.
        while self._blocks and self._blocks[-1][0] >= at:
            self._blocks.pop()
        self._blocks.append((at, block))
        while self._blocks[0][0] < at - _KEPT_SECONDS:
            self._blocks.popleft()

    def cut(self, start: float, end: float, channel: int | None = None) -> Samples | None:
        """As loud as the referee's voice. With no `channel`, or no such one, they are mixed."""
        pieces = [
            block[channel] if channel is not None and channel < len(block) else block.mean(axis=0)
            for at, block in self._blocks.copy()
            if start < at + block.shape[1] / RATE and at < end
        ]
        if not pieces:
            return None
        sound = np.concatenate(pieces)
        peak = max(float(np.abs(sound).max()), _PEAK / _MOST_GAIN)
        return np.asarray(sound * (_PEAK / peak), np.float32)
