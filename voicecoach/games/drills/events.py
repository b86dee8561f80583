"""What happens in a drill. Their fields are what `--json` prints."""

from enum import StrEnum

from msgspec import Struct

from voicecoach.cards.schemes import Scheme
from voicecoach.games.drills.inputs import Steer
from voicecoach.games.drills.pitch import Gait, Heading
from voicecoach.games.drills.setup import Drill
from voicecoach.games.game import Fact
from voicecoach.referee.calls import Rule


class Fault(StrEnum):
    WRONG_PLAYER = "wrong_player"
    HALF_NAME = "half_name"
    JUNIOR_NAME = "junior_name"
    UNCLEAR = "unclear"
    NO_ANSWER = "no_answer"
    FOUL = "foul"
    NO_NAME = "no_name"
    NO_ORDER = "no_order"
    NAME_ONLY = "name_only"
    PUZZLED = "puzzled"
    READ_ALOUD = "read_aloud"
    MISPLACED = "misplaced"
    WRONG_SHOOTER = "wrong_shooter"
    OFF_THE_LINE = "off_the_line"
    SKIPPED = "skipped"
    NOT_HEARD = "not_heard"


class Half(StrEnum):
    FIRST = "first"
    SECOND = "second"


class Best(StrEnum):
    STREAK = "streak"
    NAME = "name_seconds"
    SCHEME = "scheme_seconds"


class Event(Fact, frozen=True, kw_only=True):
    """With a `receipt`, the clock stands still until the event has been announced."""

    receipt: str | None = None


class Briefing(Event, frozen=True):
    drill: Drill
    is_first: bool


class Prompt(Event, frozen=True):
    """`name` is given to a coach who has not met it yet and cannot look it up."""

    drill: Drill
    round: int
    rounds: int
    number: int
    situation: str | None = None
    name: str | None = None
    coach: str | None = None


class Finding(Struct, frozen=True):
    """What went wrong. `half` is the one that was said, and `part` is what was missing or unclear.

    `player` is who was called instead, who it came closest to, or who is out of place.
    """

    fault: Fault
    heard: str = ""
    half: Half | None = None
    part: str | None = None
    player: str | None = None
    rule: Rule | None = None


class Verdict(Event, frozen=True):
    """`item` is the name, the kind of temptation or the scheme's title.

    In a duel it has its `coach` and, after the warm-up, whether it scored a `goal`.
    """

    correct: bool
    drill: Drill
    item: str
    stars: int = 0
    streak: int = 0
    number: int | None = None
    seconds: float | None = None
    finding: Finding | None = None
    answer: str | None = None
    helped: bool = False
    best: Best | None = None
    story: str | None = None
    coach: str | None = None
    goal: bool | None = None

    @property
    def counts(self) -> bool:
        """Whether it says anything about the coach, and so belongs in the history."""
        return not (self.finding and self.finding.fault in (Fault.SKIPPED, Fault.NOT_HEARD))


class Retry(Event, frozen=True):
    """A doubtful hearing, or legal talk that is not yet the answer. It costs nothing."""

    drill: Drill
    finding: Finding


class Hint(Event, frozen=True):
    drill: Drill
    answer: str
    asked: bool


class Paused(Event, frozen=True):
    reason: str


class Resumed(Event, frozen=True):
    pass


class NewScheme(Event, frozen=True):
    scheme: Scheme
    squares: dict[int, str]


class Cause(StrEnum):
    """Why a player's state is being told."""

    CALLED = "called"
    STEERED = "steered"
    STRIDE = "stride"
    WANDERED = "wandered"
    ASKED = "asked"
    PUZZLED = "puzzled"


class Player(Event, frozen=True):
    """`target` is None for a player who is not on the Scheme card."""

    cause: Cause
    number: int
    square: str
    heading: Heading
    gait: Gait
    target: str | None = None


class Tip(Event, frozen=True):
    """What to shout next: a name, a steer, or else PASS or SHOOT. Nothing, if all is well."""

    number: int | None = None
    steer: Steer | None = None
    cue: str | None = None
    is_lost: bool = False


class Pass(Event, frozen=True):
    number: int
    in_place: bool


class Slip(StrEnum):
    HALF_NAME = "half_name"
    NOBODY_CALLED = "nobody_called"
    TOO_SOON = "too_soon"
    FORGIVEN_FOUL = "forgiven_foul"


class Reminder(Event, frozen=True):
    slip: Slip
    heard: str = ""
    rule: Rule | None = None


class Roll(Event, frozen=True):
    """With `rebound`, a miss is rolled again."""

    roll: int
    needed: int
    goal: bool
    by_rival: bool
    goals: int
    rival_goals: int
    rebound: bool = False


class RivalPass(Event, frozen=True):
    to_go: int


class RivalShot(Event, frozen=True):
    allowed: bool


class Summary(Event, frozen=True):
    """`won` is for a match. `rank` and `level` are there when they have just been reached."""

    attempts: int
    correct: int
    stars: int
    total_stars: int
    won: bool | None = None
    rank: str | None = None
    level: int | None = None
    practise: str | None = None
    helped: int = 0


class Handover(Event, frozen=True):
    """A turn of a duel. With no time `to_beat`, any right name scores."""

    coach: str
    is_warm_up: bool
    to_beat: float | None
    score: dict[str, int]


class DuelOver(Event, frozen=True):
    """There is no `winner` of a draw, or of a duel that was not finished."""

    score: dict[str, int]
    is_finished: bool
    winner: str | None
    summaries: dict[str, Summary]
