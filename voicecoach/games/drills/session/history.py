"""Every coach's training history, in one SQLite file. See docs/drills.md."""

import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from datetime import date
from itertools import count
from math import inf
from pathlib import Path
from typing import Any, Self

from voicecoach import paths
from voicecoach.cards.team import Side
from voicecoach.errors import VoicecoachError
from voicecoach.games.drills import repetition
from voicecoach.games.drills.progress import DayTally, NameTally, Totals
from voicecoach.games.drills.repetition import Outcome
from voicecoach.games.drills.setup import LEVELS, RECENT_TIMES, Bests, Drill, Record
from voicecoach.storage.database import connect

FORMAT = 1

_APPLICATION_ID = int.from_bytes(b"VcHs")
_WAIT_SECONDS = 10
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    {Path(__file__).with_suffix(".sql").read_text(encoding="utf-8")}
    COMMIT;
"""
_PROFILES_TABLES = ("attempts", "name_totals", "day_totals", "stories")


class DamagedHistory(VoicecoachError):
    """No version of voicecoach could read it."""


@dataclass(frozen=True)
class Profile:
    """`side` is None until the coach has chosen one. `team` is as `--team` takes it."""

    name: str
    side: Side | None = None
    team: str | None = None
    level: int = 1
    has_won_the_cup: bool = False


@dataclass(frozen=True)
class Attempt:
    """`time` is local, in ISO 8601 with its offset."""

    time: str
    drill: str
    team: str
    side: str
    item: str
    number: int | None
    correct: bool
    helped: bool = False
    seconds: float | None = None
    stars: int = 0
    streak: int = 0
    fault: str | None = None
    foul: str | None = None
    heard: str | None = None


COLUMNS = tuple(field.name for field in fields(Attempt))


def history_file() -> Path:
    return paths.home() / "history.sqlite"


def set_aside(path: Path) -> Path:
    """Moves a damaged history to a name that is free, so that a new one can begin."""
    names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))


class History:
    """Several programs may have it open. Nothing is written to a file that fails the checks."""

    def __init__(self, path: Path) -> None:
        self.path = path
        path.parent.mkdir(parents=True, exist_ok=True)
        with self._explained():
            self._database = connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        try:
            self._check_or_create()
        except VoicecoachError:
            self._database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def profiles(self) -> list[Profile]:
        """Whoever trained last is first."""
        with self._explained():
            rows = self._rows("SELECT name, side, team, level FROM profiles ORDER BY turn DESC")
            last = len(LEVELS)
            return [
                Profile(name, side and Side(side), team, min(max(level, 1), last), level > last)
                for name, side, team, level in rows
            ]

    def profile(self, name: str) -> Profile | None:
        return next((each for each in self.profiles() if same_name(each.name, name)), None)

    def keep(self, profile: Profile) -> None:
        """A level is never taken away, whatever another drill has done meanwhile."""
        self._rows(
            """INSERT INTO profiles
            VALUES (?, ?, ?, ?, ?, (SELECT coalesce(max(turn), 0) + 1 FROM profiles))
            ON CONFLICT (key) DO UPDATE SET side = excluded.side, team = excluded.team,
                level = max(level, excluded.level), turn = excluded.turn""",
            _key(profile.name),
            *_columns(profile),
        )

    def check_is_free(self, name: str) -> None:
        if taken := self.profile(name):
            raise VoicecoachError(
                f"There is already a coach called {taken.name}. Use another name."
            )

    def rename(self, profile: Profile, name: str) -> None:
        old, new = _key(profile.name), _key(name)
        with self._transaction():
            if new != old:
                self.check_is_free(name)
            self._rows("UPDATE profiles SET key = ?, name = ? WHERE key = ?", new, name, old)
            for table in _PROFILES_TABLES:
                self._rows(f"UPDATE {table} SET profile = ? WHERE profile = ?", new, old)

    def delete(self, profile: Profile) -> None:
        with self._transaction():
            for table in _PROFILES_TABLES:
                self._rows(f"DELETE FROM {table} WHERE profile = ?", _key(profile.name))
            self._rows("DELETE FROM profiles WHERE key = ?", _key(profile.name))

    def count_story(self, profile: Profile, story: str) -> None:
        with self._transaction():
            self._keep_if_gone(profile)
            upsert = (
                "INSERT INTO stories VALUES (?, ?, 1) ON CONFLICT (profile, story) "
                "DO UPDATE SET times = times + 1"
            )
            self._rows(upsert, _key(profile.name), story)

    def add(self, profile: Profile, attempts: Iterable[Attempt]) -> None:
        """On the disk by the time it returns."""
        insert = f"INSERT INTO attempts VALUES (NULL, ?{', ?' * len(COLUMNS)})"
        key = _key(profile.name)
        with self._transaction():
            self._keep_if_gone(profile)
            self._database.executemany(insert, ((key, *vars(each).values()) for each in attempts))

    def record(self, profile: Profile, items: Iterable[str], today: date) -> Record:
        """`items` are the names and kinds of foul that a drill may ask about."""
        with self._explained():
            recent = {item: self._recent(profile, item) for item in items}
            needs = {item: repetition.need(some, today) for item, some in recent.items() if some}
            stars, bests, tried = self._honours(profile)
            met = self._rows(
                "SELECT story, times FROM stories WHERE profile = ?", _key(profile.name)
            )
            return Record(needs, bests, stars, profile.level, tried, dict(met))

    def times(self, profile: Profile, team: str, side: Side) -> tuple[float, ...]:
        """As in `Record`."""
        rows = self._rows(
            "SELECT CASE WHEN correct AND NOT helped THEN seconds ELSE ? END AS took FROM attempts "
            "WHERE profile = ? AND drill = 'names' AND team = ? AND side = ? AND took IS NOT NULL "
            "ORDER BY id DESC LIMIT ?",
            *(inf, _key(profile.name), team, side, RECENT_TIMES),
        )
        return tuple(took for (took,) in reversed(rows))

    def totals(self, profile: Profile) -> Totals:
        key = _key(profile.name)
        with self._explained():
            names = tuple(
                NameTally(*which, attempts=attempts, correct=correct, seconds=seconds)
                for *which, attempts, correct, seconds in self._rows(
                    "SELECT team, side, number, name, attempts, correct, round(seconds / timed, 2) "
                    "FROM name_totals WHERE profile = ? ORDER BY team, side, number",
                    key,
                )
            )
            days = tuple(
                DayTally(date.fromisoformat(day), attempts=attempts, correct=correct, seconds=mean)
                for day, attempts, correct, mean in self._rows(
                    "SELECT day, sum(attempts), sum(correct), "
                    "round(max(CASE drill WHEN 'names' THEN seconds / timed END), 2) "
                    "FROM day_totals WHERE profile = ? GROUP BY day ORDER BY day",
                    key,
                )
            )
            fouls = dict(
                self._rows(
                    "SELECT foul, count(*) AS times FROM attempts "
                    "WHERE profile = ? AND foul IS NOT NULL GROUP BY foul ORDER BY times DESC",
                    key,
                )
            )
            items = (*(each.name for each in names), *fouls)
            recent = {item: self._recent(profile, item) for item in items}
            stars, bests, _ = self._honours(profile)
        name, level, has_won = profile.name, profile.level, profile.has_won_the_cup
        return Totals(name, level, stars, bests, names, days, fouls, recent, has_won)

    def attempts(self, profile: Profile) -> list[tuple[Any, ...]]:
        """Oldest first, as `COLUMNS`. A list, so that a slow reader keeps no drill waiting."""
        query = f"SELECT {', '.join(COLUMNS)} FROM attempts WHERE profile = ? ORDER BY id"
        return self._rows(query, _key(profile.name))

    def _keep_if_gone(self, profile: Profile) -> None:
        """Another program may have renamed or deleted a coach who is still training here."""
        insert = "INSERT OR IGNORE INTO profiles VALUES (?, ?, ?, ?, ?, 0)"
        self._rows(insert, _key(profile.name), *_columns(profile))

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._explained(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    def _recent(self, profile: Profile, item: str) -> list[Outcome]:
        """A kind of foul is a weak spot in whichever drill it was committed."""
        latest = (
            "SELECT * FROM (SELECT id, time, correct AND NOT helped, seconds FROM attempts "
            "WHERE profile = ?1 AND {} = ?2 ORDER BY id DESC LIMIT ?3)"
        )
        query = f"{latest.format('item')} UNION {latest.format('foul')} ORDER BY id"
        rows = self._rows(query, _key(profile.name), item, repetition.RECENT)
        return [Outcome(date.fromisoformat(at[:10]), bool(ok), time) for _, at, ok, time in rows]

    def _honours(self, profile: Profile) -> tuple[int, Bests, frozenset[Drill]]:
        rows = self._rows(
            "SELECT drill, sum(stars), max(streak), min(quickest) FROM day_totals "
            "WHERE profile = ? GROUP BY drill",
            _key(profile.name),
        )
        quickest = {Drill(drill): seconds for drill, _, _, seconds in rows}
        streak = max((row[2] for row in rows), default=0)
        bests = Bests(streak, quickest.get(Drill.NAMES), quickest.get(Drill.SCHEME))
        return sum(row[1] for row in rows), bests, frozenset(quickest)

    def _check_or_create(self) -> None:
        if self._is_blank():
            with self._explained():
                self._database.executescript(_SCHEMA)
        if self._value("PRAGMA application_id") != _APPLICATION_ID:
            raise self._unusable("is not a voicecoach history")
        if (version := self._value("PRAGMA user_version")) != FORMAT:
            raise VoicecoachError(
                f"{self.path}: is in format {version}, and this voicecoach reads "
                f"format {FORMAT}. It was left as it is. Upgrade voicecoach."
            )
        if self._value("PRAGMA quick_check(1)") != "ok":
            raise self._unusable("is damaged")
        if not self._rows("PRAGMA table_info(stories)"):
            with self._explained():
                self._database.executescript(_SCHEMA)

    def _is_blank(self) -> bool:
        # SQLite is asked first, since that rolls back a creation that a crash cut short.
        self._rows("PRAGMA schema_version")
        return self.path.stat().st_size == 0

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self._database.execute(query, values).fetchall()

    def _value(self, query: str) -> Any:
        return self._rows(query)[0][0]

    def _unusable(self, problem: str) -> VoicecoachError:
        return DamagedHistory(
            f"{self.path}: {problem}. It was left as it is. "
            "Put back a copy, or move it away to start afresh."
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, ValueError, TypeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise VoicecoachError(
                    f"{self.path}: another program is holding it. Close that program."
                ) from error
            if isinstance(error, sqlite3.OperationalError) and code > sqlite3.SQLITE_ERROR:
                raise VoicecoachError(f"{self.path}: {error}. Check the disk.") from error
            raise self._unusable(f"is damaged ({error})") from error


def _columns(profile: Profile) -> tuple[object, ...]:
    """The cup is stored as the level after the last."""
    return profile.name, profile.side, profile.team, profile.level + profile.has_won_the_cup


def same_name(one: str, other: str) -> bool:
    return _key(one) == _key(other)


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
