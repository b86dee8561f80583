"""Playing a ruling's sound to the table. The microphones hear it too, and must not be believed."""

from voicecoach.games.game import Input
from voicecoach.games.match import events, stoppages
from voicecoach.games.match.inputs import Nonsense, Order, Shout
from voicecoach.games.match.state import UNDER_WAY, Match, Phase
from voicecoach.games.match.turn import Turn

FOR_A_REPLAY = "Replay."
# In case its end is never announced.
_LONGEST_SECONDS = 15.0
# Bluetooth or a television can make a speaker this late.
_LATE_SECONDS = 1.5


def begin(turn: Turn, ruling: int | None) -> None:
    """No call counts meanwhile, so play cannot go on."""
    if ruling is not None:
        if turn.match.phase in UNDER_WAY:
            stoppages.pause(turn, FOR_A_REPLAY)
        turn.match.replaying = turn.at, turn.at + _LONGEST_SECONDS
    turn.tell(events.Replay(ruling))


def end(turn: Turn) -> None:
    turn.match.replaying = turn.match.replaying[0], turn.at + _LATE_SECONDS
    if turn.match.phase == Phase.PAUSED:
        turn.tell(events.Status(Phase.PAUSED, turn.seconds_left()))


def may_be_one(match: Match, happening: Input) -> bool:
    """Whether this was heard, not typed, while a replay was in the air."""
    if isinstance(happening, Shout):
        is_heard = happening.was_heard
    else:
        is_heard = isinstance(happening, Order | Nonsense) and happening.spoken
    start, until = match.replaying
    return is_heard and start < happening.at < until
