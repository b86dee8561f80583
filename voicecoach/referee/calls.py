"""What the referee makes of a coach's words."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    NAME = "name"
    HALF_NAME = "half_name"
    PASS = "pass"
    SHOOT = "shoot"
    FOUL = "foul"


class Rule(StrEnum):
    NUMBER = "number"
    ROLE = "role"
    DIRECTION = "direction"
    REAL_NAME = "real_name"
    WRONG_SIDE = "wrong_side"


@dataclass(frozen=True)
class Meaning:
    """A reading of some words. `number` is the player meant by a name or a part of one."""

    kind: Kind
    rule: Rule | None = None
    number: int | None = None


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

    def means_the_same_as(self, other: "Call") -> bool:
        return (self.kind, self.rule, self.number) == (other.kind, other.rule, other.number)
