"""Every game that has been played, of every kind, as the lobby and the terminal list them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from voicecoach.errors import VoicecoachError
from voicecoach.games.spec import GameSpec
from voicecoach.session.league import Standing, league_table
from voicecoach.session.saves import Checkpoint, SavedGames
from voicecoach.session.summaries import Result, Section, Summary
from voicecoach.storage.journal import InUse, damaged

_GONE = "That saved game is no longer there."


class Played(Struct, frozen=True, omit_defaults=True):
    """A journal with rematches has several `parts`, and only the last can be gone on with.

    `when` is the time that the journal was last played, in ISO 8601.
    """

    game: str
    journal: str
    when: str
    status: Literal["finished", "unfinished", "in_use", "unreadable"]
    label: str
    people: str = ""
    part: int = 0
    parts: int = 1
    last_ruling: str | None = None
    problem: str | None = None


class Listing(Struct, frozen=True):
    """`played` is newest first."""

    played: list[Played]
    league: list[Standing]


class Archive:
    """A journal is read again only once it has changed."""

    def __init__(self, games: Iterable[GameSpec]) -> None:
        self.saves: dict[str, SavedGames[Any, Any]] = {
            game.name: saves for game in games if (saves := game.saved_games())
        }
        self._known: dict[Path, tuple[tuple[int, int], Sequence[Summary]]] = {}

    def listing(self) -> Listing:
        found = [
            (status.st_mtime_ns, status.st_size, game, path)
            for game, saves in self.saves.items()
            for path in saves.journals()
            for status in [path.stat()]
        ]
        played: list[Played] = []
        results: list[Result] = []
        for changed, size, game, path in sorted(found, reverse=True):
            when = datetime.fromtimestamp(changed // 10**9).astimezone().isoformat()
            where = game, path.name, when
            try:
                summaries = self._summaries(game, path, (changed, size))
            except InUse as error:
                played.append(Played(*where, "in_use", path.name, problem=str(error)))
            except VoicecoachError as error:
                played.append(Played(*where, "unreadable", path.name, problem=str(error)))
            else:
                for part, summary in reversed(list(enumerate(summaries))):
                    played.append(_played(where, summary, part, len(summaries)))
                    results += summary.results
        return Listing(played, league_table(results))

    def path(self, game: str, journal: str) -> Path:
        """A page's text is only ever compared with a file's name, never made into a path."""
        for path in self.saves[game].journals() if game in self.saves else ():
            if path.name == journal:
                return path
        raise VoicecoachError(_GONE)

    def report(self, game: str, journal: str, part: int) -> Sequence[Section]:
        with self._reading(game, self.path(game, journal)) as checkpoint:
            if part not in range(len(self.saves[game].summaries(checkpoint))):
                raise VoicecoachError(_GONE)
            return self.saves[game].report(checkpoint, part)

    def delete(self, game: str, journal: str) -> None:
        path = self.path(game, journal)
        self.saves[game].delete(path)

    def _summaries(self, game: str, path: Path, version: tuple[int, int]) -> Sequence[Summary]:
        if path not in self._known or self._known[path][0] != version:
            with self._reading(game, path) as checkpoint:
                self._known[path] = version, self.saves[game].summaries(checkpoint)
        return self._known[path][1]

    @contextmanager
    def _reading(self, game: str, path: Path) -> Iterator[Checkpoint[Any, Any]]:
        try:
            with self.saves[game].open(path, to_play=False) as checkpoint:
                yield checkpoint
        except (LookupError, ValueError) as error:
            # Damage can leave every value well formed, and the game that they make impossible.
            raise damaged(path, error) from error


def _played(where: tuple[str, str, str], summary: Summary, part: int, parts: int) -> Played:
    return Played(
        *where,
        "finished" if summary.is_finished else "unfinished",
        summary.label,
        summary.people,
        part,
        parts,
        summary.last_ruling,
    )
