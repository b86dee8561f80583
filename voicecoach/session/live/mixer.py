"""Tracks from phones and microphones, heard in step by one listener."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.skew import Skew
from voicecoach.audio.sound import RATE
from voicecoach.audio.speaker import Speaker
from voicecoach.audio.track import KEPT_SECONDS, Track
from voicecoach.games.game import Input
from voicecoach.hearing.pace import PacedEngine
from voicecoach.loop import Tick
from voicecoach.session.interpreter import Interpreter
from voicecoach.session.live.talk_key import TalkKey

_LEAST = RATE // 50
_MOST = RATE // 10
# One phone's stalled sound is waited for this long, before the other is heard without it.
_PATIENCE = RATE


@dataclass(frozen=True)
class Route:
    """Tracks, one for each channel, and the interpreter that they go to."""

    interpreter: Interpreter
    tracks: tuple[Track, ...]
    talk_key: TalkKey | None = None


class Mixer:
    """`game_time` turns `time.monotonic` into the loop's clock, which `heard_until` is on.

    `voice` is the speaker whose echo is taken out.
    """

    def __init__(
        self,
        route: Route,
        engine: PacedEngine,
        game_time: Callable[[float], float],
        voice: Speaker | None,
        warn: Callable[[str], None],
        is_from_start: bool,
    ) -> None:
        self.route, self._voice = route, voice
        self._tracks, self._engine, self._warn = route.tracks, engine, warn
        # First, so that nothing is missed while the listener is being made.
        self._position = max(track.start if is_from_start else track.end for track in route.tracks)
        self._echoes = [EchoFilter() for _ in route.tracks]
        self._listener = route.interpreter.listener(engine, self._echoes, warn)
        self._skew = Skew() if len(route.tracks) == 2 else None
        self.heard_until = self._listener.zero = game_time(self._position / RATE)
        self.is_lost = False
        if voice:
            # A new list each time, since the speaker's thread is reading the old one.
            voice.taps = [*voice.taps, *(echo.played for echo in self._echoes)]

    def is_live(self, now: float) -> bool:
        return not self.is_lost and all(track.is_live(now) for track in self._tracks)

    def hear(self, now: float) -> Iterator[Input]:
        """Whatever has arrived. After a sleep it `is_lost`, and a new one must take over."""
        ready = max(min(track.end for track in self._tracks), round(now * RATE) - _PATIENCE)
        self.is_lost = ready - self._position > KEPT_SECONDS * RATE
        if not self.is_lost:
            yield from self._hear_until(ready)

    def finish(self) -> Iterator[Input]:
        """What was said before a microphone went still counts."""
        self.close()
        if not self.is_lost:
            last = max(track.end for track in self._tracks)
            yield from self._hear_until(min(last, self._position + KEPT_SECONDS * RATE))
        yield from self._inputs(self._listener.finish())

    def close(self) -> None:
        own = [echo.played for echo in self._echoes]
        if self._voice:
            self._voice.taps = [tap for tap in self._voice.taps if tap not in own]

    def _hear_until(self, ready: int) -> Iterator[Input]:
        self._engine.follow(self._seconds_behind, self._warn)
        while (count := min(ready - self._position, _MOST)) >= _LEAST:
            delays = self._skew.delays if self._skew else (0,)
            rows = zip(self._tracks, delays, strict=True)
            block = np.stack([track.read(self._position - delay, count) for track, delay in rows])
            self._position += count
            is_caught_up = ready - self._position < _LEAST
            pairs = zip(self._echoes, block, strict=True)
            cleaned = np.stack([echo.clean(row, is_caught_up) for echo, row in pairs])
            is_muted = self.route.talk_key and not self.route.talk_key.is_open
            yield from self._inputs(self._listener.feed(0 * cleaned if is_muted else cleaned))
            if self._skew:
                self._skew.watch(cleaned)
                if self._skew.delays != delays:
                    self._listener.realigned()

    def _seconds_behind(self) -> float:
        """A slow network is not the computer's fault, so only sound that has arrived counts."""
        return (min(track.end for track in self._tracks) - self._position) / RATE

    def _inputs(self, happenings: Iterable[Input | Tick]) -> Iterator[Input]:
        for happening in happenings:
            if isinstance(happening, Tick):
                self.heard_until = happening.heard_until
                continue
            if self.route.talk_key:
                self.route.talk_key.understood()
            yield happening
