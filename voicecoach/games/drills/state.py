"""Where a drill stands. Plain data."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct, field
from msgspec.structs import replace

from voicecoach.cards.schemes import GOALIE, Scheme
from voicecoach.games.drills.events import Roll
from voicecoach.games.drills.inputs import Steer
from voicecoach.games.drills.pitch import Runner
from voicecoach.games.drills.setup import Bests, Drill, Setup, Slot
from voicecoach.games.drills.situations import Situation


class Phase(StrEnum):
    BETWEEN = "between"
    """A verdict or a briefing is being given, and the coach is not judged."""
    TELLING = "telling"
    """The coach may answer, but the clock waits for the end of the line."""
    LIVE = "live"
    ROLLING = "rolling"
    PAUSED = "paused"
    OVER = "over"


class Shooting(StrEnum):
    COACH = "coach"
    RIVAL = "rival"


class Question(Struct, frozen=True):
    """A round of names or of discipline. `named` and `steered` are the answer so far."""

    number: int
    situation: Situation | None = None
    retries: int = 0
    helped: bool = False
    timed: bool = True
    named: bool = False
    steered: bool = False
    is_half_said: bool = False


class Attack(Struct, frozen=True):
    """`called` is who was called last; he is the `runner` until he gets the ball.

    An `unaddressed` order waits to the end of its breath for a name.
    """

    scheme: Scheme
    called: int | None = None
    runner: Runner | None = None
    stride_at: float | None = None
    passed: tuple[int, ...] = ()
    unaddressed: Steer | None = None

    @property
    def ball(self) -> int:
        return self.passed[-1] if self.passed else GOALIE

    @property
    def line(self) -> list[int]:
        return [move.number for move in self.scheme.moves]

    @property
    def order_so_far(self) -> list[int]:
        """The scheme's players, as they first had the ball."""
        return [number for number in dict.fromkeys(self.passed) if number in self.line]

    def target(self, number: int) -> str | None:
        return next((move.square for move in self.scheme.moves if move.number == number), None)


class Rival(Struct, frozen=True):
    to_go: int
    moves_at: float


class Training(Struct):
    """`opened_at` and `live_since` are on the loop's clock, and other times on `clock`.

    In a duel the tallies are those of the coach whose turn it is, and `opponent` has the other's.
    """

    needs: dict[str, float]
    bests: Bests
    phase: Phase = Phase.BETWEEN
    awaited: str | None = None
    receipts: int = 0
    round: int = 0
    briefed: Drill | None = None
    paused_between: bool = False
    awaits_microphone: bool = False
    question: Question | None = None
    asked: tuple[int, ...] = ()
    stories: Mapping[str, int] = field(default_factory=dict)

    played_seconds: float = 0.0
    live_since: float = 0.0
    opened_at: float = 0.0
    began: float = 0.0
    quiet_since: float = 0.0

    luck: tuple[int, ...] = ()
    luck_used: int = 0
    shuffles: int = 0
    rolls: int = 0

    attempts: int = 0
    correct: int = 0
    helped: int = 0
    stars: int = 0
    streak: int = 0

    squares: dict[int, str] = field(default_factory=dict)
    attack: Attack | None = None
    dealt: tuple[int, ...] = ()
    schemes_won: int = 0
    foul_breath: int | None = None
    spared_until: float = 0.0
    rival: Rival | None = None
    shooting: Shooting | None = None
    last_roll: Roll | None = None
    goals: int = 0
    rival_goals: int = 0

    opponent: "Training | None" = None
    slot: Slot | None = None
    is_handing_over: bool = False
    times: tuple[float, ...] = ()
    to_beat: float | None = None
    points: int = 0

    @classmethod
    def at_the_start(cls, setup: Setup) -> "Training":
        record = setup.record
        return cls(
            dict(record.needs),
            record.bests,
            stories=record.stories,
            times=record.times,
            opponent=cls.at_the_start(setup.opponent) if setup.opponent else None,
        )

    @classmethod
    def waiting(cls, setup: Setup) -> "Training":
        """Nothing begins until the coach is ready. Each turn of a duel waits anyway."""
        start = cls.at_the_start(setup)
        return start if setup.opponent else replace(start, phase=Phase.PAUSED, paused_between=True)

    @property
    def coach(self) -> int:
        """Whose turn it is."""
        return self.slot.coach if self.slot else 0

    @property
    def tallies(self) -> tuple["Training", ...]:
        """Each coach's, in the order of `Setup.coaches`."""
        both = (self, self.opponent) if self.opponent else (self,)
        return both[::-1] if self.coach else both

    @property
    def is_listening(self) -> bool:
        return self.phase in (Phase.TELLING, Phase.LIVE)

    def clock(self, now: float) -> float:
        """The seconds that the coach has had, leaving out pauses and the trainer's own talk."""
        running = max(now - self.live_since, 0) if self.phase == Phase.LIVE else 0
        return self.played_seconds + running
