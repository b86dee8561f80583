"""What a game gives the announcer to say."""

from dataclasses import dataclass
from enum import Enum, IntEnum


class Urgency(IntEnum):
    ASIDE = 0
    """Worth saying only at once."""
    NORMAL = 1
    URGENT = 2
    """Cuts in on anything less."""


class Whistle(Enum):
    """The length of each blast, in seconds."""

    SHORT = (0.3,)
    DOUBLE = (0.12, 0.35)


@dataclass(frozen=True)
class Line:
    text: str
    urgency: Urgency = Urgency.NORMAL
    whistle: Whistle | None = None
