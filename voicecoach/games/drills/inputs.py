"""What a coach in training does.

A `Shout` comes as soon as it is heard, for a player who is on the move. The `Answer`, which is the
whole breath, follows for the drills that judge all of it.
"""

from enum import StrEnum

from voicecoach.games.game import Input
from voicecoach.referee.calls import Call

# Below this, what was heard may be the recogniser's mistake, so it is never held against the coach.
SURE = 0.6


class Steer(StrEnum):
    COME_HERE = "come here"
    OTHER_WAY = "the other way"
    ON_THE_SIDE = "on the side"
    KEEP_GOING = "keep going"
    STOP = "stop"
    OVER_THERE = "over there"


# Those that the drills teach. Pointing is legal too, but a microphone cannot see where.
TAUGHT = tuple(steer for steer in Steer if steer != Steer.OVER_THERE)


class Wish(StrEnum):
    HELP = "help"
    REPEAT = "repeat"
    SKIP = "skip"
    PAUSE = "pause"
    READY = "ready"
    QUIT = "quit"


class Shout(Input, frozen=True):
    until: float
    breath: int
    call: Call | None = None
    steer: Steer | None = None


class Answer(Input, frozen=True):
    """`transcript` has the talk between the names, when `text` is only a first hearing of it."""

    text: str
    calls: tuple[Call, ...] = ()
    steers: tuple[Steer, ...] = ()
    typed: bool = False
    transcript: str = ""


class Request(Input, frozen=True):
    wish: Wish
