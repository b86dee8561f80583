"""What the referee makes of a coach's words."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    NAME = "name"
    HALF_NAME = "half_name"
    PASS = "pass"
    SHOOT = "shoot"
    FOUL = "foul"
    COMMAND = "command"


class Rule(StrEnum):
    NUMBER = "number"
    ROLE = "role"
    DIRECTION = "direction"
    REAL_NAME = "real_name"
    WRONG_SIDE = "wrong_side"


@dataclass(frozen=True)
class Meaning:
    """A reading of some words. `nation` and `number` say whose name, or part of one, it is."""

    kind: Kind
    rule: Rule | None = None
    number: int | None = None
    nation: str | None = None
    command: str | None = None


@dataclass(frozen=True)
class Call:
    """One thing that a coach said that matters. Times are seconds on the source's clock."""

    kind: Kind
    text: str
    confidence: float = 1.0
    number: int | None = None
    rule: Rule | None = None
    start: float = 0.0
    end: float = 0.0
    breath: int = 0
    nation: str | None = None
    command: str | None = None

    def means_the_same_as(self, other: "Call") -> bool:
        fields = ("kind", "rule", "number", "nation", "command")
        return all(getattr(self, field) == getattr(other, field) for field in fields)
