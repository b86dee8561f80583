"""Every coach's training history, in one SQLite file. See docs/drills.md."""

import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass, fields
from datetime import date
from pathlib import Path
from typing import Any, Self

from voicecoach import paths
from voicecoach.cards.team import Side
from voicecoach.errors import VoicecoachError
from voicecoach.games.drills import repetition
from voicecoach.games.drills.progress import DayTally, NameTally, Totals
from voicecoach.games.drills.repetition import Outcome
from voicecoach.games.drills.setup import LEVELS, Bests, Drill, Record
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


@dataclass(frozen=True)
class Profile:
    """`side` is None until the coach has chosen one. `team` is as `--team` takes it."""

    name: str
    side: Side | None = None
    team: str | None = None
    level: int = 1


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
            return [
                Profile(name, side and Side(side), team, min(max(level, 1), len(LEVELS)))
                for name, side, team, level in rows
            ]

    def profile(self, name: str) -> Profile | None:
        return next((each for each in self.profiles() if _key(each.name) == _key(name)), None)

    def keep(self, profile: Profile) -> None:
        """A level is never taken away, whatever another drill has done meanwhile."""
        self._rows(
            """INSERT INTO profiles
            VALUES (?, ?, ?, ?, ?, (SELECT coalesce(max(turn), 0) + 1 FROM profiles))
            ON CONFLICT (key) DO UPDATE SET side = excluded.side, team = excluded.team,
                level = max(level, excluded.level), turn = excluded.turn""",
            _key(profile.name),
            *astuple(profile),
        )

    def add(self, profile: Profile, attempts: Iterable[Attempt]) -> None:
        """On the disk by the time it returns."""
        insert = f"INSERT INTO attempts VALUES (NULL, ?{', ?' * len(COLUMNS)})"
        key = _key(profile.name)
        with self._explained(), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            self._database.executemany(insert, ((key, *vars(each).values()) for each in attempts))

    def record(self, profile: Profile, items: Iterable[str], today: date) -> Record:
        """`items` are the names and kinds of foul that a drill may ask about."""
        with self._explained():
            recent = {item: self._recent(profile, item) for item in items}
            needs = {item: repetition.need(some, today) for item, some in recent.items() if some}
            stars, bests, tried = self._honours(profile)
            return Record(needs, bests, stars, profile.level, tried)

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
        return Totals(profile.name, profile.level, stars, bests, names, days, fouls, recent)

    def attempts(self, profile: Profile) -> list[tuple[Any, ...]]:
        """Oldest first, as `COLUMNS`. A list, so that a slow reader keeps no drill waiting."""
        query = f"SELECT {', '.join(COLUMNS)} FROM attempts WHERE profile = ? ORDER BY id"
        return self._rows(query, _key(profile.name))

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
        return VoicecoachError(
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


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
