"""What each drill must do in its rounds. The rest is the same for all, and is in rules.py."""

from abc import ABC, abstractmethod

from voicecoach.games.drills.inputs import Answer, Shout
from voicecoach.games.drills.turn import Turn


class Exercise(ABC):
    def __init__(self, turn: Turn) -> None:
        self.turn, self.setup, self.state = turn, turn.setup, turn.state

    @abstractmethod
    def begin(self) -> None:
        """After a briefing or a verdict."""

    @abstractmethod
    def repeat(self) -> None:
        """Say again what is wanted now."""

    @abstractmethod
    def hear(self, speech: Shout | Answer) -> None: ...

    @abstractmethod
    def help(self) -> None: ...

    @abstractmethod
    def skip(self) -> None: ...

    @abstractmethod
    def due(self) -> float | None:
        """When `time_up` is next wanted, on the state's clock."""

    @abstractmethod
    def time_up(self) -> None: ...
