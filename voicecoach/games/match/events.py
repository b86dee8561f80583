"""What happens in a match. Only `SchemeShown` is secret, and none gives a live scheme away."""

from enum import StrEnum

from msgspec import Struct, field

from voicecoach.cards.schemes import Scheme
from voicecoach.games.game import Fact
from voicecoach.games.match.setup import Strictness, Team
from voicecoach.games.match.state import Flaw, Phase, Topic, Verdict


class Event(Fact, frozen=True, kw_only=True):
    """The score and the clock are as they stand once it has happened."""

    score: dict[Team, int] = field(default_factory=dict)
    clock_seconds: float = 0.0

    @property
    def audience(self) -> Team | None:
        """The one seat that may see it, or None for everybody."""
        return None


class PlayerCards(Event, frozen=True):
    team: Team
    hands: dict[str, list[int]]


class WarmedUp(Event, frozen=True):
    team: Team
    name: str


class KickOff(Event, frozen=True):
    half: int


class NewScheme(Event, frozen=True):
    """`card` is given only when the coach has to find it in the printed deck."""

    team: Team
    card: int | None = None
    at_kick_off: bool = False
    after_foul: bool = False


class SchemeShown(Event, frozen=True):
    team: Team
    scheme: Scheme
    asked: bool = False

    @property
    def audience(self) -> Team:
        return self.team


class Name(Event, frozen=True):
    team: Team
    name: str


class HalfName(Event, frozen=True):
    team: Team
    text: str


class Reminder(Event, frozen=True):
    team: Team


class Pass(Event, frozen=True):
    team: Team
    name: str


class PassQueried(Event, frozen=True):
    team: Team


class NoPass(Event, frozen=True):
    """The scheme is still live, so it names nobody."""

    team: Team
    flaw: Flaw


class Foul(Event, frozen=True):
    """`rule` is a spoken foul's, "half_name", or "reported" when the table saw it."""

    team: Team
    rule: str
    text: str
    phrase: str = ""


class Warned(Event, frozen=True):
    """To both coaches, when there is no `team`."""

    team: Team | None
    rule: str
    text: str


class Excuse(StrEnum):
    JUST_SANCTIONED = "just_sanctioned"
    JUST_WARNED = "just_warned"
    NOT_A_COACH = "not_a_coach"
    WHOSE_UNKNOWN = "whose_unknown"
    TOO_LATE = "too_late"


class LetGo(Event, frozen=True):
    text: str
    excuse: Excuse


class WhoseShot(Event, frozen=True):
    pass


class SchemeCheck(Struct, frozen=True):
    """How what was heard compares with a built-in scheme. `squares` pairs names with squares."""

    squares: tuple[tuple[str, str], ...]
    shooter: str
    unheard: tuple[str, ...]
    order_fits: bool


class Shoot(Event, frozen=True):
    team: Team


class Verification(Event, frozen=True):
    """What was heard. It has a `check` only once the table has `asked` for the squares."""

    team: Team
    called: tuple[str, ...]
    passed: tuple[str, ...]
    shooter: str | None
    check: SchemeCheck | None
    asked: bool = False


class GivenAway(Event, frozen=True):
    """The squares were read out, so the scheme cannot be played on with."""

    team: Team


class Checked(Event, frozen=True):
    """The on-screen board shows the scheme."""

    team: Team


class NoShot(Event, frozen=True):
    """`flaw` is what the on-screen board showed, and `names` are those at fault."""

    team: Team
    after_foul: bool = False
    flaw: Flaw | None = None
    names: tuple[str, ...] = ()


class Penalty(Event, frozen=True):
    """`team` takes it."""

    team: Team


class RollNeeded(Event, frozen=True):
    """`holder` is the person with the shooter's Player card, if the referee dealt them."""

    team: Team
    needs: int
    shooter: str | None
    holder: str | None
    is_penalty: bool


class Goal(Event, frozen=True):
    team: Team
    roll: int


class Miss(Event, frozen=True):
    team: Team
    roll: int


class GetReady(Event, frozen=True):
    pass


class Countdown(Event, frozen=True):
    pass


class PlayOn(Event, frozen=True):
    pass


class Paused(Event, frozen=True):
    reason: str | None = None


class MicrophoneBack(Event, frozen=True):
    pass


class HouseRule(Event, frozen=True):
    """This team's coach may use directions and square names."""

    team: Team


class CardRead(Event, frozen=True):
    """The Team card or, with a `number`, one shirt of it. `hands` are the Player cards."""

    team: Team
    number: int | None = None
    hands: dict[str, list[int]] = field(default_factory=dict)
    only_hands: bool = False


class Help(Event, frozen=True):
    pass


class Exonerated(Event, frozen=True):
    team: Team
    coach: str | None


class Overruled(Event, frozen=True):
    """`scorer` is the team whose goal went with it, and `phrase` is what is no longer allowed."""

    team: Team
    verdict: Verdict
    scorer: Team | None = None
    phrase: str = ""


class Allowed(Event, frozen=True):
    """The phrase is no foul for the rest of the match."""

    phrase: str


class Kept(Event, frozen=True):
    """Nor in any later one."""

    phrase: str


class SchemeRestored(Event, frozen=True):
    team: Team
    ball: str
    card: int | None = None


class Confirm(Event, frozen=True):
    command: str


class AskedAgain(Event, frozen=True):
    topic: Topic


class Why(Event, frozen=True):
    pass


class Replay(Event, frozen=True):
    """`ruling` says which one's sound is played. With None there is no sound to play."""

    ruling: int | None


class StrictnessChanged(Event, frozen=True):
    strictness: Strictness


class Rematch(Event, frozen=True):
    """The teams are as they were set up, so those in `reinstated` have their first coach back."""

    reinstated: tuple[Team, ...] = ()


class Cancelled(Event, frozen=True):
    command: str


class Refused(Event, frozen=True):
    reason: str


class Status(Event, frozen=True):
    """`balls` says who has each team's ball, and `on_the_move` who has been called since."""

    phase: Phase
    seconds_left: float | None
    balls: dict[Team, str] = field(default_factory=dict)
    on_the_move: dict[Team, str] = field(default_factory=dict)


class Repeat(Event, frozen=True):
    pass


class HalfTime(Event, frozen=True):
    pass


class Report(Struct, frozen=True):
    coaches: tuple[str, ...]
    names_called: int
    half_names: int
    passes: int
    shots: int
    fouls: dict[str, int]
    penalties_conceded: int


class FullTime(Event, frozen=True):
    winner: Team | None
    reports: dict[Team, Report]


EVENTS: tuple[type[Event], ...] = tuple(Event.__subclasses__())
