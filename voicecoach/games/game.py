"""What a game is to the loop, and the inputs that any game may get."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec import Struct

from voicecoach.referee.calls import Call

State = TypeVar("State")
Event = TypeVar("Event")

# The one reason for an interruption that a `Recovered` may follow.
MICROPHONE_LOST = "The microphone was lost."


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Fact(Struct, frozen=True, tag_field="kind", tag=_snake_case):
    """An input or an event. Journals store its class and field names, so those must not change."""


class Input(Fact, frozen=True):
    """`at` is seconds on the loop's clock. For speech it is when it was said, not decoded."""

    at: float


class Gesture(Input, frozen=True):
    """Made by hand while people talk, so speech from before it may still be on its way."""


class TimeUp(Input, frozen=True):
    """The state's deadline has come."""


class Heartbeat(Input, frozen=True):
    """Journalled every few seconds, so that a crash loses little of the clock."""


class Interrupted(Input, frozen=True):
    """The referee was away: a crash, a laptop's sleep or a lost microphone."""

    reason: str


class Recovered(Input, frozen=True):
    """The lost microphone is back. A game that the loss paused should go on."""


class Announced(Input, frozen=True):
    """The line with this receipt is over. `at_once` means that nobody needs time to get ready."""

    receipt: str
    at_once: bool = False


class Called(Input, frozen=True):
    """A coach has made a call, for a game that does not ask whose voice it was."""

    call: Call


class Drawn(Input, frozen=True):
    """The answer to a `Draw`."""

    order: tuple[int, ...]


@dataclass(frozen=True)
class Draw:
    """A shuffle of 1 to `size`. The same purpose and index always give the same order."""

    purpose: str
    index: int
    size: int


@dataclass(frozen=True)
class Deadline:
    """With `after_speech`, whatever was said before `at` is heard first."""

    at: float
    after_speech: bool = False


class Game(ABC, Generic[State, Event]):
    @abstractmethod
    def step(self, state: State, happening: Input) -> tuple[State, Sequence[Event]]:
        """The next state and what happened on the way. `state` is left as it was."""

    def deadline(self, state: State) -> Deadline | None:
        return None

    def draw(self, state: State) -> Draw | None:
        """The shuffle or roll that the state is waiting for."""
        return None

    def is_over(self, state: State) -> bool:
        """Whether the loop should stop, with nothing left to ask or to overrule."""
        return False
