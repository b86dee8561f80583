"""What happens in a game. The hands are open, so nothing is secret."""

from msgspec import Struct

from voicecoach.games.game import Fact
from voicecoach.games.lasso.cards import Colour, Face, Tile


class Event(Fact, frozen=True, kw_only=True):
    """The figures are as they stand afterwards. With a `receipt`, the clock waits for its line."""

    round: int = 0
    morale: int = 0
    seconds_left: float = 0.0
    receipt: str | None = None


class SetUp(Event, frozen=True):
    pass


class Guided(Event, frozen=True):
    step: str


class Arrived(Event, frozen=True):
    character: str
    location: str
    tiles: tuple[Tile, ...]
    worth: str
    effect: str


class EventTurned(Event, frozen=True):
    name: str
    text: str


class TilesGained(Event, frozen=True):
    character: str
    tiles: tuple[Tile, ...]
    neglected: bool = False


class RoundReady(Event, frozen=True):
    """`shares` is each player's number of cards."""

    dealer: str
    shares: dict[str, int]


class TimerSet(Event, frozen=True):
    pass


class Started(Event, frozen=True):
    pass


class Paused(Event, frozen=True):
    reason: str = ""


class Resumed(Event, frozen=True):
    pass


class TimeCall(Event, frozen=True):
    pass


class TimeLeft(Event, frozen=True):
    pass


class TimeUp(Event, frozen=True):
    pass


class Done(Event, frozen=True):
    pass


class HandsShown(Event, frozen=True):
    hands: dict[str, tuple[Colour, ...]]


class ToPlay(Event, frozen=True):
    player: str
    hand: tuple[Colour, ...]
    skipped: tuple[str, ...] = ()


class Used(Struct, frozen=True):
    """Cards given to `place`, spent on moving `coach` there, or with neither put to Self Care."""

    cards: tuple[Colour, ...]
    place: str | None = None
    coach: str | None = None


class Played(Event, frozen=True):
    player: str
    uses: tuple[Used, ...]


class SixthTile(Event, frozen=True):
    count: int
    character: str | None = None


class TilesRemoved(Event, frozen=True):
    character: str
    tiles: tuple[Tile, ...]
    remaining: tuple[Tile, ...]
    by_self_care: bool = False


class RoundOver(Event, frozen=True):
    """`self_care_tiles` is how many tiles the built-in game's Self Care cards could remove."""

    timed_out: bool
    self_care_tiles: int = 0


class Scored(Event, frozen=True):
    """`total` is all that has been scored this round."""

    points: int
    total: int
    character: str | None = None
    is_bonus: bool = False


class Rewarded(Event, frozen=True):
    """A Score Bonus that is not Morale."""

    character: str
    self_care_cards: int
    seconds: int


class RollsNeeded(Event, frozen=True):
    rolls: int
    character: str | None = None


class Rolled(Event, frozen=True):
    face: Face
    rolls_owed: int
    total: int


class CardEffect(Event, frozen=True):
    change: int


class CardsLeft(Event, frozen=True):
    pass


class Corrected(Event, frozen=True):
    """The reports are in words, and no `new` means that it was cancelled."""

    old: str
    new: str | None
    morale_to_be: int
    rolls_owed: int


class MoraleStep(Struct, frozen=True):
    cause: str
    change: int
    morale: int


class RoundClosed(Event, frozen=True):
    steps: tuple[MoraleStep, ...]


class GameOver(Event, frozen=True):
    won: bool


class Answer(Event, frozen=True):
    sentences: tuple[str, ...]


class Repeat(Event, frozen=True):
    pass


class Refused(Event, frozen=True):
    reason: str


class Overruled(Event, frozen=True):
    what: str


# Listed by the interpreter, so that a new event cannot be left out of a journal's decoder.
ALL = tuple(Event.__subclasses__())
