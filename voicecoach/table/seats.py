"""The places at the table that a device can take."""

from dataclasses import dataclass
from enum import StrEnum

# The laptop's own browser, which has the controls, and a television, which only watches.
HOST = "host"
SCREEN = "screen"
BIG_SCREENS = (HOST, SCREEN)


class Hears(StrEnum):
    """What a seat's microphone is: one of the room's, or a line for that seat's secrets."""

    ROOM = "room"
    PRIVATE = "private"


@dataclass(frozen=True)
class Seat:
    """A device goes wherever its `person` sits. With none, it keeps its `id` from game to game.

    Only a `shared` seat takes several devices.
    """

    id: str
    label: str
    hears: Hears | None = None
    shared: bool = False
    person: str | None = None


TELEVISION = Seat(SCREEN, "Television", shared=True)
# For reading cards aloud. It has no part in any game.
CAMERA = Seat("camera", "Card camera", shared=True)
