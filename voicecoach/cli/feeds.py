"""The three ways to feed a game: typed lines, recordings and microphones."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest

import numpy as np

from voicecoach.audio.files import SoundFile, in_blocks, mono
from voicecoach.audio.microphone import MicrophoneLostError
from voicecoach.audio.sound import RATE, Samples
from voicecoach.cli.typed import typed_lines
from voicecoach.games.game import MICROPHONE_LOST, Input, Interrupted, Recovered
from voicecoach.loop import Tick
from voicecoach.session.inbox import Inbox
from voicecoach.session.interpreter import Interpreter
from voicecoach.session.listener import Listener
from voicecoach.session.live.microphones import LiveSound
from voicecoach.session.live.talk_key import TalkKey

Feed = Iterator[Input | Tick]

MAX_WAIT_SECONDS = 86_400

_RETRY_SECONDS = 1.0
_WAIT = re.compile(
    r"(?:table\s*:\s*)?wait\s+(\d+(?:\.\d*)?|\.\d+)\s*(?:s|secs?|seconds?)?", re.IGNORECASE
)


def waited(line: str) -> float | None:
    match = _WAIT.fullmatch(line)
    return float(match[1]) if match and float(match[1]) <= MAX_WAIT_SECONDS else None


def script(interpreter: Interpreter, now: float) -> Feed:
    """Piped lines. The clock moves only by `wait`."""
    for line in _uncommented():
        if (seconds := waited(line)) is None:
            yield from interpreter.typed(line, now)
        else:
            now = round(now + seconds, 6)
            yield Tick(now, now)


def typing(interpreter: Interpreter, now: Callable[[], float]) -> Feed:
    """Lines from a terminal, by the real clock."""
    for line in _uncommented():
        yield from interpreter.typed(line, now())


def recordings(
    files: Sequence[SoundFile], listener: Listener, tap: Callable[[Samples], None]
) -> Feed:
    """The clock is the recording's. `tap` is given the sound as it is heard."""
    for block in _side_by_side(files, len(listener.levels_db)):
        tap(block)
        yield from listener.feed(block)
    yield from listener.finish()


def microphones(
    sound: LiveSound,
    listener: Listener,
    inbox: Inbox,
    warn: Callable[[str], None],
    talk_key: TalkKey | None = None,
) -> Feed:
    """Until the inbox closes. A lost microphone interrupts the game, and is waited for."""
    while True:
        try:
            for block in sound.blocks():
                # The sound card's clock drifts, so it is pinned to the loop's whenever possible.
                if sound.is_caught_up:
                    listener.zero = inbox.now() - listener.seconds - block.shape[1] / RATE
                is_muted = talk_key and not talk_key.is_open
                for happening in listener.feed(np.zeros_like(block) if is_muted else block):
                    if talk_key and isinstance(happening, Input):
                        talk_key.understood()
                    yield happening
        except MicrophoneLostError as error:
            yield from listener.finish()
            warn(str(error))
        yield Interrupted(inbox.now(), MICROPHONE_LOST)
        while not inbox.closing.wait(_RETRY_SECONDS) and not sound.reconnect():
            pass
        if inbox.closing.is_set():
            return
        warn("The microphone is back.")
        listener.zero = inbox.now() - listener.seconds
        yield Recovered(inbox.now())


def _uncommented() -> Iterator[str]:
    return (line for _, line in typed_lines() if not line.startswith("#"))


def _side_by_side(files: Sequence[SoundFile], channels: int) -> Iterator[Samples]:
    if len(files) == 1:
        for block in in_blocks(files[0], RATE // 10):
            yield block[:2] if channels == 2 else mono(block)[None]
        return
    silence = np.zeros((1, RATE // 10), np.float32)
    for pair in zip_longest(*(in_blocks(file, RATE // 10) for file in files), fillvalue=silence):
        yield np.stack([mono(block) for block in pair])
