"""Matching a match's calls with what was really shouted, and timing them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np

from voicecoach.benchmark.clips import label_of
from voicecoach.benchmark.scenes import Scene, Shouted
from voicecoach.games.match.inputs import Shout
from voicecoach.games.match.setup import Team
from voicecoach.hearing.words import Word
from voicecoach.phonetics import fold
from voicecoach.referee.calls import Kind

# The recogniser's times for a word are good to about this.
_SLACK_SECONDS = 0.4


class Place(StrEnum):
    """Where in its shout a call's last word comes."""

    LAST = "last_word"
    INSIDE = "inside"
    WAITING = "waiting"


@dataclass(frozen=True)
class Spread:
    count: int
    median_ms: int
    p95_ms: int
    worst_ms: int

    @classmethod
    def of(cls, seconds: Sequence[float]) -> Self | None:
        if not seconds:
            return None
        median, p95, worst = np.percentile(seconds, [50, 95, 100]) * 1000
        return cls(len(seconds), round(median), round(p95), round(worst))


class Stopwatch:
    """Only a call that was due is timed. Times are seconds into the scene."""

    def __init__(self, scene: Scene) -> None:
        self.delays: dict[Place, list[float]] = {place: [] for place in Place}
        self.by_kind: dict[Kind, list[float]] = {kind: [] for kind in Kind}
        self.doubled = self.stray = 0
        self._scene = scene
        self._made: Counter[tuple[Shouted, str]] = Counter()

    @property
    def due(self) -> int:
        return sum(len(shout.clip.due) for shout in self._scene.shouts)

    @property
    def lost(self) -> int:
        met = (min(n, shout.clip.due.count(label)) for (shout, label), n in self._made.items())
        return self.due - sum(met)

    def ruled(self, shout: Shout, at: float) -> None:
        call, label = shout.call, label_of(shout.call)
        middle = (call.start + call.end) / 2
        near = [
            each
            for each in self._scene.around(middle - _SLACK_SECONDS, middle + _SLACK_SECONDS)
            if label in each.clip.due
            and shout.team == list(Team)[each.channel]
            and middle < each.end + _SLACK_SECONDS
        ]
        unmet = [each for each in near if self._made[each, label] < each.clip.most_times(label)]
        if not unmet:
            self.doubled += bool(near)
            self.stray += not near
            return
        said = min(unmet, key=lambda each: max(each.start - middle, middle - each.end))
        self._made[said, label] += 1
        place = _place(said, label, self._made[said, label])
        # Only the end of a whole shout is known exactly.
        end = min(call.end, said.end) if place == Place.INSIDE else said.end
        self.delays[place].append(at - end)
        self.by_kind[call.kind].append(at - end)


def _place(said: Shouted, label: str, times_made: int) -> Place:
    clip = said.clip
    reading = clip.coach.referee().read([Word(clip.text)])
    calls = reading.settled + reading.waiting
    if not calls or label_of(calls[-1]) != label or times_made < clip.most_times(label):
        return Place.INSIDE
    if not fold(clip.text).endswith(fold(calls[-1].text)):
        return Place.INSIDE
    return Place.WAITING if reading.waiting else Place.LAST
