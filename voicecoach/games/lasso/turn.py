"""One step of a game under way: a private copy of the state, and the events so far."""

import copy

from msgspec.structs import replace

from voicecoach.games.lasso.cards import Deck
from voicecoach.games.lasso.events import Event
from voicecoach.games.lasso.setup import Setup
from voicecoach.games.lasso.state import Phase, Ruling, State

# More than a round of the built-in game can have. It bounds what each journal entry rewrites.
_MOST_RULINGS = 60

_WHERE_WE_ARE = {
    Phase.READY: "The round has not started.",
    Phase.PLAYING: "The timer is running.",
    Phase.PAUSED: "The timer is paused. Resume it first.",
    Phase.ROUND_OVER: 'The round is over. "Next round" closes it.',
    Phase.GAME_OVER: "The game is over.",
}


class Illegal(Exception):
    """The reason is for the table. Whatever the step had changed is thrown away."""


class Turn:
    def __init__(self, setup: Setup, state: State, at: float) -> None:
        self.setup = setup
        self.state = copy.copy(state)
        self.at = at
        self.events: list[Event] = []

    @property
    def deck(self) -> Deck:
        if not self.setup.deck:
            raise Illegal("I cannot see the cards on your table.")
        return self.setup.deck

    def tell(self, event: Event) -> None:
        state = self.state
        left = round(state.clock.left(self.at), 1)
        self.events.append(
            replace(event, round=state.round, morale=state.morale, seconds_left=left)
        )

    def require(self, *phases: Phase) -> None:
        if self.state.phase not in phases:
            raise Illegal(f"Not now. {_WHERE_WE_ARE.get(self.state.phase, '')}".strip())

    def require_morale(self) -> None:
        if self.setup.timer_only:
            raise Illegal("I am only the timer, and keep no score.")

    def remember(self, what: str) -> None:
        """Call before changing anything, so that `what` can be overruled."""
        state = self.state
        before = replace(state, rulings=(), clock=state.clock.stopped(self.at))
        state.rulings = (*state.rulings, Ruling(what, before))[-_MOST_RULINGS:]

    def hold_clock(self) -> None:
        """Until what this step has to say has been said."""
        state = self.state
        if state.phase == Phase.PLAYING and self.events:
            state.clock, state.receipts = state.clock.stopped(self.at), state.receipts + 1
            self.events[-1] = replace(self.events[-1], receipt=str(state.receipts))
