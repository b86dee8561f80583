"""The command itself: who trains, on which card, and for how long."""

import sys
from collections.abc import Sequence
from contextlib import closing, nullcontext

import click

from voicecoach.cards.collection import BUILT_IN
from voicecoach.cards.team import Side
from voicecoach.cli import options
from voicecoach.cli.device_options import device_options
from voicecoach.cli.runner import Runner
from voicecoach.cli.screen import full_screen
from voicecoach.cli.terminal import Terminal, open_terminal
from voicecoach.games.drills.session.history import History, history_file
from voicecoach.games.drills.session.session import DrillNarrator, DrillSession
from voicecoach.games.drills.session.trainee import (
    MAX_ROUNDS,
    TYPIST,
    Trainee,
    Wanted,
    coach_name,
    duellists,
)
from voicecoach.games.drills.setup import LEVELS, Drill
from voicecoach.games.drills.state import Training
from voicecoach.games.drills.terminal.board import Board
from voicecoach.games.drills.terminal.printer import DrillPrinter
from voicecoach.games.drills.terminal.welcome import who_duels, who_trains
from voicecoach.session.choices import any_seed
from voicecoach.session.options import DeviceOptions

_DUEL = "duel"
_AFTERWARDS = "Your record: voicecoach progress. For someone else, add --profile NAME"


@click.command()
@click.argument(
    "drill", required=False, type=click.Choice([*map(str, Drill), _DUEL], case_sensitive=False)
)
@click.option(
    "--profile", type=coach_name, metavar="NAME", help="Who trains.  [default: as before]"
)
@click.option("--against", type=coach_name, metavar="NAME", help="The other coach in a duel.")
@click.option("--team", metavar="CARD", help="A nation or a card file.  [default: as before]")
@click.option("--side", type=click.Choice(Side, case_sensitive=False), help="[default: as before]")
@click.option("--rounds", type=click.IntRange(1, MAX_ROUNDS), metavar="N", help="How many.")
@click.option(
    "--level",
    type=click.IntRange(1, len(LEVELS)),
    metavar="N",
    help="Of the scheme drill.  [default: the highest reached]",
)
@click.option("--schemes", default=BUILT_IN, metavar="DECK", help="builtin, box or a file.")
@options.seed
@options.timers
@options.language
@device_options
def drill(
    drill: str | None,
    profile: str | None,
    against: str | None,
    team: str | None,
    side: Side | None,
    rounds: int | None,
    level: int | None,
    schemes: str,
    seed: int | None,
    timers: float,
    language: str,
    devices: DeviceOptions,
) -> None:
    """Train alone. With no drill named, a short workout of your weak spots.

    \b
    names       A number comes up: shout the whole name.
    scheme      Steer bewildered players through an attack, and shoot.
    discipline  Give orders without a number, a role or a direction.
    duel        Two people take turns at the names, each against their own record.
    """
    drill = drill or (_DUEL if against else None)
    if against and drill != _DUEL:
        raise click.UsageError("--against is for: voicecoach drill duel")
    if level and drill not in (None, Drill.SCHEME):
        raise click.UsageError("Only the scheme drill has levels.")
    is_typist = devices.typed and sys.stdin.isatty()
    kind = Drill(drill) if drill and drill != _DUEL else None
    wanted = Wanted(kind, team, side, rounds, level, schemes, timers * (TYPIST if is_typist else 1))
    # A wrong card is refused before any question is asked.
    wanted.cards()
    with History(history_file()) as history, open_terminal(devices) as terminal:
        is_at_a_terminal = sys.stdin.isatty() and not (devices.as_json or devices.files)
        asking, narrated = terminal if is_at_a_terminal else None, terminal.screen.accessible
        coach = who_trains(history, profile, side, asking)
        trainees = (
            duellists(history, coach, who_duels(history, against, asking), wanted, narrated)
            if drill == _DUEL
            else [Trainee(history, coach, wanted, narrated)]
        )
        _play(terminal, trainees, language, any_seed(seed))
        terminal.screen.say(_AFTERWARDS, style="dim")


def _play(terminal: Terminal, trainees: Sequence[Trainee], language: str, seed: int) -> None:
    screen, setup = terminal.screen, trainees[0].setup
    printer = DrillPrinter(terminal, DrillNarrator(terminal.devices, setup))
    session = DrillSession(trainees, Training.at_the_start(setup), printer, language, seed)
    runner = Runner(printer, session)
    board = Board(session.view, runner.levels_db, screen.log)
    has_typist = screen.can_redraw and terminal.options.typed and sys.stdin.isatty()
    with closing(session), screen.showing(board.above_typing()) if has_typist else nullcontext():
        runner.run(full_screen(board) if screen.can_redraw else None)
