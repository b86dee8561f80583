"""Calls from sound."""

from collections.abc import Iterable, Iterator

from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.sound import Samples
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.ear import Ear
from voicecoach.hearing.words import Engine, Heard
from voicecoach.referee.caller import Caller
from voicecoach.referee.calls import Call
from voicecoach.referee.referee import Referee


def spoken_calls(sound: Iterable[Samples], engine: Engine, referee: Referee) -> Iterator[Call]:
    caller = Caller(referee)
    for heard in _breaths(sound, Ear(engine)):
        yield from caller.hear(heard)


def is_own_voice(call: Call, echo: EchoFilter, referee: Referee) -> bool:
    """Echo removal can leak, so a call that the referee was just then saying is not believed."""
    lines = echo.said_between(call.start, call.end)
    return any(call.means_the_same_as(said) for line in lines for said in referee.judge(line))


def _breaths(sound: Iterable[Samples], ear: Ear) -> Iterator[Heard]:
    try:
        for samples in sound:
            yield from ear.feed(samples)
    except VoicecoachError:
        # What was said before a file or a microphone failed still counts.
        yield from ear.finish()
        raise
    yield from ear.finish()
