"""The postal game: sheets go out, files of orders come back, and a report goes round."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from voicecoach.cli import options
from voicecoach.cli.screen import Screen
from voicecoach.cli.terminal import Terminal, speaking_terminal
from voicecoach.errors import VoicecoachError
from voicecoach.games.eurologica.private_lines import allocations, sheet
from voicecoach.games.eurologica.report import report_text, turn_report
from voicecoach.games.eurologica.session.saves import (
    SAVES,
    folder_of,
)
from voicecoach.games.eurologica.state import Setup
from voicecoach.games.eurologica.terminal import seasons
from voicecoach.games.eurologica.terminal.handover import view_fields
from voicecoach.games.eurologica.terminal.postal_season import PostalSeason
from voicecoach.games.eurologica.views import private_view, public_view
from voicecoach.notes import note
from voicecoach.session.choices import any_seed
from voicecoach.session.options import DeviceOptions
from voicecoach.session.saves import LATEST

_journal = click.option(
    "--journal", default=LATEST, metavar="FILE", help="Which season.  [default: the latest]"
)


@click.command()
@seasons.players_option
@seasons.house_rules
@options.seed
@options.as_json
def start(
    players: tuple[str, ...] | None, win_points: int, play_on: bool, seed: int | None, as_json: bool
) -> None:
    """Start a postal season, with a private sheet for each player."""
    if not players:
        raise click.UsageError("Name the players, as in --players Ana,Ben")
    setup = Setup(players, any_seed(seed), win_points, play_on)
    with SAVES.start(setup) as checkpoint:
        PostalSeason(checkpoint, Terminal(Screen(as_json))).send_sheets()


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--player", metavar="PLAYER", help="Whose they are, if the files do not say.")
@click.option("--seat", metavar="PLAYER", help="Print this player's read-back.")
@_journal
@options.as_json
def orders(
    files: tuple[Path, ...], player: str | None, seat: str | None, journal: str, as_json: bool
) -> None:
    """Take players' files of orders or, before turn 1, of team names."""
    has_failed = False
    with _open_season(journal, Terminal(Screen(as_json)), seat) as season:
        sender = player and seasons.player_named(player, season.setup)
        for file in files:
            try:
                season.receive(file, sender)
            except VoicecoachError as error:
                note(str(error))
                has_failed = True
        season.say_who_is_missing()
    if has_failed:
        raise SystemExit(1)


@click.command()
@click.option("--anyway", is_flag=True, help="Use the default for whoever has sent nothing.")
@_journal
@seasons.reports_option
@options.speaker
@options.speak
@options.as_json
def play(
    anyway: bool,
    journal: str,
    reports: Path | None,
    speaker: str | None,
    speak: bool | None,
    as_json: bool,
) -> None:
    """Play the postal turn, and write its report and the next sheets."""
    chosen = DeviceOptions(speaker=speaker, speak=speak, as_json=as_json)
    with (
        speaking_terminal(chosen) as terminal,
        _open_season(journal, terminal, reports=reports) as season,
    ):
        season.play(anyway)
        terminal.devices.finish_speaking()


@click.command()
@click.argument("player")
@_journal
@options.as_json
def view(player: str, journal: str, as_json: bool) -> None:
    """Print one PLAYER's secret team, pools, events and orders."""
    with SAVES.played(journal) as opened:
        season, setup = opened.state, opened.setup
    if not season.seats:
        raise VoicecoachError("No clubs have been drawn yet. Run: voicecoach eurologica --resume")
    secrets = private_view(season, seasons.player_named(player, setup))
    later = allocations(secrets)[len(secrets.public.sets) :] if season.turn else []
    text = "\n".join([*sheet(secrets), *later])
    Screen(as_json).report({"kind": "view", **view_fields(secrets)}, text)


@click.command()
@click.option("--turn", type=click.IntRange(1), metavar="N", help="[default: the last played]")
@_journal
@seasons.reports_option
@options.as_json
def report(turn: int | None, journal: str, reports: Path | None, as_json: bool) -> None:
    """Print a turn's report, and write it as text and as a page."""
    with SAVES.played(journal) as opened:
        season, folder = opened.state, reports or folder_of(opened)
    turn = turn or len(season.tables) or 1
    if turn > len(season.tables):
        raise VoicecoachError(f"Turn {turn} has not been played, so it has no report yet.")
    screen = Screen(as_json)
    screen.say(report_text(turn_report(public_view(season), turn), screen.accessible))
    seasons.send_round(season, turn, folder, screen)


COMMANDS = (start, orders, play, view, report)


@contextmanager
def _open_season(
    wanted: str, terminal: Terminal, seat: str | None = None, reports: Path | None = None
) -> Iterator[PostalSeason]:
    with SAVES.unfinished(wanted) as checkpoint:
        if SAVES.is_finished(checkpoint.state):
            raise VoicecoachError("That season is over. See: voicecoach eurologica report")
        yield PostalSeason(checkpoint, terminal, seat, reports)
