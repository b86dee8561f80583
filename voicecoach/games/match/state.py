"""Where a match stands. Plain data, which the journal stores after every input."""

from enum import StrEnum

from msgspec import Struct, field

from voicecoach.cards.schemes import GOALIE
from voicecoach.games.match.inputs import Command
from voicecoach.games.match.pitch import Pitch
from voicecoach.games.match.setup import Setup, Strictness, Team


class Phase(StrEnum):
    KICK_OFF = "kick_off"
    PLAY = "play"
    PAUSED = "paused"
    WHOSE_SHOT = "whose_shot"
    VERIFYING = "verifying"
    ROLLING = "rolling"
    GETTING_READY = "getting_ready"
    COUNTDOWN = "countdown"
    FULL_TIME = "full_time"


UNDER_WAY = (Phase.PLAY, Phase.GETTING_READY, Phase.COUNTDOWN)


class Attack(Struct, frozen=True):
    """One team's progress with one Scheme card, drawn after the `spell`th kick-off.

    The times are kept only for the on-screen board, to be set beside the tokens' own.
    `deal` tells one card from the next when they are the box's, which have no number.
    """

    spell: int = 0
    scheme: int | None = None
    called: tuple[int, ...] = ()
    passed: tuple[int, ...] = ()
    on_the_move: int | None = None
    pass_answered: bool = False
    warned: bool = False
    dealt_at: float = 0.0
    passed_at: tuple[float, ...] = ()
    deal: int = 0
    is_given_away: bool = False

    @property
    def has_just_passed(self) -> bool:
        return bool(self.passed) and not self.on_the_move

    def ball(self, shot: "Shot | None" = None) -> int:
        """`shot` is this team's, if it is shooting."""
        return (shot and shot.shooter) or (self.passed[-1] if self.passed else GOALIE)


class Flaw(StrEnum):
    MISPLACED = "misplaced"
    WRONG_SHOOTER = "wrong_shooter"
    OFF_THE_LINE = "off_the_line"


class Finding(Struct, frozen=True):
    """What the board showed: the tokens at fault or, with no `flaw`, who gets the ball."""

    flaw: Flaw | None
    numbers: tuple[int, ...] = ()


class Shot(Struct, frozen=True):
    """`shooter` is None for a penalty, and when nobody was heard to be called.

    With no `finding`, the verdict is the table's.
    """

    team: Team
    shooter: int | None = None
    is_penalty: bool = False
    finding: Finding | None = None
    is_allowed: bool = False


class Verdict(StrEnum):
    FOUL = "foul"
    PENALTY = "penalty"
    SHOT_ALLOWED = "shot_allowed"
    SHOT_REFUSED = "shot_refused"
    ROLL = "roll"
    SHOT_CANCELLED = "shot_cancelled"
    EXONERATION = "exoneration"
    ALLOWANCE = "allowance"


class Lineup(Struct, frozen=True):
    """The part of a squad that an exoneration changes."""

    coach: str | None
    players: tuple[str, ...]
    holders: tuple[str, ...]
    exonerated: tuple[str, ...]


class Ruling(Struct, frozen=True):
    """Something that can be overruled, with things as they stood just before it.

    An allowance has the `foul` that it took back.
    """

    verdict: Verdict
    team: Team
    attacks: dict[Team, Attack]
    score: dict[Team, int]
    rolls: int
    shot: Shot | None
    rule: str | None = None
    serial: int = 0
    phrase: str = ""
    shot_in_waiting: Shot | None = None
    was_paused: bool = False
    lineup: Lineup | None = None
    foul: "Ruling | None" = None

    def shot_by(self, team: Team) -> Shot | None:
        return own_shot(self.shot, team)


class Topic(StrEnum):
    WHOSE_SHOT = "whose_shot"
    VERDICT = "verdict"
    ROLL = "roll"
    CONFIRMATION = "confirmation"


class Question(Struct, frozen=True):
    """`put_at` is when the referee finished asking it, which it has done this many `times`."""

    topic: Topic
    times: int = 1
    put_at: float | None = None


