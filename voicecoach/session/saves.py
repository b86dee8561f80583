"""One game's saved journals: starting one, going on with one, and reading one again."""

import functools
import operator
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from voicecoach import paths
from voicecoach.disk import keep_private
from voicecoach.errors import VoicecoachError
from voicecoach.games.game import State
from voicecoach.storage.journal import Journal, journals

Setup = TypeVar("Setup")

LATEST = "latest"


@dataclass(frozen=True)
class Checkpoint(Generic[Setup, State]):
    """Where a session starts from. With no journal, nothing is kept."""

    setup: Setup
    state: State
    journal: Journal | None = None
    is_resumed: bool = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.journal:
            self.journal.close()

    def events(self, kinds: Iterable[type]) -> Iterable[Any]:
        """All that have happened so far."""
        return self.journal.events(functools.reduce(operator.or_, kinds)) if self.journal else ()


@dataclass(frozen=True)
class SavedGames(Generic[Setup, State]):
    """`folder` is in the user's home. `noun` and `command` are for telling them what to do."""

    folder: str
    noun: str
    command: str
    setup_type: type[Setup]
    state_type: type[State]
    first_state: Callable[[Setup], State]
    is_finished: Callable[[State], bool]

    @property
    def how_to_go_on(self) -> str:
        return f"The {self.noun} is saved. To go on: {self.command} --resume"

    def journals(self) -> list[Path]:
        """Newest first."""
        keep_private(paths.home() / self.folder)
        return journals(paths.home() / self.folder)

    def start(self, setup: Setup) -> Checkpoint[Setup, State]:
        state = self.first_state(setup)
        return Checkpoint(setup, state, Journal.create(paths.home() / self.folder, setup, state))

    def open(self, path: Path) -> Checkpoint[Setup, State]:
        with ExitStack() as unless_read:
            journal = unless_read.enter_context(Journal(path))
            setup, state = journal.setup(self.setup_type), journal.state(self.state_type)
            unless_read.pop_all()
        return Checkpoint(setup, state, journal, is_resumed=True)

    def unfinished(self, wanted: str) -> Checkpoint[Setup, State]:
        """`wanted` is a file, or `LATEST`."""
        if wanted != LATEST:
            return self.open(Path(wanted))
        for path in self.journals():
            with self.open(path) as checkpoint:
                was_finished = self.is_finished(checkpoint.state)
            if not was_finished:
                return self.open(path)
        raise VoicecoachError(f"There is no unfinished {self.noun}. Start one with: {self.command}")

    def played(self, wanted: str) -> Checkpoint[Setup, State]:
        found = self.journals() if wanted == LATEST else [Path(wanted)]
        if not found:
            raise VoicecoachError(
                f"No {self.noun} has been played yet. Start one with: {self.command}"
            )
        return self.open(found[0])
