"""How a season was set up, and where it stands. Journals store both."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from voicecoach.games.eurologica.events import Result, Table
from voicecoach.games.eurologica.match import Side
from voicecoach.games.eurologica.orders import Hand, Order
from voicecoach.games.eurologica.schedule import PLAYERS, Pair, Rota, sets_of
from voicecoach.games.eurologica.table import Row


class Setup(Struct, frozen=True):
    """`win_points` and `play_on` are the house rules."""

    people: tuple[str, ...]
    seed: int
    win_points: int = 3
    play_on: bool = False

    @property
    def computers(self) -> tuple[str, ...]:
        return tuple(f"Computer {n}" for n in range(1, PLAYERS - len(self.people) + 1))

    @property
    def players(self) -> tuple[str, ...]:
        return self.people + self.computers


class Phase(StrEnum):
    PICKING_CLUBS = auto()
    NAMING = auto()
    DRAWING_FIXTURES = auto()
    DEALING = auto()
    ORDERS = auto()
    MATCH_DAY = auto()
    OVER = auto()


class Seat(Struct, frozen=True):
    """All of it is secret. `draft` is the turn's orders as they would be after a yes.

    `in_hand` is the set that an order is for when it names none.
    """

    team: str
    rota: Rota = ()
    hand: Hand = Hand()
    orders: tuple[Order, ...] = ()
    draft: tuple[Order, ...] | None = None
    played: tuple[Order, ...] = ()
    in_hand: int = 0
    whims: tuple[int, ...] = ()


class Pending(Struct, frozen=True):
    """A match whose orders are in. Its injuries are known only when it is reached."""

    set: int
    home: Side
    away: Side


class Season(Struct, frozen=True):
    """`teams` are in the order of the draw, once that is made.

    `attended` are the players who have had their go since the turn opened.
    """

    phase: Phase = Phase.PICKING_CLUBS
    teams: tuple[str, ...] = ()
    seats: dict[str, Seat] = {}
    fixtures: tuple[tuple[Pair, ...], ...] = ()
    turn: int = 0
    attended: frozenset[str] = frozenset()
    at_keyboard: str | None = None
    pending: tuple[Pending, ...] = ()
    dice: tuple[int, ...] = ()
    injuries: dict[str, tuple[int, ...]] = {}
    results: tuple[Result, ...] = ()
    tables: tuple[Table, ...] = ()

    @property
    def sets(self) -> Sequence[int]:
        """Those of this turn."""
        return sets_of(self.turn) if self.turn else ()

    @property
    def rows(self) -> tuple[Row, ...]:
        return self.tables[-1].rows if self.tables else tuple(map(Row, sorted(self.teams)))

    def waiting_for(self, people: Sequence[str]) -> tuple[str, ...]:
        """Nobody is ready while an order of theirs awaits its yes, since it would be dropped."""
        undecided = {player for player, seat in self.seats.items() if seat.draft}
        return tuple(person for person in people if person not in self.attended - undecided)

    def with_seat(self, player: str, seat: Seat) -> Self:
        return replace(self, seats={**self.seats, player: seat})
