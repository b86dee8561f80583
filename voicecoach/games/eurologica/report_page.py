"""The turn report as one web page, with no script and nothing to fetch."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from voicecoach.games.eurologica.events import Result, Reveal
from voicecoach.games.eurologica.lines import injury_news, verdict
from voicecoach.games.eurologica.report import COLUMNS, Report, figures, story
from voicecoach.games.eurologica.schedule import TEAMS, TURNS
from voicecoach.games.eurologica.words import ordinal

# Okabe and Ito's colours, which most colour-blind people can tell apart, with grey for yellow.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#222222", "#8a8a8a")
_LEFT, _TOP, _ACROSS, _DOWN = 46, 40, 46, 32
_LETTER_WIDTH = 8.5


def report_page(report: Report) -> str:
    style = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
    news = injury_news(report.table.injuries)
    results = (
        _section(f"Set {number}", "".join(map(_match, matches)))
        for number, matches in report.results.items()
    )
    fixtures = (
        _section(f"Next: set {number}", _list(f"{home} v {away}" for home, away in matches))
        for number, matches in report.fixtures.items()
    )
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{report.title}</title><style>{style}</style><h1>{report.title}</h1><main>",
        _reveal(report.reveal) if report.reveal else "",
        *results,
        _section("Table", _table(report) + _list(news)),
        _section("Positions after each turn", positions_chart(report)),
        *fixtures,
        "</main></html>\n",
    ]
    return "\n".join(parts)


def positions_chart(report: Report) -> str:
    """Each line ends in its team's name, so that colour is never the only key."""
    # Teams that share a place are drawn one below the other, or their names would overlap.
    turns = [
        sorted(report.positions, key=lambda team: report.positions[team][turn])
        for turn in range(report.turn)
    ]
    longest = max(map(len, report.positions))
    end = _LEFT + _ACROSS * (report.turn - 1)
    width = max(end + 20 + longest * _LETTER_WIDTH, _LEFT + _ACROSS * TURNS + 90)
    marks = [
        f'<text class="axis" x="4" y="{_TOP + _DOWN * row}">{ordinal(row + 1)}</text>'
        for row in range(TEAMS)
    ] + [
        f'<text class="axis turn" x="{_LEFT + _ACROSS * turn}" y="12">{turn + 1}</text>'
        for turn in range(TURNS)
    ]
    for team, colour in zip(report.positions, _COLOURS, strict=True):
        points = [
            (_LEFT + _ACROSS * turn, _TOP + _DOWN * order.index(team))
            for turn, order in enumerate(turns)
        ]
        marks += [
            f'<g color="{colour}"><polyline points="{" ".join(f"{x},{y}" for x, y in points)}"/>',
            *(f'<circle cx="{x}" cy="{y}" r="5"/>' for x, y in points),
            f'<text x="{end + 12}" y="{points[-1][1]}">{escape(team)}</text></g>',
        ]
    words = " ".join(
        f"{team}: {', '.join(map(ordinal, places))}." for team, places in report.positions.items()
    )
    box = f"0 0 {width:.0f} {_TOP + _DOWN * TEAMS - 12}"
    return f'<svg viewBox="{box}" role="img" aria-label="{escape(words)}">{"".join(marks)}</svg>'


def _section(heading: str, body: str, kind: str = "") -> str:
    return f'<section class="{kind}"><h2>{escape(heading)}</h2>{body}</section>'


def _list(lines: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return f"<ul>{items}</ul>" if items else ""


def _match(result: Result) -> str:
    home, away = map(escape, result.fixture)
    score = f"<b>{result.home}–{result.away}</b>"
    return f"<h3><span>{home}</span> {score} <span>{away}</span></h3>{_list(story(result))}"


def _table(report: Report) -> str:
    headings = "".join(
        f'<th scope="col"><abbr title="{title}">{short}</abbr></th>'
        for short, title in COLUMNS.items()
    )
    rows = "".join(
        f'<tr><td>{row.position}</td><th scope="row">{escape(row.team)}</th>'
        f"{''.join(f'<td>{figure}</td>' for figure in figures(row))}</tr>"
        for row in report.table.rows
    )
    return f'<table><tr><td></td><th scope="col">Team</th>{headings}</tr>{rows}</table>'


def _reveal(reveal: Reveal) -> str:
    owners = (f"{ordinal(each.position)}: {each.team} ({each.player})" for each in reveal.owners)
    return _section(verdict(reveal), _list(owners), "reveal")
