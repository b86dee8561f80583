"""What a terminal can feed a game in place of live sound: typed lines, and recordings."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest

import numpy as np

from voicecoach.audio.files import SoundFile, in_blocks, mono
from voicecoach.audio.sound import RATE, Samples
from voicecoach.cli.typed import typed_lines
from voicecoach.errors import VoicecoachError
from voicecoach.games.game import Input
from voicecoach.loop import InputFaultError, Tick
from voicecoach.session.interpreter import MAX_WAIT_SECONDS, Interpreter, Quit

Feed = Iterator[Input | Tick]

_log = logging.getLogger(__name__)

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
            yield from _understood(interpreter, line, now)
        else:
            now = round(now + seconds, 6)
            yield Tick(now, now)


def typing(interpreter: Interpreter, now: Callable[[], float]) -> Feed:
    """Lines from a terminal, by the real clock."""
    for line in _uncommented():
        yield from _understood(interpreter, line, now())


def _understood(interpreter: Interpreter, line: str, at: float) -> Iterator[Input]:
    """A bug that one line meets is reported, and the next line is read."""
    try:
        yield from interpreter.typed(line, at)
    except (Quit, VoicecoachError, OSError):
        raise
    except Exception:
        _log.exception(InputFaultError())


def tapped(blocks: Iterable[Samples], tap: Callable[[Samples], None]) -> Iterator[Samples]:
    for block in blocks:
        tap(block)
        yield block


def _uncommented() -> Iterator[str]:
    return (line for _, line in typed_lines() if not line.startswith("#"))


def side_by_side(files: Sequence[SoundFile], channels: int) -> Iterator[Samples]:
    """Blocks of channels by samples, from one file or from one for each channel."""
    if len(files) == 1:
        for block in in_blocks(files[0], RATE // 10):
            yield block[:2] if channels == 2 else mono(block)[None]
        return
    silence = np.zeros((1, RATE // 10), np.float32)
    for pair in zip_longest(*(in_blocks(file, RATE // 10) for file in files), fillvalue=silence):
        yield np.stack([mono(block) for block in pair])
