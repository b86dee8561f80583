"""The league table."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from voicecoach.games.eurologica.match import Score
from voicecoach.games.eurologica.schedule import Pair


class Row(Struct, frozen=True):
    """Teams that nothing separates share a position."""

    team: str
    position: int = 1
    played: int = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    goals_for: int = 0
    goals_against: int = 0
    points: int = 0

    @property
    def goal_difference(self) -> int:
        return self.goals_for - self.goals_against


def table_after(
    table: Iterable[Row], results: Iterable[tuple[Pair, Score]], win_points: int
) -> tuple[Row, ...]:
    rows = {row.team: row for row in table}
    for (home, away), (home_goals, away_goals) in results:
        rows[home] = _after_match(rows[home], home_goals, away_goals, win_points)
        rows[away] = _after_match(rows[away], away_goals, home_goals, win_points)
    ranked = sorted((_merit(row), team) for team, row in rows.items())
    merits = [merit for merit, _ in ranked]
    return tuple(replace(rows[team], position=merits.index(merit) + 1) for merit, team in ranked)


def points_for(scored: int, conceded: int, win_points: int) -> int:
    return win_points if scored > conceded else int(scored == conceded)


def _after_match(row: Row, scored: int, conceded: int, win_points: int) -> Row:
    return replace(
        row,
        played=row.played + 1,
        won=row.won + (scored > conceded),
        drawn=row.drawn + (scored == conceded),
        lost=row.lost + (scored < conceded),
        goals_for=row.goals_for + scored,
        goals_against=row.goals_against + conceded,
        points=row.points + points_for(scored, conceded, win_points),
    )


def _merit(row: Row) -> tuple[int, int, int]:
    return -row.points, -row.goal_difference, -row.goals_for
