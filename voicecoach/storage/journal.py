"""A game's journal: one SQLite file, with every input and its events. See docs/formats.md."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from voicecoach.disk import keep_private, move
from voicecoach.errors import VoicecoachError
from voicecoach.storage.database import connect
from voicecoach.storage.naming import dated_path

FORMAT = 1
SUFFIX = ".sqlite"

_APPLICATION_ID = int.from_bytes(b"VcJr")
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE game (setup TEXT NOT NULL, state TEXT NOT NULL);
    CREATE TABLE entries (
        number INTEGER PRIMARY KEY, at REAL NOT NULL, input TEXT NOT NULL, events TEXT NOT NULL
    );
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR)

Shape = TypeVar("Shape")


class InUse(VoicecoachError):
    """Another program, or the table, is playing that game."""


class Journal:
    """One opened `to_play` stays locked until closed, so that two programs never run one game.

    It has the game's secrets, so only its owner may read it.
    """

    def __init__(self, path: Path, to_play: bool = True) -> None:
        self.path = path
        # Even a reader may write, to undo the half commit that a crash left.
        address, seconds = f"{path.resolve().as_uri()}?mode=rw", 1 if to_play else 0.05
        with self._explained():
            self._database = connect(address, uri=True, timeout=seconds)
        try:
            self._check()
            if to_play:
                self._lock()
        except VoicecoachError:
            self.close()
            raise
        keep_private(path)

    @classmethod
    def create(cls, folder: Path, setup: object, state: object) -> Self:
        """The file gets its name only once it is whole."""
        path = dated_path(folder, SUFFIX)
        draft = path.with_suffix(".unfinished")
        keep_private(folder)
        try:
            database = connect(draft)
            with database:
                database.executescript(f"BEGIN; {_SCHEMA}")
                database.execute("INSERT INTO game VALUES (?, ?)", (_json(setup), _json(state)))
            database.close()
        except sqlite3.Error as error:
            raise VoicecoachError(f"{folder}: cannot keep a journal there ({error}).") from error
        move(draft, path)
        return cls(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._database.close()

    def setup(self, shape: type[Shape]) -> Shape:
        with self._explained():
            return msgspec.json.decode(self._value("SELECT setup FROM game"), type=shape)

    def state(self, shape: type[Shape]) -> Shape:
        with self._explained():
            return msgspec.json.decode(self._value("SELECT state FROM game"), type=shape)

    def last_time(self) -> float:
        with self._explained():
            return float(self._value("SELECT coalesce(max(at), 0) FROM entries"))

    def inputs(self, shape: Any) -> Iterator[Any]:
        return self._decoded("SELECT input FROM entries ORDER BY number", shape)

    def events(self, shape: Any, mentioning: Sequence[str] = ("",)) -> Iterator[Any]:
        """Entries that mention none of those texts are passed over, which is far quicker."""
        wanted = " OR ".join(["instr(events, ?)"] * len(mentioning))
        query = f"SELECT events FROM entries WHERE {wanted} ORDER BY number"
        for events in self._decoded(query, list[shape], mentioning):
            yield from events

    def add(self, at: float, happening: object, events: Sequence[object], state: object) -> None:
        """On the disk by the time it returns."""
        with self._explained(), self._database:
            entry = (at, _json(happening), _json(events))
            self._database.execute("INSERT INTO entries VALUES (NULL, ?, ?, ?)", entry)
            self._database.execute("UPDATE game SET state = ?", (_json(state),))

    def _check(self) -> None:
        with self._explained():
            if self._value("PRAGMA application_id") != _APPLICATION_ID:
                raise VoicecoachError(f"{self.path}: is not a voicecoach journal.")
            if (version := self._value("PRAGMA user_version")) != FORMAT:
                raise VoicecoachError(
                    f"{self.path}: is in format {version}, and this voicecoach reads "
                    f"format {FORMAT}. Upgrade voicecoach."
                )

    def _lock(self) -> None:
        with self._explained():
            self._database.executescript(
                "PRAGMA synchronous = FULL; PRAGMA locking_mode = EXCLUSIVE;"
                "BEGIN EXCLUSIVE; COMMIT;"
            )

    def _decoded(self, query: str, shape: Any, values: Sequence[str] = ()) -> Iterator[Any]:
        decoder = msgspec.json.Decoder(shape)
        with self._explained():
            for (text,) in self._database.execute(query, values):
                yield decoder.decode(text)

    def _value(self, query: str) -> Any:
        return next(self._database.execute(query), [""])[0]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeError, TypeError) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
            if code == sqlite3.SQLITE_BUSY:
                raise InUse(f"{self.path}: is open in another voicecoach. Close it.") from error
            if isinstance(error, sqlite3.OperationalError) and code not in _DAMAGE:
                problem = f"{self.path}: {error}. Check the name and the disk."
                raise VoicecoachError(problem) from error
            raise damaged(self.path, error) from error


def damaged(path: Path, error: Exception) -> VoicecoachError:
    # SQLite's complaint can quote the text that it could not read, secrets and all.
    cause = str(error).partition(" with text")[0]
    return VoicecoachError(f"{path}: is damaged ({cause}). Move it out of that folder.")


def journals(folder: Path) -> list[Path]:
    """Newest first, without the hidden files that a Mac leaves beside each one that it copies."""
    found = filter(Path.is_file, folder.glob(f"[!.]*{SUFFIX}"))
    return sorted(found, key=lambda path: path.stat().st_mtime_ns, reverse=True)


def delete_journal(path: Path) -> None:
    """Even a damaged one, but not one that is being played."""
    try:
        Journal(path).close()
    except InUse:
        raise
    except VoicecoachError:
        pass
    path.unlink()
    Path(f"{path}-journal").unlink(missing_ok=True)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
