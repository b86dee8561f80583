"""A game on its loop, with a journal to keep it and a presenter to tell of it."""

from collections.abc import Sequence
from typing import Generic

from voicecoach.games.game import Announced, Drawn, Event, Game, Gesture, Heartbeat, Input, State
from voicecoach.loop import Loop
from voicecoach.session.narrator import Presenter
from voicecoach.storage.journal import Journal


class Compere(Generic[State, Event]):
    """The terminal and the table each add a way to feed it. Without a journal, nothing is kept."""

    def __init__(
        self,
        game: Game[State, Event],
        state: State,
        presenter: Presenter[Event],
        journal: Journal | None = None,
        seed: int = 0,
    ) -> None:
        self.stage, self.presenter, self.journal = presenter.stage, presenter, journal
        now = journal.last_time() if journal else 0.0
        self.loop = Loop(game, state, self.watch, journal=self._record, seed=seed, now=now)
        presenter.hand_back = self.loop.announced

    def watch(self, event: Event) -> None:
        """Called with each event, once it is journalled."""
        self.presenter.present(event, self.loop.now)

    def _record(self, happening: Input, events: Sequence[Event], state: State) -> None:
        if self.journal:
            self.journal.add(self.loop.now, happening, events, state)
        if not isinstance(happening, Announced | Drawn | Gesture | Heartbeat):
            self.presenter.begin_answer()
