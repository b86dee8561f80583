"""The one loop: an input steps the game, is journalled, and only then shown and announced."""

import random
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic

from voicecoach.errors import VoicecoachError
from voicecoach.games.game import (
    Announced,
    Draw,
    Drawn,
    Event,
    Game,
    Gesture,
    Heartbeat,
    Input,
    State,
    TimeUp,
)

_HEARTBEAT_SECONDS = 3.0

# For each line that is over: its receipt, and whether nobody needs time to get ready.
Receipts = deque[tuple[str, bool]]


@dataclass(frozen=True)
class Tick:
    """Time has passed. Speech up to `heard_until` has been decoded."""

    at: float
    heard_until: float


class InputFaultError(Exception):
    """A bug, met in one input. The game is whole and can go on, once the bug is reported."""

    def __init__(self) -> None:
        super().__init__("Something went wrong in voicecoach, but the game goes on.")


def shuffled(seed: int, draw: Draw) -> tuple[int, ...]:
    # Only random() itself is promised to stay the same between versions of Python.
    generator = random.Random(f"{seed}/{draw.purpose}/{draw.index}")
    return tuple(sorted(range(1, draw.size + 1), key=lambda _: generator.random()))


class Loop(Generic[State, Event]):
    """Run from one thread. Other threads may call `announced`, and read `state` and `now`."""

    def __init__(
        self,
        game: Game[State, Event],
        state: State,
        watch: Callable[[Event], None],
        *,
        journal: Callable[[Input, Sequence[Event], State], None] | None = None,
        seed: int = 0,
        now: float = 0.0,
        receipts: Receipts | None = None,
    ) -> None:
        self.state = state
        self.now = now
        self.steps = 0
        self._game = game
        self._watch = watch
        self._journal = journal
        self._seed = seed
        self._stepped_at = now
        self._receipts = Receipts() if receipts is None else receipts

    @property
    def is_over(self) -> bool:
        return self._game.is_over(self.state)

    def run(self, inputs: Iterable[Input | Tick]) -> None:
        self._settle()
        remaining = iter(inputs)
        while not self.is_over and (happening := next(remaining, None)):
            self.take(happening)

    def take(self, happening: Input | Tick) -> None:
        self._fire_deadlines(happening)
        self.now = max(self.now, happening.at)
        if isinstance(happening, Input):
            self._step(happening)
        elif self.now - self._stepped_at >= _HEARTBEAT_SECONDS:
            self._step(Heartbeat(self.now))
        self._settle()

    def announced(self, receipt: str, at_once: bool = False) -> None:
        self._receipts.append((receipt, at_once))

    def _fire_deadlines(self, until: Input | Tick) -> None:
        heard_until = until.heard_until if isinstance(until, Tick) else until.at
        if isinstance(until, Gesture):
            heard_until = float("-inf")
        while deadline := self._game.deadline(self.state):
            if deadline.at > (heard_until if deadline.after_speech else until.at):
                return
            self.now = max(self.now, deadline.at)
            self._step(TimeUp(deadline.at))
            self._settle()

    def _settle(self) -> None:
        """Give the game whatever it is waiting for that needs no one at the table."""
        while True:
            if draw := self._game.draw(self.state):
                self._step(Drawn(self.now, shuffled(self._seed, draw)))
            elif self._receipts:
                self._step(Announced(self.now, *self._receipts.popleft()))
            else:
                return

    def _step(self, happening: Input) -> None:
        try:
            state, events = self._game.step(self.state, happening)
        except Exception as error:
            # The loop's own inputs would only come again.
            if isinstance(happening, TimeUp | Drawn | Heartbeat):
                raise
            raise InputFaultError from error
        if self._journal:
            self._journal(happening, events, state)
        self.state, self._stepped_at = state, self.now
        self.steps += 1
        self._tell(events)

    def _tell(self, events: Sequence[Event]) -> None:
        """One that cannot be shown does not hold back the rest."""
        fault = None
        for event in events:
            try:
                self._watch(event)
            except (VoicecoachError, OSError):
                raise
            except Exception as error:
                fault = fault or error
        if fault:
            raise InputFaultError from fault
