"""The one loop: an input steps the game, and its events go to whoever is watching."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Protocol, TypeVar

State = TypeVar("State")
Input = TypeVar("Input", contravariant=True)
Event = TypeVar("Event", covariant=True)


class Game(Protocol[State, Input, Event]):
    def step(self, state: State, happening: Input) -> tuple[State, Sequence[Event]]: ...


class Loop(Generic[State, Input, Event]):
    def __init__(
        self,
        game: Game[State, Input, Event],
        state: State,
        watchers: Sequence[Callable[[Event], None]],
    ) -> None:
        self._game = game
        self._watchers = watchers
        self.state = state

    def run(self, inputs: Iterable[Input]) -> None:
        for happening in inputs:
            self.state, events = self._game.step(self.state, happening)
            for event in events:
                for watcher in self._watchers:
                    watcher(event)
