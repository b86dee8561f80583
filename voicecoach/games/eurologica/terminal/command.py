"""The command itself: a season at one table, started, resumed or shown again."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from voicecoach.announcer.lines import Line
from voicecoach.cli import options
from voicecoach.cli.asking import Asker
from voicecoach.cli.device_options import device_options
from voicecoach.cli.runner import Runner
from voicecoach.cli.screen import Screen
from voicecoach.cli.terminal import Terminal, open_terminal
from voicecoach.games.eurologica.events import EVENTS, PROGRAMME
from voicecoach.games.eurologica.handover import AtTheTable
from voicecoach.games.eurologica.matchday import turn_opened
from voicecoach.games.eurologica.session.saves import (
    SAVES,
    folder_of,
    players_named,
    write_report,
)
from voicecoach.games.eurologica.session.session import SeasonSession
from voicecoach.games.eurologica.state import Phase, Season, Setup
from voicecoach.games.eurologica.terminal import postal_commands, seasons
from voicecoach.games.eurologica.terminal.handover import HandoverScreen
from voicecoach.games.eurologica.terminal.keyboard import Keyboard
from voicecoach.games.eurologica.terminal.printer import SeasonPrinter
from voicecoach.games.eurologica.terminal.scripts import resolve, simulate
from voicecoach.session.choices import any_seed
from voicecoach.session.options import DeviceOptions
from voicecoach.session.saves import Checkpoint

_VOICE_ADVICE = (
    "To have your go, say {wake_word} and then your own name. "
    "Take the microphone where the others cannot hear your orders."
)
_NO_HEADPHONES = Line(
    "Secrets are printed, and never said to the room. To hear yours, start again with "
    "--headphones, or put headphones on your screen reader."
)


@click.group(commands=[*postal_commands.COMMANDS, resolve, simulate], invoke_without_command=True)
@seasons.players_option
@click.option("--voice", is_flag=True, help="Take spoken orders as well as typed ones.")
@seasons.house_rules
@options.seed
@options.resume
@options.replay
@seasons.reports_option
@click.option("--seat", metavar="PLAYER", help="In a script, print this player's secrets.")
@options.wake_word
@device_options
def eurologica(
    devices: DeviceOptions,
    players: tuple[str, ...] | None,
    voice: bool,
    win_points: int,
    play_on: bool,
    seed: int | None,
    resume: str | None,
    replay: str | None,
    reports: Path | None,
    seat: str | None,
    wake_word: str,
) -> None:
    """Be the games master for a season of Eurologica.

    With no command, everyone plays here, taking the keyboard in turn. To play by post, use
    start, orders and play.
    """
    context = click.get_current_context()
    if context.invoked_subcommand:
        options.refuse_any_before_subcommand(context)
        return
    if voice and devices.typed:
        raise click.UsageError("Choose --voice or --typed, not both.")
    if resume and replay:
        raise click.UsageError("Choose --resume or --replay, not both.")
    if resume or replay:
        options.note_ignored("season", ("players", "play_on", "seed", "win_points"))
    if replay:
        _show_again(replay, Screen(devices.as_json))
        return
    with open_terminal(
        replace(devices, typed=not (voice or devices.mics or devices.files))
    ) as terminal:
        if resume:
            checkpoint = SAVES.unfinished(resume)
        else:
            setup = Setup(players or _ask_players(terminal), any_seed(seed), win_points, play_on)
            seat = seat and seasons.player_named(seat, setup)
            checkpoint = SAVES.start(setup)
        with checkpoint:
            _play(terminal, checkpoint, seat, reports or folder_of(checkpoint), wake_word)


def _play(
    terminal: Terminal,
    checkpoint: Checkpoint[Setup, Season],
    seat: str | None,
    reports: Path,
    wake_word: str,
) -> None:
    setup, season = checkpoint.setup, checkpoint.state
    seat = seat and seasons.player_named(seat, setup)
    printer: HandoverScreen = HandoverScreen(terminal, lambda: session.loop.state, seat, reports)
    keyboard = Keyboard(printer, setup.people, wake_word)
    session = SeasonSession(AtTheTable, checkpoint, keyboard, printer)
    try:
        if season.phase in (Phase.ORDERS, Phase.OVER) and season.tables:
            printer.present(season.tables[-1])
        if season.phase == Phase.ORDERS:
            printer.present(turn_opened(season))
        # The clubs are drawn before the recogniser starts.
        session.loop.run(())
        if terminal.screen.accessible and not terminal.devices.headphones:
            printer.remark(_NO_HEADPHONES)
        if terminal.devices.microphones:
            printer.remark(Line(_VOICE_ADVICE.format(wake_word=wake_word), patient=True))
        Runner(printer, session).run()
    finally:
        printer.close()
        if session.loop.is_over:
            # Ctrl-C may have cut the last match day short, and there is no resuming after it.
            write_report(session.loop.state, session.loop.state.turn, reports)
        else:
            terminal.tell(SAVES.how_to_go_on)


def _ask_players(terminal: Terminal) -> tuple[str, ...]:
    if terminal.screen.as_json or not sys.stdin.isatty():
        raise click.UsageError("Name the players, as in --players Ana,Ben")
    question = "Who is playing? One to four names, with commas between"
    return Asker(terminal).ask(question, players_named)


def _show_again(wanted: str, screen: Screen) -> None:
    with SAVES.played(wanted) as played:
        public = (event for event in played.events(EVENTS) if isinstance(event, PROGRAMME))
        SeasonPrinter(Terminal(screen)).replay(public)
