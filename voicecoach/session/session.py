"""One running game, in the terminal or at the table."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic

from voicecoach.games.game import (
    Announced,
    Drawn,
    Event,
    Game,
    Gesture,
    Heartbeat,
    Input,
    Interrupted,
    State,
)
from voicecoach.loop import Loop, Tick
from voicecoach.session.interpreter import Interpreter
from voicecoach.session.presenter import Presenter
from voicecoach.session.saves import Checkpoint


class Session(Generic[State, Event]):
    """Each game's subclass brings its rules and its interpreter. One thread runs it."""

    def __init__(
        self,
        game: Game[State, Event],
        checkpoint: Checkpoint[Any, State],
        interpreter: Interpreter,
        presenter: Presenter[Event],
        seed: int = 0,
    ) -> None:
        self.game, self.interpreter, self.presenter = game, interpreter, presenter
        self.narrator, self.devices = presenter.narrator, presenter.devices
        self.journal, self.is_resumed = checkpoint.journal, checkpoint.is_resumed
        self.loop = Loop(
            game,
            checkpoint.state,
            self.watch,
            journal=self._record,
            seed=seed,
            now=self.journal.last_time() if self.journal else 0.0,
            receipts=self.narrator.receipts,
        )

    @property
    def awaits_microphone(self) -> bool:
        """Whether a lost microphone has paused it. Games that can be paused so all say so alike."""
        return bool(getattr(self.loop.state, "awaits_microphone", False))

    def opening(self) -> Iterable[Input]:
        """What the game is given before anybody speaks."""
        return [Interrupted(self.loop.now, "We are back.")] if self.is_resumed else []

    def begin(self) -> None:
        self.loop.run(self.opening())

    def take(self, happenings: Iterable[Input | Tick]) -> None:
        for happening in happenings:
            if not self.loop.is_over:
                self.loop.take(happening)

    def watch(self, event: Event) -> None:
        """Called with each event, once it is journalled."""
        self.presenter.present(event, self.loop.now)

    def save_clock(self) -> None:
        self.take([Heartbeat(self.loop.now)])

    def close(self) -> None:
        if self.journal:
            self.journal.close()

    def _record(self, happening: Input, events: Sequence[Event], state: State) -> None:
        if self.journal:
            self.journal.add(self.loop.now, happening, events, state)
        if not isinstance(happening, Announced | Drawn | Gesture | Heartbeat):
            self.narrator.begin_answer()
