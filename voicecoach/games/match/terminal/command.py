"""The command itself: starting, resuming and replaying a match."""

import sys
from contextlib import ExitStack
from typing import Any

import click

from voicecoach.announcer.lines import Urgency
from voicecoach.cards.team import Side
from voicecoach.cli import options
from voicecoach.cli.asking import Asker
from voicecoach.cli.device_options import shared_options
from voicecoach.cli.screen import Screen
from voicecoach.cli.terminal import Terminal, open_terminal
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.events import EVENTS
from voicecoach.games.match.session.choices import MAX_GOALS, Choices, half_minutes, team_people
from voicecoach.games.match.session.interpreter import match_referee
from voicecoach.games.match.session.saves import SAVES
from voicecoach.games.match.session.session import check_hearable
from voicecoach.games.match.setup import Strictness, Team
from voicecoach.games.match.terminal.opening import fixture, introduce, talk_through
from voicecoach.games.match.terminal.play import MatchTerminal
from voicecoach.games.match.terminal.printer import MatchPrinter
from voicecoach.games.match.terminal.questions import agree
from voicecoach.notes import note
from voicecoach.session.options import DeviceOptions

_SIDE = click.Choice(Side, case_sensitive=False)
_SOURCE = click.Choice(["box", "builtin"], case_sensitive=False)


@click.command()
@click.option("--red", metavar="CARD", help="Red's nation or card file.  [default: drawn]")
@click.option("--blue", metavar="CARD", help="Blue's nation or card file.  [default: drawn]")
@click.option("--red-side", type=_SIDE, help="[default: senior]")
@click.option("--blue-side", type=_SIDE, help="[default: senior]")
@click.option(
    "--red-people", type=team_people, metavar="A,B", help="Coach first; or how many players."
)
@click.option("--blue-people", type=team_people, metavar="A,B", help="As --red-people.")
@options.people
@click.option("--cards", type=_SOURCE, help="Whose Team and Scheme cards.  [default: builtin]")
@click.option(
    "--schemes", metavar="DECK", help="Deal these: builtin, box (those you entered) or a file."
)
@click.option("--printed", is_flag=True, help="You have printed the Scheme cards.")
@click.option("--dice", type=_SOURCE, help="Who rolls.  [default: builtin]")
@click.option(
    "--goals",
    type=click.IntRange(1, MAX_GOALS),
    metavar="N",
    help="First to this many.  [default: 3]",
)
@click.option(
    "--minutes", type=half_minutes, metavar="N", help="Play two halves of this length instead."
)
@click.option("--yellow-line", is_flag=True, help="The order of the scheme must be followed.")
@click.option(
    "--strictness",
    type=click.Choice(Strictness, case_sensitive=False),
    help="Lenient warns first; strict sanctions half names.  [default: normal]",
)
@click.option(
    "--directions",
    type=click.Choice([*map(str, Team), "both"], case_sensitive=False),
    multiple=True,
    help="This coach may use directions and squares, for a player who cannot see gestures.",
)
@options.timers
@options.wake_word
@options.seed
@options.resume
@options.replay
@click.option(
    "--seat",
    type=click.Choice(Team, case_sensitive=False),
    help="This coach's schemes are printed, or read in the headphones, as they are dealt.",
)
@click.option("--mic", "mics", multiple=True, metavar="DEVICE", help="Give two for red and blue.")
@click.option("--stereo", is_flag=True, help="Red is the left channel, and blue the right.")
@options.language
@shared_options
@click.argument("files", nargs=-1, metavar="[FILE [FILE]]")
def match(
    devices: DeviceOptions, resume: str | None, replay: str | None, seat: Team | None, **shape: Any
) -> None:
    """Umpire a whole match. With no options, it asks what it needs.

    A recording can stand in for the microphone, or two for red's and blue's.
    """
    choices = Choices(**shape)
    _check_usage(choices, devices, resume, replay)
    if resume or replay:
        options.note_ignored("match", shape.keys() - ({"strictness"} if resume else set()))
    if replay:
        _show_again(replay, Terminal(Screen(devices.as_json)), seat)
        return
    # Whatever can be missing is found before any question is asked.
    with open_terminal(devices) as terminal, ExitStack() as stack:
        screen = terminal.screen
        resumed = stack.enter_context(SAVES.unfinished(resume)) if resume else None
        asker = Asker(terminal) if sys.stdin.isatty() and not screen.as_json else None
        setup = resumed.setup if resumed else agree(choices, asker)
        if setup.on_screen_board:
            raise VoicecoachError(
                "That match is played on the on-screen board. Go on with it in: voicecoach table"
            )
        screen.always = {"score": resumed.state.score if resumed else dict.fromkeys(Team, 0)}
        if warning := check_hearable(setup):
            note(warning)
        terminal.start_engine(match_referee(setup).vocabulary)
        if asker and choices.is_bare and not resumed:
            talk_through(setup, asker)
        checkpoint = resumed or stack.enter_context(SAVES.start(setup))
        introduce(setup, terminal)
        game = MatchTerminal(terminal, checkpoint, seat, choices.strictness)
        try:
            game.play()
        finally:
            if not SAVES.is_finished(game.session.loop.state):
                terminal.tell(SAVES.how_to_go_on, urgency=Urgency.SWEEPING)
        if screen.accessible and terminal.devices.announcer:
            terminal.devices.announcer.wait()


def _show_again(wanted: str, terminal: Terminal, seat: Team | None) -> None:
    with SAVES.played(wanted) as played:
        terminal.screen.say(fixture(played.setup), style="bold")
        # A card that a coach once asked to see is still that coach's secret.
        printer = MatchPrinter(terminal, played.setup, seat, show_card=lambda card: None)
        printer.replay(played.events(EVENTS))


def _check_usage(
    choices: Choices, devices: DeviceOptions, resume: str | None, replay: str | None
) -> None:
    sources = max(len(devices.files), len(devices.mics))
    problems = {
        "Choose --goals or --minutes, not both.": choices.goals and choices.minutes,
        "Give at most two microphones or recordings: red's, then blue's.": sources > 2,
        "Choose --resume or --replay, not both.": resume and replay,
    }
    for problem, applies in problems.items():
        if applies:
            raise click.UsageError(problem)
