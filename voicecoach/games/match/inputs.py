"""What the coaches and the table can put to a match."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from voicecoach.cards.team import SHIRT_NUMBERS
from voicecoach.games.game import (
    Announced,
    Drawn,
    Gesture,
    Heartbeat,
    Input,
    Interrupted,
    Recovered,
    TimeUp,
)
from voicecoach.games.match.setup import Strictness, Team
from voicecoach.referee.calls import Call


class Voice(StrEnum):
    """How well it is known who shouted."""

    COACH = "coach"
    LIKELY_COACH = "likely_coach"
    SOMEONE_ELSE = "someone_else"


class Shout(Input, frozen=True):
    """`team` is the best guess, or None when there is nothing to go on.

    `phrase` is the few words that a forbidden one was said in.
    """

    call: Call
    team: Team | None
    voice: Voice = Voice.COACH
    phrase: str = ""

    @property
    def until(self) -> float:
        """When the word ended."""
        return self.at + max(self.call.end - self.call.start, 0)

    @property
    def was_heard(self) -> bool:
        """A call that is typed or tapped takes no time."""
        return self.until > self.at


class Step(Struct, frozen=True, array_like=True):
    """A token goes to a square, named as its own team counts."""

    team: Team
    number: Annotated[int, Meta(ge=SHIRT_NUMBERS[0], le=SHIRT_NUMBERS[-1])]
    square: Annotated[str, Meta(pattern=r"^[A-Z][1-9][0-9]?\Z")]


class Moved(Gesture, frozen=True):
    """On the on-screen board, by one finger or several."""

    steps: tuple[Step, ...]


class Verb(StrEnum):
    KICK_OFF = "kick off"
    PAUSE = "pause"
    PLAY_ON = "play on"
    SCORE = "score"
    REPEAT = "repeat"
    CORRECT = "correct"
    WRONG = "wrong"
    ROLL = "roll"
    FOUL = "foul against"
    PENALTY = "penalty against"
    EXONERATE = "exonerate"
    OVERRULE = "overrule"
    SHOW = "show"
    NAMES = "names for"
    WHO = "who is number"
    HELP = "help"
    SHOT_BY = "shot by"
    YES = "yes"
    NO = "no"
    SHOOTS = "shoots"
    CHECK = "check"
    # Unlike ROLL, it can put right a roll that has just been taken.
    ROLL_WAS = "it was"
    NO_FOUL = "no foul"
    ALLOW = "allow that"
    KEEP = "keep it"
    WHY = "why"
    REPLAY = "replay"
    REMATCH = "rematch"
    CARDS = "my cards"
    # Unlike NO, it answers only a read-back, and so refuses no shot and takes back no roll.
    CANCEL = "cancel"


class Subject(StrEnum):
    """What the table may call a ruling that it wants taken back."""

    FOUL = "foul"
    GOAL = "goal"
    PENALTY = "penalty"
    ROLL = "roll"
    EXONERATION = "exoneration"


class Command(Struct, frozen=True):
    """`number` is a roll, a shirt, or which ruling is meant.

    `person` is who takes over in an exoneration, or whose Player cards are asked for.
    `denied` is what a coach protests that they never said.
    """

    verb: Verb
    team: Team | None = None
    number: int | None = None
    person: str | None = None
    subject: Subject | None = None
    denied: str | None = None


class Order(Input, frozen=True):
    """One that `is_bare` had no wake word, so it counts only as the answer to an open question.

    `speaker` is the team whose coach surely gave that answer.
    """

    command: Command
    spoken: bool = False
    is_bare: bool = False
    speaker: Team | None = None


class Nonsense(Input, frozen=True):
    """Words for the referee that meant nothing, with what was wrong with them."""

    problem: str
    spoken: bool = False


class ChangeStrictness(Input, frozen=True):
    strictness: Strictness


MatchInput = (
    Shout
    | Moved
    | Order
    | Nonsense
    | ChangeStrictness
    | TimeUp
    | Heartbeat
    | Interrupted
    | Recovered
    | Announced
    | Drawn
)
