"""The Ted Lasso Party Game as a game for the loop."""

from dataclasses import dataclass

from voicecoach.games.game import (
    MICROPHONE_LOST,
    Announced,
    Deadline,
    Draw,
    Drawn,
    Game,
    Input,
    Interrupted,
    Recovered,
    TimeUp,
)
from voicecoach.games.lasso import answers, dealing, events, orders, plays, reports, scoring, timing
from voicecoach.games.lasso.events import Event
from voicecoach.games.lasso.inputs import BareNumber, Correction, Nonsense, Opened, Order, Playing
from voicecoach.games.lasso.setup import Setup
from voicecoach.games.lasso.state import Phase, State
from voicecoach.games.lasso.turn import Illegal, Turn


@dataclass(frozen=True)
class TedLasso(Game[State, Event]):
    setup: Setup

    def step(self, state: State, happening: Input) -> tuple[State, list[Event]]:
        turn = Turn(self.setup, state, happening.at)
        try:
            _take(turn, happening)
        except Illegal as refusal:
            turn = Turn(self.setup, state, happening.at)
            turn.tell(events.Refused(str(refusal)))
        if self._clock_waits_for(turn, happening):
            turn.hold_clock()
        return turn.state, turn.events

    def deadline(self, state: State) -> Deadline | None:
        at = state.clock.next_call_at
        return None if at is None else Deadline(at)

    def draw(self, state: State) -> Draw | None:
        if state.phase == Phase.SHUFFLING:
            return dealing.next_shuffle(state)
        if state.phase == Phase.SCORING and self.setup.deck:
            return Draw("die", state.rolls, len(self.setup.deck.die))
        return None

    def _clock_waits_for(self, turn: Turn, happening: Input) -> bool:
        if self.setup.deck:
            # The time calls are the clock's own, and the last ten would drag.
            return not isinstance(happening, TimeUp)
        # A spoken start takes a moment to be understood, and the table goes on the whistle.
        starts = any(isinstance(event, events.Started | events.Resumed) for event in turn.events)
        return starts and isinstance(happening, Order) and happening.spoken


def _take(turn: Turn, happening: Input) -> None:
    phase = turn.state.phase
    match happening:
        case Order():
            orders.obey(turn, happening.command)
        case Playing():
            plays.play(turn, happening.play)
        case BareNumber():
            reports.take_number(turn, happening.number)
        case Correction():
            reports.correct(turn, happening)
        case Nonsense():
            raise Illegal(happening.problem)
        case TimeUp():
            timing.call_time(turn)
        case Announced():
            timing.line_over(turn, happening.receipt)
        case Interrupted() if phase == Phase.PLAYING:
            timing.pause(turn, happening.reason)
            turn.state.awaits_microphone = happening.reason == MICROPHONE_LOST
        case Recovered() if phase == Phase.PAUSED and turn.state.awaits_microphone:
            timing.resume(turn)
        case Drawn() if phase == Phase.SHUFFLING:
            dealing.shuffle(turn, happening.order)
        case Drawn():
            scoring.rolled(turn, happening.order[0])
        case Opened() if phase == Phase.NEW:
            _set_up(turn)
        case Opened():
            if phase == Phase.PLAYING:
                timing.pause(turn, "We are back.")
            turn.tell(events.Answer(answers.status(turn)))


def _set_up(turn: Turn) -> None:
    turn.tell(events.SetUp())
    if turn.setup.timer_only:
        turn.state.phase = Phase.READY
    else:
        dealing.open_round(turn)
        # With the box, the first step of the set-up comes with the welcome.
        turn.state.guide_step = 0 if turn.setup.deck else 1
