"""A coach's progress in the terminal: with charts, or in plain sentences."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from voicecoach.games.drills import report_lines
from voicecoach.games.drills.progress import DayTally, Progress

_BAR_WIDTH = 10
_CHART_LINES = 4
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def report(coach: Progress) -> RenderableType:
    parts: list[RenderableType] = [
        Text(report_lines.standing(coach), "bold"),
        Text(report_lines.score(coach)),
    ]
    for (team, side), names in groupby(coach.names, key=lambda each: (each.team, each.side)):
        table = Table(box=None, pad_edge=False)
        table.add_column(Text(f"{team}, {side}"))
        for header in ("", "Right", "Tries", "Reaction"):
            table.add_column(header, justify="right")
        for each in names:
            bar = Text(f"{'█' * round(each.accuracy * _BAR_WIDTH):░<{_BAR_WIDTH}}", "green")
            figures = f"{each.accuracy:.0%}", f"{each.attempts:,}", _seconds(each.seconds)
            table.add_row(Text(f"{each.number} {each.name}"), bar, *figures)
        parts += [Text(), table]
    if coach.trend:
        parts += [Text(), _trend(coach.trend)]
    return Group(*parts, Text(), *map(Text, _closing(coach)), Text())


def plain_report(coach: Progress) -> list[str]:
    names = (
        f"{n.team}, {n.side}, number {n.number}, {n.name}: {report_lines.tally(n)}"
        for n in coach.names
    )
    days = (f"{each.day.day} {each.day:%B}: {report_lines.tally(each)}" for each in coach.trend)
    return [
        report_lines.standing(coach),
        report_lines.score(coach),
        *_closing(coach),
        *names,
        *days,
    ]


def _closing(coach: Progress) -> Iterator[str]:
    yield from (report_lines.fouls(coach), report_lines.bests(coach))
    yield "Practise next:"
    yield from (f"  drill {each.drill}: {each.reason}" for each in coach.practise)


def _seconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds:.1f} s"


def _trend(days: Sequence[DayTally]) -> Text:
    lines = _chart("Right, by day", [day.accuracy for day in days], 1, ".0%", "green")
    times = [day.seconds for day in days]
    if slowest := max(time or 0 for time in times):
        lines += _chart("Reaction in seconds", times, slowest, ".1f", "cyan")
    dates = ("".join(f"{day.day:{form}}".center(5) for day in days) for form in ("%d", "%b"))
    return Text("\n").join([*lines, *(Text(row, "dim") for row in dates)])


def _chart(
    title: str, values: Sequence[float | None], top: float, form: str, style: str
) -> list[Text]:
    eighths = [round((value or 0) / top * 8 * _CHART_LINES) for value in values]
    bars = (
        "".join(f" {_EIGHTHS[min(max(height - 8 * line, 0), 8)] * 3} " for height in eighths)
        for line in reversed(range(_CHART_LINES))
    )
    labels = "".join(("-" if value is None else f"{value:{form}}").center(5) for value in values)
    return [Text(title, "bold"), *(Text(row, style) for row in bars), Text(labels)]
