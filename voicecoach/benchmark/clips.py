"""A labelled clip, and the calls that are due for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from voicecoach import paths
from voicecoach.audio.files import SoundFile, mono
from voicecoach.audio.sound import RATE, Samples, pcm16
from voicecoach.cards.team import Side, TeamCard
from voicecoach.referee.calls import Call, Kind
from voicecoach.referee.referee import Referee
from voicecoach.referee.wordlists import load_word_lists

# Half the size of `Samples`, since a whole set is held in memory.
Pcm: TypeAlias = NDArray[np.int16]


@dataclass(frozen=True)
class Coach:
    """All that the referee is told before it listens."""

    card: TeamCard
    side: Side = Side.SENIOR
    people: tuple[str, ...] = ()
    language: str = "en"

    @cache  # noqa: B019 - a set of clips has few coaches, and each referee is slow to make
    def referee(self) -> Referee:
        lists = load_word_lists(paths.word_lists())
        return Referee(
            self.card, self.side, people=self.people, language=self.language, word_lists=lists
        )


@dataclass(frozen=True, eq=False)
class Clip:
    """`name` is its file as the labels give it. It is counted in each of its `groups`."""

    name: str
    pcm: Pcm
    coach: Coach
    due: tuple[str, ...]
    text: str = ""
    voice: str = ""
    groups: tuple[str, ...] = ()
    is_foreign: bool = False

    @property
    def is_legal(self) -> bool:
        return not any(label.startswith((Kind.FOUL, Kind.HALF_NAME)) for label in self.due)

    def most_times(self, label: str) -> int:
        """ "Five! Five!" may be labelled as one call, and is then right as one or two."""
        said = labels_of(self.coach.referee().judge(self.text))
        return max(self.due.count(label), said.count(label)) if label in self.due else 0

    def sound(self) -> Samples:
        return np.asarray(self.pcm / 32768, np.float32)


def label_of(call: Call) -> str:
    """ "name:3", "foul:role" or "pass"."""
    detail = call.number if call.kind == Kind.NAME else call.rule
    return f"{call.kind}:{detail}" if detail else str(call.kind)


def labels_of(calls: Sequence[Call]) -> tuple[str, ...]:
    return tuple(map(label_of, calls))


def read_start(path: Path, most_seconds: float) -> Pcm:
    """In mono. It stops soon after `most_seconds`, however long the file is."""
    data = bytearray()
    with SoundFile(path) as file:
        for block in file.blocks():
            data += pcm16(mono(block))
            if len(data) > 2 * RATE * most_seconds:
                break
    return np.frombuffer(data, "<i2")
