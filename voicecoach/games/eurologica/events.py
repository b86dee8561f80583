"""What happens in a season. All but a `Secret` is the same whoever owns the teams."""

from enum import StrEnum, auto

from msgspec import Struct

from voicecoach.games.eurologica.match import Incident, Score
from voicecoach.games.eurologica.orders import Order
from voicecoach.games.eurologica.schedule import Pair
from voicecoach.games.eurologica.table import Row
from voicecoach.games.game import Fact


class Event(Fact, frozen=True):
    pass


class LeagueDrawn(Event, frozen=True):
    teams: tuple[str, ...]


class TurnOpened(Event, frozen=True):
    """`fixtures` has the matches of each of the turn's sets."""

    turn: int
    fixtures: dict[int, tuple[Pair, ...]]


class SetBegan(Event, frozen=True):
    set: int


class Result(Event, frozen=True):
    set: int
    home_team: str
    away_team: str
    home: int
    away: int
    assigned: Score
    incidents: tuple[Incident, ...]

    @property
    def fixture(self) -> Pair:
        return Pair(self.home_team, self.away_team)

    @property
    def score(self) -> Score:
        return self.home, self.away


class Table(Event, frozen=True):
    """After a turn. `injuries` has the matches that each of a team's injuries has yet to last."""

    turn: int
    rows: tuple[Row, ...]
    injuries: dict[str, tuple[int, ...]]


class Owner(Struct, frozen=True):
    player: str
    team: str
    position: int


class Reveal(Event, frozen=True):
    """`owners` are in the order of the table."""

    owners: tuple[Owner, ...]
    winners: tuple[str, ...]


class Secret(Event, frozen=True):
    player: str


class TeamNamed(Secret, frozen=True):
    team: str
    is_listed: bool


class ReadBack(Secret, frozen=True):
    """`replaced` are the same sets' orders as they stood before."""

    orders: tuple[Order, ...]
    replaced: tuple[Order, ...]


class OrdersTaken(Secret, frozen=True):
    orders: tuple[Order, ...]


class OrdersDropped(Secret, frozen=True):
    pass


class OrdersPlayed(Secret, frozen=True):
    """With any defaults filled in. Never spoken, since anyone may have the headphones by now."""

    orders: tuple[Order, ...]


class Fault(StrEnum):
    SPENT_SCORE = auto()
    USED_EVENT = auto()
    TWO_EVENTS = auto()
    TWO_SCORES = auto()
    WRONG_TEAM = auto()
    WRONG_SET = auto()
    WRONG_TIME = auto()
    BAD_NAME = auto()
    UNCLEAR = auto()


class Refused(Secret, frozen=True):
    """The `fault` gives nothing away, but the `reason` may."""

    fault: Fault
    reason: str
    line: int | None = None


class Refusal(Exception):
    def __init__(self, fault: Fault, reason: str, line: int | None = None) -> None:
        super().__init__(reason)
        self.fault, self.reason, self.line = fault, reason, line

    def told_to(self, player: str) -> Refused:
        return Refused(player, self.fault, self.reason, self.line)


class Topic(StrEnum):
    HELP = auto()
    REPEAT = auto()
    TABLE = auto()
    FIXTURES = auto()
    RESULTS = auto()
    EVENTS = auto()
    SHEET = auto()
    ALLOCATIONS = auto()


class Waiting(Event, frozen=True):
    """For these players to have their go at the keyboard. With none, for "play"."""

    players: tuple[str, ...]
    turn: int


class NotEveryone(Event, frozen=True):
    """The table asked to play before these players had had their go."""

    players: tuple[str, ...]
    turn: int


class HandedOver(Event, frozen=True):
    to: str


class HandedBack(Event, frozen=True):
    pass


class Asked(Event, frozen=True):
    topic: Topic


class NotUnderstood(Event, frozen=True):
    pass


class Microphone(Event, frozen=True):
    is_working: bool


class AskedPrivately(Secret, frozen=True):
    topic: Topic


class PassedOver(Secret, frozen=True):
    """Words beside an order that meant nothing."""

    words: tuple[str, ...]


class Prompted(Secret, frozen=True):
    """The games master has answered, and waits for this player's next line."""


PROGRAMME = (LeagueDrawn, TurnOpened, SetBegan, Result, Table, Reveal)
EVENTS = (
    *PROGRAMME,
    *(TeamNamed, ReadBack, OrdersTaken, OrdersDropped, OrdersPlayed, Refused),
    *(Waiting, NotEveryone, HandedOver, HandedBack, Asked, NotUnderstood, Microphone),
    *(AskedPrivately, PassedOver, Prompted),
)
