"""The options that start a season, and finding a player in it."""

from collections.abc import Callable
from pathlib import Path

import click

from voicecoach.cli.screen import Screen
from voicecoach.games.eurologica.session.saves import players_named, write_report
from voicecoach.games.eurologica.state import Season, Setup
from voicecoach.phonetics import fold

players_option = click.option(
    "--players",
    type=players_named,
    metavar="A,B",
    help="One to four names. Computers take the other seats.",
)
play_on_option = click.option(
    "--play-on",
    is_flag=True,
    help="House rule: events go on after Stalemate or Settle for a point.",
)
reports_option = click.option(
    "--reports",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where turn reports go.  [default: beside the journal]",
)


def house_rules(command: Callable[..., None]) -> Callable[..., None]:
    win_points = click.option(
        "--win-points",
        type=click.IntRange(2, 3),
        default=3,
        metavar="N",
        help="3 for a win, or 2 as a house rule.",
    )
    return win_points(play_on_option(command))


def player_named(name: str, setup: Setup) -> str:
    for person in setup.people:
        if fold(person) == fold(name):
            return person
    raise click.UsageError(f"{name} is not playing. The players are {', '.join(setup.people)}.")


def send_round(season: Season, turn: int, folder: Path, screen: Screen) -> None:
    text, page = write_report(season, turn, folder)
    fields = {"kind": "report", "turn": turn, "text": str(text), "page": str(page)}
    screen.report(fields, f"The report to send round: {page} (or .txt)")
