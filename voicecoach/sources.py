"""Where calls come from: sound or typing, through the same referee."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.files import mono
from voicecoach.audio.microphone import Microphone
from voicecoach.audio.sound import Samples
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.ear import Ear, Engine
from voicecoach.hearing.words import Heard
from voicecoach.referee.caller import Caller
from voicecoach.referee.calls import Call
from voicecoach.referee.referee import Referee
from voicecoach.userfiles import UTF_16_MARKS, decode

MAX_LINE_LENGTH = 20_000

DEAD_MICROPHONE = (
    "The microphone gives only silence (all zeros). Unmute it, let this program use it "
    "in your privacy settings, or choose another with --mic."
)
_FALLING_BEHIND = "This computer cannot keep up, so some sound was skipped. Close other programs."


def typed_lines() -> Iterator[tuple[int, str]]:
    """Each line of standard input with its number, from 1."""
    stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115 - owns nothing
    # Latin-1 passes bytes through, so that each line can be decoded as whatever it turns out to be.
    wide = stream.peek(2).startswith(UTF_16_MARKS)
    text = io.TextIOWrapper(stream, "utf-16" if wide else "latin-1", errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 1), ""), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise VoicecoachError(
                f"Line {number} is over {MAX_LINE_LENGTH:,} characters. Break it up."
            )
        yield number, (line if wide else decode(line.encode("latin-1"))).strip()


def typed_calls(referee: Referee) -> Iterator[Call]:
    """A line is one breath, numbered as the line is."""
    for number, line in typed_lines():
        for call in referee.judge(line):
            yield replace(call, breath=number)


def spoken_calls(sound: Iterable[Samples], engine: Engine, referee: Referee) -> Iterator[Call]:
    caller = Caller(referee)
    for heard in _breaths(sound, Ear(engine)):
        yield from caller.hear(heard)


def microphone_sound(
    microphone: Microphone, echo: EchoFilter, warn: Callable[[str], None]
) -> Iterator[Samples]:
    warned = None
    for block in microphone.blocks():
        problem = DEAD_MICROPHONE if microphone.is_dead else None
        problem = problem or (_FALLING_BEHIND if microphone.dropped_seconds else None)
        if problem and problem != warned:
            warn(problem)
        warned = problem
        yield echo.clean(mono(block), microphone.is_caught_up)


def without_own_voice(calls: Iterable[Call], echo: EchoFilter, referee: Referee) -> Iterator[Call]:
    """Echo removal can leak, so a call that the referee was just then saying is not believed."""
    for call in calls:
        own = [
            said for line in echo.said_between(call.start, call.end) for said in referee.judge(line)
        ]
        if not any(call.means_the_same_as(said) for said in own):
            yield call


def _breaths(sound: Iterable[Samples], ear: Ear) -> Iterator[Heard]:
    try:
        for samples in sound:
            yield from ear.feed(samples)
    except VoicecoachError:
        # What was said before a file or a microphone failed still counts.
        yield from ear.finish()
        raise
    yield from ear.finish()
