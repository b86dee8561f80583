"""Squares, a player on the run, and what a good coach would shout at him.

The team attacks up the pitch. Its coach stands behind the far goal, as at the table.
"""

from enum import StrEnum
from string import ascii_uppercase

from msgspec import Struct
from msgspec.structs import replace

from voicecoach.cards.schemes import Board
from voicecoach.games.drills.inputs import Steer

# After this many strides without a word from the coach, a player forgets what he was doing.
ATTENTION = 3


class Heading(StrEnum):
    UP = "up"
    RIGHT = "right"
    DOWN = "down"
    LEFT = "left"

    @property
    def opposite(self) -> "Heading":
        around = list(Heading)
        return around[around.index(self) - 2]


SIDEWAYS = (Heading.LEFT, Heading.RIGHT)
_STRIDES = {Heading.UP: (0, 1), Heading.RIGHT: (1, 0), Heading.DOWN: (0, -1), Heading.LEFT: (-1, 0)}


class Gait(StrEnum):
    RUNNING = "running"
    STOPPED = "stopped"
    DAYDREAMING = "daydreaming"
    AT_THE_EDGE = "at_the_edge"


class Runner(Struct, frozen=True):
    """The player who is listening. `strides` are those since he last heard from the coach."""

    number: int
    heading: Heading
    gait: Gait = Gait.RUNNING
    strides: int = 0
    is_puzzled: bool = False


def beside(square: str, heading: Heading, board: Board) -> str | None:
    """None beyond the edge of the pitch."""
    (column, row), (across, along) = _place(square), _STRIDES[heading]
    column, row = column + across, row + along
    is_on_the_pitch = 0 <= column < board.columns and 0 < row <= board.rows
    return f"{board.letters[column]}{row}" if is_on_the_pitch else None


def way_to(square: str, target: str) -> dict[Heading, int]:
    """How many squares there are to go, by heading. Empty on the target."""
    (column, row), (to_column, to_row) = _place(square), _place(target)
    to_go = {
        heading: across * (to_column - column) + along * (to_row - row)
        for heading, (across, along) in _STRIDES.items()
    }
    return {heading: squares for heading, squares in to_go.items() if squares > 0}


def steered(runner: Runner, steer: Steer, guess: Heading) -> Runner:
    """`guess` is the way that he takes when the order does not say which."""
    match steer:
        case Steer.STOP:
            return replace(runner, gait=Gait.STOPPED, is_puzzled=False)
        case Steer.COME_HERE:
            return Runner(runner.number, Heading.UP)
        case Steer.OTHER_WAY:
            return Runner(runner.number, runner.heading.opposite)
        case Steer.ON_THE_SIDE if runner.heading not in SIDEWAYS:
            return Runner(runner.number, guess)
        case Steer.OVER_THERE:
            return Runner(runner.number, guess)
        case _:
            return Runner(runner.number, runner.heading)


def best_steer(runner: Runner, square: str, target: str) -> Steer | None:
    """None when he is doing the right thing."""
    way = way_to(square, target)
    if not way:
        return Steer.STOP if runner.gait == Gait.RUNNING else None
    if runner.heading in way:
        return None if runner.gait == Gait.RUNNING else Steer.KEEP_GOING
    if Heading.UP in way and runner.heading in SIDEWAYS:
        return Steer.COME_HERE
    if runner.heading.opposite in way:
        return Steer.OTHER_WAY
    # Nothing sends him straight down the pitch: he has to come here first, then turn round.
    return Steer.COME_HERE if runner.heading in SIDEWAYS else Steer.ON_THE_SIDE


def _place(square: str) -> tuple[int, int]:
    return ascii_uppercase.index(square[0]), int(square[1:])
