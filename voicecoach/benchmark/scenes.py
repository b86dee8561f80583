"""Clips laid end to end as a long stretch of coaching, with the truth about when each was said."""

import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from voicecoach.audio.sound import RATE, Samples
from voicecoach.benchmark.clips import Clip, Coach
from voicecoach.benchmark.room import Room, at_level, gain, trimmed, with_echo
from voicecoach.errors import VoicecoachError
from voicecoach.referee.calls import Kind

_SHOUT_LEVEL = 0.12
# How much of each coach reaches the other's microphone.
_LEAK_DB = -12
_MATCH_BABBLE_DB = -18
_PAUSE_SECONDS = (0.8, 2.5)
_NONSTOP_PAUSE_SECONDS = (0.03, 0.08)
_LEAD_IN_SECONDS = 1.0
_LEAD_OUT_SECONDS = 2.0


@dataclass(frozen=True, eq=False)
class Shouted:
    """The voice stops at `end`, and `sound` goes on with its echo."""

    clip: Clip
    channel: int
    start: float
    end: float
    sound: Samples


class Scene:
    """The sound is made as it is needed, so that a long scene takes no more memory."""

    def __init__(self, room: Room, babble_db: float, channels: int) -> None:
        self.shouts: list[Shouted] = []
        self.channels = channels
        self._room, self._babble_db = room, babble_db
        self._sounds: dict[Clip, tuple[Samples, float]] = {}

    @property
    def seconds(self) -> float:
        return max((shout.end for shout in self.shouts), default=0) + _LEAD_OUT_SECONDS

    def add_coach(
        self,
        channel: int,
        clips: Sequence[Clip],
        seconds: float,
        pauses: tuple[float, float],
        every_seconds: float = 0.0,
    ) -> None:
        """The clips go round in a shuffled order, with a pause in that range after each."""
        chance, now = random.Random(channel), _LEAD_IN_SECONDS
        for clip in cycle(chance.sample(clips, len(clips))):
            sound, length = self._voiced(clip)
            self.shouts.append(Shouted(clip, channel, now, now + length, sound))
            now += max(length + chance.uniform(*pauses), every_seconds)
            if now >= seconds + _LEAD_IN_SECONDS:
                break
        self.shouts.sort(key=lambda shout: shout.start)

    def around(self, start: float, end: float) -> list[Shouted]:
        """The shouts that sound, or echo, between these seconds."""
        longest = max((len(sound) for sound, _ in self._sounds.values()), default=0) / RATE
        first, stop = (
            bisect_left(self.shouts, at, key=lambda shout: shout.start)
            for at in (start - longest, end)
        )
        return [s for s in self.shouts[first:stop] if s.start + len(s.sound) / RATE > start]

    def blocks(self, size: int) -> Iterator[Samples]:
        """Channels by samples. `size` is a whole fraction of a second."""
        for second in range(round(self.seconds)):
            yield from np.hsplit(self._second(second), RATE // size)

    def _second(self, second: int) -> Samples:
        origin = second * RATE
        # Each microphone hears the crowd from a place of its own.
        offsets = [
            origin + channel * len(self._room.noise) // 2 for channel in range(self.channels)
        ]
        sound = np.stack([self._room.noise_from(offset, RATE) for offset in offsets])
        sound *= _SHOUT_LEVEL * gain(self._babble_db)
        for shout in self.around(second, second + 1):
            at = round(shout.start * RATE) - origin
            part = shout.sound[max(-at, 0) : RATE - at]
            for channel, row in enumerate(sound):
                loudness = 1 if channel == shout.channel else gain(_LEAK_DB)
                row[max(at, 0) :][: len(part)] += part * loudness
        return np.clip(sound, -1, 1)

    def _voiced(self, clip: Clip) -> tuple[Samples, float]:
        if clip not in self._sounds:
            voice = at_level(trimmed(clip.sound()), _SHOUT_LEVEL)
            self._sounds[clip] = with_echo(voice), len(voice) / RATE
        return self._sounds[clip]


def shouting_match(cast: Mapping[Coach, list[Clip]], room: Room, seconds: float) -> Scene:
    """Each coach has a microphone, and shouts with no regard for the other."""
    scene = Scene(room, _MATCH_BABBLE_DB, channels=2)
    for channel, clips in enumerate(cast.values()):
        scene.add_coach(channel, clips, seconds, _PAUSE_SECONDS)
    return scene


def nonstop_scene(clips: Sequence[Clip], room: Room, seconds: float) -> Scene:
    """Half names are left out, since one that runs on into the whole name is rightly no call."""
    whole = [clip for clip in clips if Kind.HALF_NAME not in clip.due]
    if not any(clip.due for clip in whole):
        raise VoicecoachError("None of these clips' calls is heard even by itself. Try --misses.")
    scene = Scene(room, _MATCH_BABBLE_DB, channels=2)
    scene.add_coach(0, whole, seconds, _NONSTOP_PAUSE_SECONDS)
    return scene


def two_coaches(clips: Sequence[Clip]) -> Mapping[Coach, list[Clip]]:
    """The two coaches of different nations who have the most clips, each with their clips."""
    first, *others = (coach for coach, _ in Counter(clip.coach for clip in clips).most_common())
    second = next((other for other in others if other.card.nation != first.card.nation), None)
    if second is None:
        raise VoicecoachError(
            f"A match needs two nations, and these clips are all of {first.card.nation}. "
            "Add another's, or leave the folder out to use the bundled clips."
        )
    return {coach: [clip for clip in clips if clip.coach == coach] for coach in (first, second)}
