"""`voicecoach progress`: how each coach is getting on."""

import csv
import io
import re
import sys
from datetime import date
from pathlib import Path

import click
import msgspec

from voicecoach.cli import options
from voicecoach.cli.asking import Asker, ask_before_replacing
from voicecoach.cli.screen import Screen, out
from voicecoach.cli.terminal import quiet_terminal
from voicecoach.errors import VoicecoachError
from voicecoach.games.drills.progress import Progress
from voicecoach.games.drills.progress import progress as progress_of
from voicecoach.games.drills.session.history import COLUMNS, History, Profile, history_file
from voicecoach.games.drills.session.trainee import coach_name
from voicecoach.games.drills.terminal.report import plain_report, report
from voicecoach.notes import printable
from voicecoach.userfiles import read_bytes

_NOBODY = "Nobody has trained yet. Start with: voicecoach drill"
# Where a spreadsheet would see a formula begin. In much of Europe a semicolon starts a new cell.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])')


@click.command()
@click.option("--profile", metavar="NAME", help="Only this coach.")
@click.option(
    "--csv",
    "export",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    metavar="FILE",
    help="Save every attempt for a spreadsheet. '-' prints them.",
)
@click.option("--rename", type=coach_name, metavar="NAME", help="Give --profile this name.")
@click.option("--delete", is_flag=True, help="Delete --profile, with all their attempts.")
@options.yes
@options.as_json
def progress(
    profile: str | None,
    export: Path | None,
    rename: str | None,
    delete: bool,
    yes: bool,
    as_json: bool,
) -> None:
    """Show each coach's accuracy, speed and bests, and what to practise next."""
    if as_json and export == Path("-"):
        raise click.UsageError("--json and '--csv -' cannot share the output. Name a file.")
    if (rename or delete) and (profile is None or export or (rename and delete)):
        raise click.UsageError("--rename and --delete each need --profile NAME, and nothing else.")
    screen = Screen(as_json)
    with History(history_file()) as history:
        profiles = _chosen(history, profile)
        if rename:
            history.rename(profiles[0], rename)
            screen.report(
                {"kind": "renamed", "profile": rename}, f"{profiles[0].name} is now {rename}."
            )
        elif delete:
            _delete(history, profiles[0], yes, screen)
        elif export:
            _export(history, profiles, export, yes, screen)
        else:
            _show([progress_of(history.totals(each), date.today()) for each in profiles], screen)


def _chosen(history: History, name: str | None) -> list[Profile]:
    if name is None:
        return history.profiles()
    if found := history.profile(" ".join(name.split())):
        return [found]
    known = ", ".join(each.name for each in history.profiles())
    cure = f"Choose from: {known}." if known else "Start with: voicecoach drill"
    raise VoicecoachError(f"Nobody called {name!r} has trained here. {cure}")


def _delete(history: History, profile: Profile, yes: bool, screen: Screen) -> None:
    if not yes:
        with quiet_terminal(screen.as_json) as terminal:
            if not Asker(terminal).offer(f"Delete {profile.name}, with every star and attempt?"):
                raise VoicecoachError(f"{profile.name} was kept. To delete unasked, add --yes.")
    history.delete(profile)
    screen.report({"kind": "deleted", "profile": profile.name}, f"Deleted {profile.name}.")


def _show(coaches: list[Progress], screen: Screen) -> None:
    if screen.as_json:
        attempts, correct = sum(c.attempts for c in coaches), sum(c.correct for c in coaches)
        screen.report({"kind": "summary", "attempts": attempts, "correct": correct}, "")
        for coach in coaches:
            screen.report({"kind": "profile", **msgspec.to_builtins(coach)}, "")
    elif screen.accessible:
        _read_out([line for coach in coaches for line in plain_report(coach)] or [_NOBODY])
    else:
        out.print(*map(report, coaches) if coaches else [_NOBODY], soft_wrap=False)


def _read_out(lines: list[str]) -> None:
    # Sound is slow to import, and the drawn report has no need of it.

    with quiet_terminal() as terminal:
        for line in lines:
            terminal.tell(line)


def _export(
    history: History, profiles: list[Profile], path: Path, yes: bool, screen: Screen
) -> None:
    rows = [(each.name, *attempt) for each in profiles for attempt in history.attempts(each)]
    table = (map(_as_text, row) for row in [("profile", *COLUMNS), *rows])
    if path == Path("-"):
        csv.writer(sys.stdout, lineterminator="\n").writerows(table)
        return
    if path.exists() and path.samefile(history.path):
        raise VoicecoachError(f"{path} is the history itself. Name another file.")
    csv.writer(text := io.StringIO()).writerows(table)
    # Without the byte order mark, Excel garbles accents.
    data = text.getvalue().encode("utf-8-sig")
    if not yes and _would_lose_lines(path, data):
        ask_before_replacing(path, screen.as_json)
    path.write_bytes(data)
    fields = {"kind": "exported", "file": str(path), "attempts": len(rows)}
    screen.report(fields, f"Saved {len(rows):,} attempts in {path}")


def _would_lose_lines(path: Path, data: bytes) -> bool:
    """An earlier export, untouched since, has no line that the new one lacks."""
    old = read_bytes(path, len(data) + 1) if path.is_file() else b""
    return len(old) > len(data) or not set(old.splitlines()) <= set(data.splitlines())


def _as_text(cell: object) -> object:
    return _FORMULA.sub("'", printable(cell)) if isinstance(cell, str) else cell
