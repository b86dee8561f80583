"""Whether memory and delay stay flat through a whole evening of play."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import psutil

from voicecoach.audio.sound import RATE
from voicecoach.benchmark.scenes import Scene
from voicecoach.benchmark.staged_match import StagedMatch
from voicecoach.benchmark.stopwatch import Place, Spread, Stopwatch
from voicecoach.games.match.inputs import Shout

_BLOCK = RATE // 25
_PARTS = 8


@dataclass(frozen=True)
class Part:
    """`step_ms` is the mean time that the rules and the journal took over a call."""

    until_seconds: int
    memory_mb: int
    journal_mb: float
    step_ms: float | None
    delay: Spread | None


def endure(scene: Scene, match: StagedMatch, advance: Callable[[float], None]) -> Iterator[Part]:
    """No time is spent waiting for sound, so a clock is kept of when a live match would rule."""
    blocks, count = scene.blocks(_BLOCK), round(scene.seconds) * RATE // _BLOCK
    arrived = clock = 0.0
    for part in range(_PARTS):
        stopwatch, steps = Stopwatch(scene), []
        for block in islice(blocks, count * (part + 1) // _PARTS - count * part // _PARTS):
            arrived += _BLOCK / RATE
            zero = time.perf_counter() - max(clock, arrived)
            for happening in match.hear(block):
                began = time.perf_counter()
                match.loop.take(happening)
                if isinstance(happening, Shout):
                    steps.append(time.perf_counter() - began)
                    stopwatch.ruled(happening, time.perf_counter() - zero)
                match.answer()
            clock = time.perf_counter() - zero
            advance(_BLOCK / RATE)
        yield Part(
            until_seconds=round(arrived),
            memory_mb=round(psutil.Process().memory_info().rss / 1e6),
            journal_mb=round(match.journal.path.stat().st_size / 1e6, 1),
            step_ms=round(1000 * sum(steps) / len(steps), 1) if steps else None,
            delay=Spread.of(stopwatch.delays[Place.LAST]),
        )