class LastRoll(Struct, frozen=True):
    """The table's own roll, which can be put right `until` then. `serial` is its ruling's."""

    die: int
    serial: int
    until: float


class Squad(Struct):
    coach: str | None
    players: tuple[str, ...]
    # Who holds the Player cards 2 to 7, or nothing while they wait to be dealt.
    holders: tuple[str, ...] = ()
    exonerated: tuple[str, ...] = ()
    names_called: int = 0
    passes: int = 0
    shots: int = 0
    half_names: int = 0
    reminder_due: bool = False
    foul_unannounced: bool = False
    spared_until: float = 0.0
    warned_breath: int | None = None
    foul_breath: int | None = None
    # The rules broken, and the penalties conceded, in rulings too old to overrule.
    settled_fouls: dict[str, int] = field(default_factory=dict)
    settled_penalties: int = 0

    def hands(self) -> dict[str, list[int]]:
        cards = list(enumerate(self.holders, GOALIE + 1))
        return {player: [n for n, holder in cards if holder == player] for player in self.players}


class Match(Struct):
    squads: dict[Team, Squad]
    attacks: dict[Team, Attack] = field(default_factory=lambda: dict.fromkeys(Team, Attack()))
    score: dict[Team, int] = field(default_factory=lambda: dict.fromkeys(Team, 0))
    phase: Phase = Phase.KICK_OFF
    half: int = 1
    kick_offs: int = 0
    # The latest stretch of live play, and the seconds played outside it while it lasts.
    live_since: float = 0.0
    live_until: float = 0.0
    played_seconds: float = 0.0
    restart_at: float = 0.0
    awaits_microphone: bool = False
    shot: Shot | None = None
    # A shot that was being verified when an overrule brought back an earlier one.
    shot_in_waiting: Shot | None = None
    deck: tuple[int, ...] = ()
    shuffles: int = 0
    rolls: int = 0
    to_confirm: Command | None = None
    confirm_by: float = 0.0
    next_warning_at: float = 0.0
    rulings: tuple[Ruling, ...] = ()
    pitch: Pitch | None = None
    # When the latest SHOOT began and ended, since whose it was may be settled later.
    shoot_said: tuple[float, float] = (0.0, 0.0)
    deals: int = 0
    rulings_made: int = 0
    question: Question | None = None
    last_roll: LastRoll | None = None
    # The phrases that the table has made legal, in order.
    allowed: tuple[str, ...] = ()
    # Those allowed for good. A rematch needs them, since it does not read the word lists again.
    kept: tuple[str, ...] = ()
    # In place of the set-up's.
    strictness: Strictness | None = None
    # From when to when a microphone may be hearing a replay.
    replaying: tuple[float, float] = (0.0, 0.0)

    @classmethod
    def before_kick_off(cls, setup: Setup) -> "Match":
        return cls(
            {team: Squad(bench.coach, bench.players) for team, bench in setup.benches.items()},
            pitch=Pitch.lined_up(setup.board) if setup.on_screen_board else None,
        )

    def shot_by(self, team: Team) -> Shot | None:
        return own_shot(self.shot, team)

    def since(self, ruling: Ruling) -> tuple[Ruling, ...]:
        """The later rulings that stand."""
        index = next(n for n, each in enumerate(self.rulings) if each is ruling)
        return self.rulings[index + 1 :]

    def scorer(self, ruling: Ruling) -> Team | None:
        """Whose goal came of it, if any did."""
        after = next((each.score for each in self.since(ruling)), self.score)
        return next((team for team in Team if after[team] > ruling.score[team]), None)

    def clock(self, now: float) -> float:
        """Seconds of live play in the whole match."""
        return self.played_seconds + (
            max(now - self.live_since, 0) if self.phase == Phase.PLAY else 0
        )


def own_shot(shot: Shot | None, team: Team) -> Shot | None:
    """The shot, if it is this team's and no penalty."""
    return shot if shot and shot.team == team and not shot.is_penalty else None
