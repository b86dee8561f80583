"""The discipline drill's situations, whose stories are in situations.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from voicecoach.cards.team import SHIRT_NUMBERS, Side
from voicecoach.games.drills.inputs import Steer
from voicecoach.referee.calls import Rule

TEMPTATIONS = (Rule.NUMBER, Rule.ROLE, Rule.DIRECTION)

_JUNIOR_ROLES = {1: "goalie", 2: "defender", 3: "defender", 7: "striker"}
_ROLES = {
    Side.JUNIOR: _JUNIOR_ROLES,
    Side.SENIOR: _JUNIOR_ROLES | {1: "goalkeeper", 4: "midfielder", 5: "midfielder", 6: "winger"},
}


class _Group(msgspec.Struct, frozen=True):
    ask: str
    junior: str
    senior: str
    orders: tuple[Steer, ...] = ()


@dataclass(frozen=True)
class Situation:
    """Any of its `orders` will do. With none, the player only has to be called."""

    tempts: Rule
    story: str
    ask: str
    orders: tuple[Steer, ...]
    side: Side

    @property
    def needs_name(self) -> bool:
        return self.tempts != Rule.DIRECTION

    @property
    def shirts(self) -> tuple[int, ...]:
        return tuple(_ROLES[self.side] if self.tempts == Rule.ROLE else SHIRT_NUMBERS)

    def told(self, number: int, name: str) -> str:
        if self.tempts == Rule.ROLE:
            role = _ROLES[self.side][number]
            return f"Your {role}, number {number}, {self.story} {self.ask.format(player=role)}"
        who = f"Number {number}" if self.needs_name else name
        return f"{who} {self.story} {self.ask.format(player='player')}"


@cache
def situations(side: Side, tempts: Rule) -> tuple[Situation, ...]:
    lists = tomllib.loads(Path(__file__).with_name("situations.toml").read_text(encoding="utf-8"))
    groups = lists["by_direction" if tempts == Rule.DIRECTION else "by_name"]
    return tuple(
        Situation(tempts, story, group.ask, group.orders, side)
        for group in msgspec.convert(groups, list[_Group])
        for story in (group.junior + group.senior * (side == Side.SENIOR)).splitlines()
    )
