"""The command itself: a season at one table, started, resumed or shown again."""

import sys
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import or_
from pathlib import Path

import click

from voicecoach.announcer.lines import Line
from voicecoach.cli import options
from voicecoach.cli.asking import Asker
from voicecoach.cli.device_options import device_options
from voicecoach.cli.runner import Host
from voicecoach.cli.screen import Screen, note
from voicecoach.games.eurologica.events import EVENTS, PROGRAMME
from voicecoach.games.eurologica.handover import AtTheTable
from voicecoach.games.eurologica.inputs import SitDown
from voicecoach.games.eurologica.matchday import turn_opened
from voicecoach.games.eurologica.session.saves import (
    SAVES,
    folder_of,
    players_named,
    write_report,
)
from voicecoach.games.eurologica.state import Phase, Season, Setup
from voicecoach.games.eurologica.terminal import postal_commands as post
from voicecoach.games.eurologica.terminal import seasons
from voicecoach.games.eurologica.terminal.handover import HandoverScreen
from voicecoach.games.eurologica.terminal.keyboard import Keyboard, Quit
from voicecoach.games.eurologica.terminal.printer import SeasonPrinter
from voicecoach.games.eurologica.terminal.scripts import resolve, simulate
from voicecoach.session.choices import any_seed
from voicecoach.session.devices import Stage, open_stage
from voicecoach.session.options import DeviceOptions
from voicecoach.storage.journal import Journal

_VOICE_ADVICE = (
    "To have your go, say {wake_word} and then your own name. "
    "Take the microphone where the others cannot hear your orders."
)
_NO_HEADPHONES = Line(
    "Secrets are printed, and never said to the room. To hear yours, start again with "
    "--headphones, or put headphones on your screen reader."
)


@click.group(commands=[*post.COMMANDS, resolve, simulate], invoke_without_command=True)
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
    wiring: DeviceOptions,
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
    if voice and wiring.typed:
        raise click.UsageError("Choose --voice or --typed, not both.")
    if resume and replay:
        raise click.UsageError("Choose --resume or --replay, not both.")
    if replay:
        _show_again(replay, Screen(wiring.as_json))
        return
    if resume and (players or play_on or seed is not None or win_points != 3):
        note("A resumed season keeps the players and rules that it began with.")
    with open_stage(replace(wiring, typed=not (voice or wiring.mics or wiring.files))) as stage:
        if resume:
            journal = seasons.unfinished(resume)
        else:
            setup = Setup(players or _ask_players(stage), any_seed(seed), win_points, play_on)
            seat = seat and seasons.player_named(seat, setup)
            journal = SAVES.create(setup, Season())
        with journal:
            _play(stage, journal, seat, reports or folder_of(journal), wake_word)


def _play(stage: Stage, journal: Journal, seat: str | None, reports: Path, wake_word: str) -> None:
    setup, season = journal.setup(Setup), journal.state(Season)
    booth = HandoverScreen(stage, seat and seasons.player_named(seat, setup), reports)
    host = Host(AtTheTable(setup), season, booth, journal, setup.seed)
    booth.season = lambda: host.loop.state
    try:
        if season.phase in (Phase.ORDERS, Phase.OVER) and season.tables:
            booth.present(season.tables[-1])
        if season.phase == Phase.ORDERS:
            booth.present(turn_opened(season))
        # The clubs are drawn first, because the recogniser must be told their names.
        host.loop.run(())
        ears = Keyboard(booth, setup.people, wake_word)
        if stage.screen.accessible and not stage.headphones:
            booth.remark(_NO_HEADPHONES)
        if stage.microphones:
            advice = _VOICE_ADVICE.format(wake_word=wake_word)
            booth.remark(Line(advice, patient=True))
        with suppress(Quit):
            host.play(ears, opening=[SitDown(host.loop.now)])
    finally:
        booth.close()
        if host.loop.is_over:
            # Ctrl-C may have cut the last match day short, and there is no resuming after it.
            write_report(host.loop.state, host.loop.state.turn, reports)
        else:
            stage.tell(SAVES.how_to_go_on)


def _ask_players(stage: Stage) -> tuple[str, ...]:
    if stage.screen.as_json or not sys.stdin.isatty():
        raise click.UsageError("Name the players, as in --players Ana,Ben")
    question = "Who is playing? One to four names, with commas between"
    return Asker(stage).ask(question, players_named)


def _show_again(wanted: str, screen: Screen) -> None:
    programme = SeasonPrinter(Stage(screen))
    with SAVES.played(wanted) as journal:
        for event in journal.events(reduce(or_, EVENTS)):
            if isinstance(event, PROGRAMME):
                programme.present(event)
