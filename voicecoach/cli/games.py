"""`voicecoach games`: every game that has been played, and the league table of the coaches."""

from collections.abc import Sequence
from datetime import datetime

import click
import msgspec
from rich.cells import cell_len

from voicecoach.cli import options
from voicecoach.cli.asking import Asker
from voicecoach.cli.cards.showing import narrated, report
from voicecoach.cli.terminal import Terminal
from voicecoach.errors import VoicecoachError
from voicecoach.games.registry import SPECS
from voicecoach.notes import note
from voicecoach.session.archive import Archive, Played
from voicecoach.session.summaries import Section

_TITLES = {game.name: game.title for game in SPECS}
_LEAGUE = ("Coach", "Played", "Won", "Drawn", "Lost", "For", "Against", "Fouls", "Points")

_game = click.argument("wanted", metavar="GAME")


@click.group(invoke_without_command=True)
@options.as_json
@click.pass_context
def games(context: click.Context, as_json: bool) -> None:
    """List the games played: show, resume or delete one, or see the coaches' league table.

    A GAME is its number in the list, where 1 is the newest, or its journal's file name.
    """
    options.list_by_default(context, list_games, as_json)


@games.command("list")
@narrated
def list_games(terminal: Terminal) -> None:
    """Name every game, with who played and the result. The newest comes last."""
    played = Archive(SPECS).listing().played
    for number, each in reversed(list(enumerate(played, 1))):
        fields = {"kind": "game", "number": number, **msgspec.structs.asdict(each)}
        report(terminal, fields, f"{number:>{len(str(len(played)))}}. {_line(each)}")
    terminal.tell(
        "\nGive a number to: voicecoach games show, resume or delete."
        if played
        else "No game has been played yet. Start one with: voicecoach table"
    )


@games.command()
@_game
@narrated
def show(wanted: str, terminal: Terminal) -> None:
    """Print a game's report."""
    archive = Archive(SPECS)
    played = _find(archive, wanted)
    sections = archive.report(played.game, played.journal, played.part)
    fields = msgspec.structs.asdict(played) | {"sections": msgspec.to_builtins(sections)}
    lines = [line for each in sections for line in ("", *_table(each, terminal))]
    report(terminal, {"kind": "report", **fields}, "\n".join([_line(played), *lines]))
    if played.last_ruling:
        terminal.tell(f'\nTo take back {played.last_ruling}, resume it and say "overrule".')


@games.command(context_settings={"ignore_unknown_options": True})
@_game
@click.argument("rest", nargs=-1, type=click.UNPROCESSED, metavar="[ITS OPTIONS]")
@click.pass_context
def resume(context: click.Context, wanted: str, rest: tuple[str, ...]) -> None:
    """Go on with a game, or reopen a finished one to overrule its last ruling."""
    archive = Archive(SPECS)
    played = _find(archive, wanted)
    if played.status == "finished":
        if not played.last_ruling:
            raise VoicecoachError("That game is over, and has nothing left to overrule.")
        note(f'That game is over. "Overrule" takes back {played.last_ruling}.')
    root, name = context.find_root(), archive.saves[played.game].command.split()[-1]
    assert isinstance(root.command, click.Group)
    command = root.command.get_command(root, name)
    assert command
    arguments = [f"--resume={archive.path(played.game, played.journal)}", *rest]
    with command.make_context(name, arguments, parent=root) as resumed:
        command.invoke(resumed)


@games.command()
@_game
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@narrated
def delete(wanted: str, yes: bool, terminal: Terminal) -> None:
    """Delete a game for good."""
    archive = Archive(SPECS)
    played = _find(archive, wanted)
    what = f"the {played.parts} games that are kept together" if played.parts > 1 else "it"
    terminal.tell(_line(played))
    if not (yes or Asker(terminal).confirm(f"Delete {what} for good?", default=False)):
        return
    archive.delete(played.game, played.journal)
    fields = {"kind": "deleted", "game": played.game, "journal": played.journal}
    report(terminal, fields, f"Deleted {what}.")


@games.command()
@narrated
def league(terminal: Terminal) -> None:
    """Rank the coaches by their finished matches."""
    listing = Archive(SPECS).listing()
    for each in listing.played:
        if each.problem:
            note(f"Not counted: {each.problem}")
    rows = [
        [f"{each.position}. {each.coach}", *msgspec.structs.astuple(each)[1:-1]]
        for each in listing.league
    ]
    text = "\n".join(_table(Section("League table", _LEAGUE, rows), terminal))
    report(
        terminal,
        {"kind": "league", "table": msgspec.to_builtins(listing.league)},
        text if rows else "Nobody is in the league yet. Name the people when you set up a match.",
    )


def _find(archive: Archive, wanted: str) -> Played:
    for number, each in enumerate(archive.listing().played, 1):
        if wanted.rstrip(".") == str(number) or wanted == each.journal:
            return each
    raise VoicecoachError(f"There is no game {wanted!r}. 'voicecoach games' lists them.")


def _line(played: Played) -> str:
    when = datetime.fromisoformat(played.when)
    people = f" ({played.people})" if played.people else ""
    status = ", unfinished" if played.status == "unfinished" else ""
    what = played.problem or f"{played.label}{people}{status}"
    return f"{when:%d %b %Y %H:%M}  {_TITLES[played.game]}: {what}"


def _table(section: Section, terminal: Terminal) -> list[str]:
    """A screen reader makes little of columns, so it gets a sentence a row."""
    if terminal.screen.accessible:
        return [f"{section.title}.", *(_sentence(section.columns, row) for row in section.rows)]
    rows = [[str(cell) for cell in row] for row in (section.columns, *section.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    padded = (
        [cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        for row in rows
    )
    return [section.title, *(f"  {'  '.join(row)}".rstrip() for row in padded)]


def _sentence(columns: Sequence[str], row: Sequence[str | int]) -> str:
    cells = (f"{column} {cell}" for column, cell in zip(columns[1:], row[1:], strict=True))
    return f"{row[0]}: {row[1] if len(row) == 2 else ', '.join(cells)}"
