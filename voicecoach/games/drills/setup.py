"""What is settled before a drill begins."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from voicecoach.cards.schemes import Scheme
from voicecoach.cards.team import Side, TeamCard

GOALS_TO_WIN = 3
# How many of the latest names a duel measures a coach against.
RECENT_TIMES = 12

_JUNIOR_PATIENCE = 1.4


class Drill(StrEnum):
    NAMES = "names"
    DISCIPLINE = "discipline"
    SCHEME = "scheme"


@dataclass(frozen=True)
class Level:
    """Of the scheme drill. A rival takes about `rival_seconds` over each of his four players."""

    number: int
    title: str
    stride_seconds: float
    guided: bool = False
    yellow_line: bool = False
    rival_seconds: float | None = None


LEVELS = (
    Level(1, "First lesson", 0.9, guided=True),
    Level(2, "Training ground", 1.3),
    Level(3, "The yellow line", 1.2, yellow_line=True),
    Level(4, "The derby", 1.2, yellow_line=True, rival_seconds=24),
    Level(5, "The cup final", 1.0, yellow_line=True, rival_seconds=16),
)


@dataclass(frozen=True)
class Bests:
    streak: int = 0
    name_seconds: float | None = None
    scheme_seconds: float | None = None


@dataclass(frozen=True)
class Record:
    """What the coach brings from earlier days. `needs` is by name, and by kind of foul.

    `stories` says how often each has been met. `times` are the latest reaction times on this side
    of the card, oldest first, and a miss is infinitely slow.
    """

    needs: Mapping[str, float] = field(default_factory=dict)
    bests: Bests = Bests()
    stars: int = 0
    level: int = 1
    tried: frozenset[Drill] = frozenset()
    stories: Mapping[str, int] = field(default_factory=dict)
    times: tuple[float, ...] = ()


@dataclass(frozen=True)
class Slot:
    """Whose a round of a duel is: 0 for the first coach, and 1 for the opponent."""

    coach: int
    is_warm_up: bool = False


@dataclass(frozen=True)
class Setup:
    """`plan` has the drill of each round. When `narrated`, nothing needs the screen.

    A duel has an `opponent`, and a slot for each round.
    """

    coach: str
    card: TeamCard
    side: Side
    plan: tuple[Drill, ...]
    schemes: tuple[Scheme, ...] = ()
    level: Level = LEVELS[0]
    record: Record = Record()
    narrated: bool = False
    timer_scale: float = 1.0
    opponent: "Setup | None" = None
    slots: tuple[Slot, ...] = ()

    @property
    def coaches(self) -> tuple["Setup", ...]:
        return (self, self.opponent) if self.opponent else (self,)

    def name(self, number: int) -> str:
        return self.card.name(self.side, number)

    def allow(self, seconds: float) -> float:
        """A time limit, as this coach gets it."""
        return seconds * self.timer_scale * (_JUNIOR_PATIENCE if self.side == Side.JUNIOR else 1)
