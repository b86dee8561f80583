"""Live sound from one microphone, or from two kept in step."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.files import mono
from voicecoach.audio.microphone import Microphone
from voicecoach.audio.sound import RATE, Samples

DEAD_MICROPHONE = (
    "The microphone gives only silence (all zeros). Unmute it, let this program use it "
    "in your privacy settings, or choose another with --mic."
)
_FALLING_BEHIND = "This computer cannot keep up, so some sound was skipped. Close other programs."
# Two devices' clocks drift apart. This is as far as one may get ahead.
_MOST_AHEAD = RATE // 12


def live_sound(
    microphones: Sequence[Microphone], echoes: Sequence[EchoFilter], warn: Callable[[str], None]
) -> Iterator[Samples]:
    """One channel for each echo filter. A single microphone with two filters is split in two."""
    streams = [_watched(microphone, warn) for microphone in microphones]
    if len(microphones) == 2:
        blocks = _in_step(microphones, streams)
    else:
        blocks = streams[0] if len(echoes) == 2 else (mono(block)[None] for block in streams[0])
    for block in blocks:
        caught_up = all(microphone.is_caught_up for microphone in microphones)
        yield np.stack(
            [echo.clean(row, caught_up) for echo, row in zip(echoes, block, strict=True)]
        )


def _watched(microphone: Microphone, warn: Callable[[str], None]) -> Iterator[Samples]:
    warned = None
    for block in microphone.blocks():
        problem = _FALLING_BEHIND if microphone.dropped_seconds else None
        problem = DEAD_MICROPHONE if microphone.is_dead else problem
        if problem and problem != warned:
            warn(f"{microphone.device.name}: {problem}")
        warned = problem
        yield block


def _in_step(
    microphones: Sequence[Microphone], streams: list[Iterator[Samples]]
) -> Iterator[Samples]:
    held = [np.zeros(0, np.float32) for _ in streams]
    while True:
        for index, (microphone, stream) in enumerate(zip(microphones, streams, strict=True)):
            while not (len(held[index]) and microphone.is_caught_up):
                held[index] = np.concatenate([held[index], mono(next(stream))])
        common = min(map(len, held))
        yield np.stack([samples[:common] for samples in held])
        held = [samples[common:][-_MOST_AHEAD:] for samples in held]
