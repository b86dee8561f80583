"""What the table can put to the game."""

from enum import StrEnum

from msgspec import Struct

from voicecoach.games.game import Input
from voicecoach.games.lasso.cards import Colour


class Verb(StrEnum):
    START = "start"
    PAUSE = "pause"
    RESUME = "resume"
    DONE = "done"
    TIME_LEFT = "time left"
    TIMER = "timer"
    NEXT_STEP = "next step"
    DEAL = "deal"
    SIXTH_TILE = "sixth tile"
    SELF_CARE = "self care"
    SCORE = "score"
    BONUS = "bonus"
    FOOTBALLS = "footballs"
    ROLL = "roll"
    RED_ONE = "red one"
    MORALE = "morale"
    CARDS_LEFT = "cards left"
    REPORTS = "reports"
    CHANGE = "change"
    CANCEL = "cancel"
    NEXT_ROUND = "next round"
    STATUS = "status"
    HAND = "hand"
    HANDS = "all hands"
    BOARD = "board"
    EVENT = "event"
    READ = "read"
    OVERRULE = "overrule"
    REPEAT = "repeat"
    HELP = "help"


REPORTS = (
    *(Verb.SIXTH_TILE, Verb.SCORE, Verb.BONUS, Verb.FOOTBALLS),
    *(Verb.ROLL, Verb.RED_ONE, Verb.CARDS_LEFT, Verb.MORALE),
)
# The published die's faces are not known.
DIE_NUMBERS = range(10)


class Command(Struct, frozen=True, omit_defaults=True):
    """`place` is a location or a character. `colours` pick out one of their tiles."""

    verb: Verb
    number: int | None = None
    place: str | None = None
    colours: tuple[Colour, ...] = ()


class Use(Struct, frozen=True, omit_defaults=True):
    """Be Kind at `place`, Move a Coach there with `coach`, or Self Care with neither.

    No `count` means all that the other uses leave, and no `colour` means any card of the set.
    """

    place: str | None = None
    coach: str | None = None
    count: int | None = None
    colour: Colour | None = None


class Play(Struct, frozen=True):
    """A colour set. `biscuits` go along with it, and None means all that the player has.

    With no `colour` it finishes the play that was begun, or is of the only colour in the hand.
    """

    colour: Colour | None
    uses: tuple[Use, ...]
    biscuits: int | None = 0


class Order(Input, frozen=True):
    command: Command
    spoken: bool = False


class Playing(Input, frozen=True):
    play: Play


class BareNumber(Input, frozen=True):
    number: int


class Correction(Input, frozen=True):
    """Changes a report, or with no `new` cancels it. Without an `index` it is the latest such."""

    old: Command
    new: Command | None = None
    index: int | None = None


class Nonsense(Input, frozen=True):
    problem: str


class Opened(Input, frozen=True):
    """The host is ready, for a new game or a resumed one."""
