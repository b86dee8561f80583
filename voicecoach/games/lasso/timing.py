"""The timer's commands and calls."""

from voicecoach.games.lasso import events, plays, round_end
from voicecoach.games.lasso.clock import Clock
from voicecoach.games.lasso.state import Phase
from voicecoach.games.lasso.turn import Illegal, Turn


def start(turn: Turn) -> None:
    setup, state = turn.setup, turn.state
    if setup.timer_only and state.phase == Phase.ROUND_OVER:
        state.phase, state.clock = Phase.READY, Clock.of(state.timer_seconds or setup.seconds)
    turn.require(Phase.READY)
    turn.remember("the start")
    state.phase, state.clock = Phase.PLAYING, state.clock.running(turn.at)
    turn.tell(events.Started())
    if setup.deck:
        turn.tell(events.HandsShown(dict(zip(setup.players, state.hands, strict=True))))
        plays.pass_turn(turn, state.seat)


def set_timer(turn: Turn, seconds: int) -> None:
    """For this round, or from now on when there is only the timer."""
    state = turn.state
    turn.require(Phase.READY, *([Phase.ROUND_OVER] if turn.setup.timer_only else []))
    turn.remember("the change to the timer")
    state.phase, state.clock, state.timer_seconds = Phase.READY, Clock.of(seconds), seconds
    turn.tell(events.TimerSet())


def pause(turn: Turn, reason: str = "") -> None:
    turn.require(Phase.PLAYING)
    state = turn.state
    state.phase, state.clock = Phase.PAUSED, state.clock.stopped(turn.at)
    state.awaits_microphone = False
    turn.tell(events.Paused(reason))


def resume(turn: Turn) -> None:
    turn.require(Phase.PAUSED)
    state = turn.state
    state.phase, state.clock = Phase.PLAYING, state.clock.running(turn.at)
    turn.tell(events.Resumed())


def done(turn: Turn) -> None:
    turn.require(Phase.PLAYING, Phase.PAUSED)
    if any(turn.state.hands):
        raise Illegal("There are still cards to play. The round ends with the last of them.")
    turn.remember("the end of the round")
    round_end.end_round(turn, timed_out=False)


def call_time(turn: Turn) -> None:
    state = turn.state
    if state.clock.next_call:
        turn.tell(events.TimeCall())
        state.clock = state.clock.after_call()
    else:
        round_end.end_round(turn, timed_out=True)


def line_over(turn: Turn, receipt: str) -> None:
    state = turn.state
    if state.phase == Phase.PLAYING and receipt == str(state.receipts):
        state.clock = state.clock.running(turn.at)
