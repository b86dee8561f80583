"""One game's saved journals: starting one, going on with one, and reading one again."""

import functools
import operator
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

from voicecoach import paths
from voicecoach.disk import keep_private
from voicecoach.errors import VoicecoachError
from voicecoach.games.game import Fact, State
from voicecoach.session.summaries import Section, Summary
from voicecoach.storage.journal import Journal, delete_journal, journals

Setup = TypeVar("Setup")

LATEST = "latest"
_HOW_TO_CHOOSE = (
    'To go on with another, find its number with "voicecoach games", '
    'and run "voicecoach games resume NUMBER".'
)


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

    def events(self, kinds: Iterable[type], only: Sequence[type[Fact]] = ()) -> Iterable[Any]:
        """All that have happened so far, which are of those `kinds`, or `only` some of them."""
        if not self.journal:
            return ()
        shape = functools.reduce(operator.or_, kinds)
        if not only:
            return self.journal.events(shape)
        tags = [f'"{kind.__struct_config__.tag}"' for kind in only]
        return (event for event in self.journal.events(shape, tags) if type(event) in only)


@dataclass(frozen=True)
class SavedGames(Generic[Setup, State]):
    """`folder` is in the user's home. `noun` and `command` are for telling them what to do.

    `summaries` has one for each game in a journal that got under way, and `report` is of one of
    those. A game that `writes_files` keeps them in a folder that is named after the journal.
    """

    folder: str
    noun: str
    command: str
    setup_type: type[Setup]
    state_type: type[State]
    first_state: Callable[[Setup], State]
    is_finished: Callable[[State], bool]
    summaries: Callable[[Checkpoint[Setup, State]], Sequence[Summary]]
    report: Callable[[Checkpoint[Setup, State], int], Sequence[Section]] = lambda *_: ()
    writes_files: bool = False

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

    def open(self, path: Path, to_play: bool = True) -> Checkpoint[Setup, State]:
        with ExitStack() as unless_read:
            journal = unless_read.enter_context(Journal(path, to_play))
            setup, state = journal.setup(self.setup_type), journal.state(self.state_type)
            unless_read.pop_all()
        return Checkpoint(setup, state, journal, is_resumed=True)

    def delete(self, path: Path) -> None:
        delete_journal(path)
        if self.writes_files and path.with_suffix("").is_dir():
            shutil.rmtree(path.with_suffix(""))

    def unfinished(self, wanted: str) -> Checkpoint[Setup, State]:
        """`wanted` is a file, or `LATEST`."""
        if wanted != LATEST:
            return self.open(Path(wanted))
        for path in self.journals():
            try:
                with self.open(path) as checkpoint:
                    was_finished = self.is_finished(checkpoint.state)
            except VoicecoachError as error:
                # It may be the game that was meant, so an older one is not opened in its place.
                raise VoicecoachError(f"{error} {_HOW_TO_CHOOSE}") from error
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
