"""The three ways to feed a match: typed lines, recordings and microphones."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import zip_longest

import numpy as np

from voicecoach.audio.devices import Device
from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.files import SoundFile, in_blocks, mono
from voicecoach.audio.microphone import Microphone, MicrophoneLostError
from voicecoach.audio.sound import RATE, Samples
from voicecoach.games.game import Input, Interrupted
from voicecoach.games.match.setup import Setup, Team
from voicecoach.loop import Tick
from voicecoach.referee.referee import Referee
from voicecoach.sources.inbox import Inbox
from voicecoach.sources.microphones import live_sound
from voicecoach.sources.script import typed_inputs, waited
from voicecoach.sources.touchline import Touchline
from voicecoach.sources.typed import typed_lines

Feed = Iterator[Input | Tick]


def typing(setup: Setup, referees: Mapping[Team, Referee], now: float) -> Feed:
    """At a terminal the clock is real. In a piped script it moves only by `wait`."""
    if sys.stdin.isatty():
        inbox = Inbox(now)
        inbox.add(
            happening
            for number, line in typed_lines()
            for happening in typed_inputs(line, number, inbox.now(), setup, referees)
        )
        yield from inbox
        return
    for number, line in typed_lines():
        if (seconds := waited(line)) is None:
            yield from typed_inputs(line, number, now, setup, referees)
        else:
            now = round(now + seconds, 6)
            yield Tick(now, now)


def recordings(
    files: Sequence[SoundFile], touchline: Touchline, tap: Callable[[Samples], None]
) -> Feed:
    """The clock is the recording's. `tap` is given the sound as it is heard."""
    for block in _side_by_side(files, len(touchline.levels_db)):
        tap(block)
        yield from touchline.feed(block)
    yield from touchline.finish()


def microphones(
    devices: Sequence[Device],
    echoes: Sequence[EchoFilter],
    touchline: Touchline,
    inbox: Inbox,
    warn: Callable[[str], None],
    stack: ExitStack,
) -> None:
    """Open the devices, and hear them on a thread of their own until `stack` closes."""
    opened = [stack.enter_context(Microphone(device).opened()) for device in devices]

    def hear() -> Feed:
        try:
            for block in live_sound(opened, echoes, warn):
                # The sound card's clock drifts, so it is pinned to the loop's whenever possible.
                if all(microphone.is_caught_up for microphone in opened):
                    touchline.zero = inbox.now() - touchline.seconds - block.shape[1] / RATE
                yield from touchline.feed(block)
        except MicrophoneLostError:
            yield Interrupted(inbox.now(), "The microphone was lost.")
            raise

    touchline.zero = inbox.now()
    # Leaving while the recogniser is at work would crash it.
    stack.callback(inbox.add(hear()).join, 3)
    stack.callback(inbox.closing.set)


def _side_by_side(files: Sequence[SoundFile], channels: int) -> Iterator[Samples]:
    if len(files) == 1:
        for block in in_blocks(files[0], RATE // 10):
            yield block[:2] if channels == 2 else mono(block)[None]
        return
    silence = np.zeros((1, RATE // 10), np.float32)
    for pair in zip_longest(*(in_blocks(file, RATE // 10) for file in files), fillvalue=silence):
        yield np.stack([mono(block) for block in pair])
