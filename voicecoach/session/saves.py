"""One game's saved journals: starting one, going on with one, and showing one again."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from voicecoach import paths
from voicecoach.errors import VoicecoachError
from voicecoach.storage.journal import Journal, journals

LATEST = "latest"


@dataclass(frozen=True)
class SavedGames:
    """`folder` is in the user's home. `noun` and `command` are for telling them what to do."""

    folder: str
    noun: str
    command: str

    @property
    def how_to_go_on(self) -> str:
        return f"The {self.noun} is saved. To go on: {self.command} --resume"

    def journals(self) -> list[Path]:
        """Newest first."""
        return journals(paths.home() / self.folder)

    def create(self, setup: object, state: object) -> Journal:
        return Journal.create(paths.home() / self.folder, setup, state)

    def unfinished(self, wanted: str, is_over: Callable[[Journal], bool]) -> Journal:
        """`wanted` is a file, or `LATEST`."""
        if wanted != LATEST:
            return Journal(Path(wanted))
        for path in self.journals():
            with Journal(path) as journal:
                was_finished = is_over(journal)
            if not was_finished:
                return Journal(path)
        raise VoicecoachError(f"There is no unfinished {self.noun}. Start one with: {self.command}")

    def played(self, wanted: str) -> Journal:
        found = self.journals() if wanted == LATEST else [Path(wanted)]
        if not found:
            raise VoicecoachError(
                f"No {self.noun} has been played yet. Start one with: {self.command}"
            )
        return Journal(found[0])
