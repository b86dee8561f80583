"""The turn report that is sent round: its data, and the same as plain text."""

from collections.abc import Sequence

from msgspec import Struct

from voicecoach.games.eurologica.commentary import commentary, scoreline
from voicecoach.games.eurologica.events import Result, Reveal, Table
from voicecoach.games.eurologica.lines import injury_news, revelation, standing
from voicecoach.games.eurologica.schedule import TURNS, Pair, sets_of
from voicecoach.games.eurologica.table import Row
from voicecoach.games.eurologica.views import PublicView

COLUMNS = {
    "P": "Played",
    "W": "Won",
    "D": "Drawn",
    "L": "Lost",
    "F": "Goals for",
    "A": "Goals against",
    "GD": "Goal difference",
    "Pts": "Points",
}


class Report(Struct, frozen=True):
    """`positions` has each team's place after each turn so far."""

    turn: int
    results: dict[int, tuple[Result, ...]]
    table: Table
    positions: dict[str, tuple[int, ...]]
    fixtures: dict[int, tuple[Pair, ...]]
    reveal: Reveal | None

    @property
    def title(self) -> str:
        return f"Eurologica: turn {self.turn} of {TURNS}"


def turn_report(view: PublicView, turn: int) -> Report:
    """Made from the public view alone, so it cannot hold a secret."""
    places = [{row.team: row.position for row in table.rows} for table in view.tables[:turn]]
    return Report(
        turn,
        {n: tuple(result for result in view.results if result.set == n) for n in sets_of(turn)},
        view.tables[turn - 1],
        {team: tuple(place[team] for place in places) for team in view.teams},
        {n: view.fixtures[n - 1] for n in sets_of(turn + 1)} if turn < TURNS else {},
        view.reveal if turn == TURNS else None,
    )


def report_text(report: Report, in_sentences: bool = False) -> str:
    """`in_sentences` is for a screen reader, which makes little of columns."""
    rows = report.table.rows
    lines = [report.title]
    for number, results in report.results.items():
        lines += ["", f"SET {number}"]
        for result in results:
            lines += [scoreline(result, result.score), *(f"    {x}" for x in story(result))]
    lines += ["", "TABLE", *(map(standing, rows) if in_sentences else table_columns(rows))]
    if news := injury_news(report.table.injuries):
        lines += ["", "INJURIES", *news]
    for number, fixtures in report.fixtures.items():
        lines += ["", f"NEXT: SET {number}", *(f"{home} v {away}" for home, away in fixtures)]
    if report.reveal:
        lines += ["", *revelation(report.reveal)]
    return "\n".join(lines) + "\n"


def story(result: Result) -> list[str]:
    """The commentary without the final score, which a report gives first."""
    return commentary(result)[:-1]


def figures(row: Row) -> list[str]:
    """One for each of `COLUMNS`."""
    counts = row.played, row.won, row.drawn, row.lost, row.goals_for, row.goals_against
    difference = f"{row.goal_difference:+}" if row.goal_difference else "0"
    return [*map(str, counts), difference, str(row.points)]


def table_columns(rows: Sequence[Row]) -> list[str]:
    width = max(len(row.team) for row in rows)
    cells = [("", "", list(COLUMNS)), *((row.position, row.team, figures(row)) for row in rows)]
    return [
        f"{place:>1}  {team:<{width}} {''.join(f'{figure:>4}' for figure in numbers)}"
        for place, team, numbers in cells
    ]
