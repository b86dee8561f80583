"""Taking the referee's own voice out of what the microphone hears.

WebRTC's canceller leaves no echo, but mangles a shout made over the referee. Plain subtraction
keeps the shout whole, but leaves a whisper of echo. So the first decides when the second is used.
"""

from collections import deque

import numpy as np
from pywebrtc_audio import EchoCanceller

from voicecoach.audio.echo_path import BLOCK, EchoPath, echo_delay
from voicecoach.audio.sound import RATE, Samples, decibels

_SILENCE = np.zeros(BLOCK, np.float32)
# Bluetooth or a television can make a speaker this late. The cancellers cope only with a short
# delay, so they are given what was played later, to leave them a usual one. All are in blocks.
_LATEST, _SHORT_DELAY, _USUAL_DELAY = 180, 30, 10
_COMPARED = RATE // BLOCK
# From then, the longest that a sound takes to cross the room and die away.
_ECHO_SECONDS = 0.7
# After this much more silence the cancellers remember only zeros, and can rest.
_RESTING_SECONDS = 1.5
# The two devices' clocks drift. More blocks than this in hand, and the echo would come first.
_MOST_IN_HAND = 10
# Someone else is speaking if this much of what was heard survives, and for a moment after.
_SURVIVES_DB = -20
_HOLD_SECONDS = 0.35
_QUIET_DB = -50


class EchoFilter:
    """The speaker's thread calls `played`, and the microphone's calls `clean`."""

    def __init__(self) -> None:
        self._canceller = EchoCanceller(RATE)
        self._path = EchoPath()
        self._played: deque[tuple[Samples, str]] = deque(maxlen=3000)
        self._captions: deque[tuple[float, str]] = deque(maxlen=2000)
        self._just_heard = deque([_SILENCE] * _COMPARED, _COMPARED)
        self._just_played = deque([_SILENCE] * (_COMPARED + _LATEST), _COMPARED + _LATEST)
        self._unheard = np.zeros(0, np.float32)
        self._in_hand: deque[int] = deque(maxlen=250)
        self._blocks = self._delay = self._may_echo_until = 0
        self._echo_found = False
        self._last_match: int | None = None
        self._echo_until = self._shout_until = 0.0

    def played(self, block: Samples, caption: str) -> None:
        self._played.append((block, caption))

    def clean(self, samples: Samples, caught_up: bool) -> Samples:
        """`caught_up` says that the microphone has nothing more waiting."""
        self._unheard = np.concatenate([self._unheard, samples])
        whole = len(self._unheard) // BLOCK * BLOCK
        blocks, self._unheard = self._unheard[:whole].reshape(-1, BLOCK), self._unheard[whole:]
        cleaned = np.concatenate([_SILENCE[:0], *map(self._clean_block, blocks)])
        if caught_up:
            self._correct_drift()
        return cleaned

    def said_between(self, start: float, end: float) -> set[str]:
        """The lines whose echo may lie between these seconds of the microphone's sound."""
        captions = list(self._captions) if self._echo_found else []
        late = self._delay * BLOCK / RATE
        return {caption for at, caption in captions if start - _ECHO_SECONDS <= at + late <= end}

    def _correct_drift(self) -> None:
        """Only a lasting surplus: devices work in bursts, and each shift must be relearned."""
        self._in_hand.append(len(self._played))
        if len(self._in_hand) == self._in_hand.maxlen and min(self._in_hand) > _MOST_IN_HAND:
            while len(self._played) > _MOST_IN_HAND // 2 and not self._played[0][0].any():
                self._played.popleft()
                self._in_hand.clear()

    def _clean_block(self, heard: Samples) -> Samples:
        played, caption = self._played.popleft() if self._played else (_SILENCE, "")
        self._blocks += 1
        now = self._blocks * BLOCK / RATE
        if caption:
            self._captions.append((now, caption))
        self._just_heard.append(heard)
        self._just_played.append(played)
        if played.any():
            self._may_echo_until = self._blocks + _LATEST
        if (
            self._blocks < self._may_echo_until
            and self._blocks % (30 if self._echo_found else 5) == 0
        ):
            self._look_for_echo()
        played = self._just_played[-1 - self._delay]
        if played.any():
            self._echo_until = now + _ECHO_SECONDS
        if now >= self._echo_until + _RESTING_SECONDS:
            return heard
        cancelled: Samples = self._canceller.process(heard, played)
        subtracted = self._path.subtract(heard, played)
        # With headphones there is no echo, and nothing should be touched.
        if now >= self._echo_until or not self._echo_found:
            return heard
        if decibels(cancelled) > max(self._recent_db() + _SURVIVES_DB, _QUIET_DB):
            self._shout_until = now + _HOLD_SECONDS
        return subtracted if now < self._shout_until else cancelled

    def _look_for_echo(self) -> None:
        found = echo_delay(np.concatenate(self._just_heard), np.concatenate(self._just_played))
        last, self._last_match = self._last_match, found
        # Two sounds that have only just begun can match by chance, but not twice running.
        if found is None or last is None or abs(found - last) > BLOCK:
            return
        self._echo_found = True
        if not 0 <= found // BLOCK - self._delay <= _SHORT_DELAY:
            self._delay = max(found // BLOCK - _USUAL_DELAY, 0)
            self._canceller, self._path = EchoCanceller(RATE), EchoPath()

    def _recent_db(self) -> float:
        """The canceller's output lags a little, so it is compared with the last few blocks."""
        return max(decibels(self._just_heard[-back]) for back in (1, 2, 3))
