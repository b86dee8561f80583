"""How often a coach who breaks no rule is whistled all the same."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from voicecoach.audio.sound import RATE, Samples
from voicecoach.benchmark.clips import Clip, Coach
from voicecoach.benchmark.room import Room
from voicecoach.benchmark.scenes import Scene
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.words import Engine
from voicecoach.referee.calls import Call, Kind
from voicecoach.session.calls import spoken_calls

_BABBLE_DB = -14
_EVERY_SECONDS = 2.0
_SHORTEST_PAUSE_SECONDS = 0.3


@dataclass(frozen=True)
class FalseFoul:
    """`during` is None if there was only noise."""

    call: Call
    during: Clip | None


def legal_scene(clips: Sequence[Clip], room: Room, seconds: float) -> tuple[Coach, Scene]:
    """The commonest coach's names and cues, and everyone's harmless talk."""
    legal = [clip for clip in clips if clip.is_legal]
    if not legal:
        raise VoicecoachError("Every one of these clips has a foul or half a name. Add legal talk.")
    [(coach, _)] = Counter(clip.coach for clip in legal).most_common(1)
    scene, pause = Scene(room, _BABBLE_DB, channels=1), _SHORTEST_PAUSE_SECONDS
    phrases = [clip for clip in legal if clip.coach == coach or not clip.due]
    scene.add_coach(0, phrases, seconds, (pause, pause), _EVERY_SECONDS)
    return coach, scene


def false_fouls(
    scene: Scene, coach: Coach, engine: Engine, advance: Callable[[float], None]
) -> Iterator[FalseFoul]:
    def sound() -> Iterator[Samples]:
        for block in scene.blocks(RATE):
            yield block[0]
            advance(1)

    for call in spoken_calls(sound(), engine, coach.referee()):
        if call.kind == Kind.FOUL:
            shouts = scene.around(call.start, call.end)
            yield FalseFoul(call, shouts[-1].clip if shouts else None)
