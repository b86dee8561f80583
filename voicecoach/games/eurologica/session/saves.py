"""Starting and finding a season, and the files that are written beside its journal."""

import os
from pathlib import Path

from voicecoach.disk import keep_private, write_private
from voicecoach.games.eurologica.handover import meaning_of
from voicecoach.games.eurologica.report import report_text, turn_report
from voicecoach.games.eurologica.report_page import report_page
from voicecoach.games.eurologica.schedule import PLAYERS
from voicecoach.games.eurologica.session.summaries import report, summaries
from voicecoach.games.eurologica.state import Phase, Season, Setup
from voicecoach.games.eurologica.views import public_view
from voicecoach.phonetics import fold
from voicecoach.session.choices import people_named
from voicecoach.session.saves import Checkpoint, SavedGames

SAVES = SavedGames(
    folder="eurologica",
    noun="season",
    command="voicecoach eurologica",
    setup_type=Setup,
    state_type=Season,
    first_state=lambda setup: Season(),
    is_finished=lambda season: season.phase == Phase.OVER,
    summaries=summaries,
    report=report,
    writes_files=True,
)


def players_named(text: str) -> tuple[str, ...]:
    """From their names, or from how many there are."""
    if text.strip() in map(str, range(1, PLAYERS + 1)):
        return tuple(f"Player {number}" for number in range(1, int(text) + 1))
    people = () if text.strip().isdigit() else people_named(text)
    if not 1 <= len(people) <= PLAYERS:
        raise ValueError(f"give 1 to {PLAYERS} names with commas between, such as Ana,Ben")
    keys = [fold(player) for player in Setup(people, 0).players]
    for person in people:
        if keys.count(fold(person)) > 1:
            raise ValueError(f"two players are called {person}: add an initial")
        if meaning_of(person):
            raise ValueError(f"{person} is also a command: add an initial")
    return people


def folder_of(checkpoint: Checkpoint[Setup, Season]) -> Path:
    assert checkpoint.journal
    return checkpoint.journal.path.with_suffix("")


def write_report(season: Season, turn: int, folder: Path) -> tuple[Path, Path]:
    """The text, and the page."""
    report = turn_report(public_view(season), turn)
    text = _write(folder / f"turn-{turn}.txt", report_text(report))
    return text, _write(text.with_suffix(".html"), report_page(report))


def write_secret(path: Path, text: str) -> Path:
    """In a folder of secrets, which only its owner may open."""
    write_private(path, text.replace("\n", os.linesep).encode(errors="replace"))
    keep_private(path.parent)
    return path


def _write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path
