"""What a game gives the announcer to say."""

from dataclasses import dataclass, field
from enum import Enum, IntEnum

from voicecoach.audio.sound import Samples


class Urgency(IntEnum):
    SILENT = -1
    """Shown, but never said."""
    ASIDE = 0
    """Worth saying only at once."""
    NORMAL = 1
    URGENT = 2
    """Cuts in on anything less."""
    SWEEPING = 3
    """The game has moved on: whatever was still to be said no longer applies."""


class Whistle(Enum):
    """The length of each blast, in seconds."""

    SHORT = (0.3,)
    DOUBLE = (0.12, 0.35)
    FINAL = (0.2, 0.2, 0.8)


@dataclass(frozen=True)
class Line:
    """A `brisk` line is said at double speed. A `receipt` is handed back when the line is over.

    A `patient` line is part of a reading: it never goes stale, and may repeat another.
    `speed` multiplies the voice's own. The `text` is always shown, but a `brief` is said in its
    place, and a `sound` is played in its place.
    """

    text: str
    urgency: Urgency = Urgency.NORMAL
    whistle: Whistle | None = None
    brisk: bool = False
    receipt: str | None = None
    patient: bool = False
    speed: float = 1.0
    brief: str | None = None
    sound: Samples | None = field(default=None, compare=False, repr=False)

    @property
    def spoken(self) -> str:
        return self.text if self.brief is None else self.brief
