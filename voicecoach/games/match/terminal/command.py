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
from voicecoach.cli.screen import Screen, note
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.events import EVENTS
from voicecoach.games.match.session.choices import MAX_GOALS, Choices, half_minutes, team_people
from voicecoach.games.match.session.interpreter import MatchInterpreter
from voicecoach.games.match.session.narrator import MatchPresenter
from voicecoach.games.match.session.saves import SAVES, is_over
from voicecoach.games.match.session.session import check_hearable
from voicecoach.games.match.setup import Setup, Strictness, Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.games.match.terminal.opening import fixture, introduce, talk_through
from voicecoach.games.match.terminal.play import Umpire
from voicecoach.games.match.terminal.questions import agree
from voicecoach.session.devices import Stage, open_stage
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
    default="normal",
    help="Lenient warns first; strict sanctions half names.",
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
    wiring: DeviceOptions, resume: str | None, replay: str | None, seat: Team | None, **shape: Any
) -> None:
    """Umpire a whole match. With no options, it asks what it needs.

    A recording can stand in for the microphone, or two for red's and blue's.
    """
    choices = Choices(**shape)
    _check_usage(choices, wiring, resume, replay)
    if replay:
        _show_again(replay, Stage(Screen(wiring.as_json)), seat)
        return
    # Whatever can be missing is found before any question is asked.
    with open_stage(wiring) as stage, ExitStack() as stack:
        screen = stage.screen
        journal = stack.enter_context(SAVES.unfinished(resume, is_over)) if resume else None
        asker = Asker(stage) if sys.stdin.isatty() and not screen.as_json else None
        setup = journal.setup(Setup) if journal else agree(choices, asker)
        if setup.on_screen_board:
            raise VoicecoachError(
                "That match is played on the on-screen board. Go on with it in: voicecoach table"
            )
        state = journal.state(Match) if journal else Match.before_kick_off(setup)
        screen.always = {"score": state.score}

        if warning := check_hearable(setup):
            note(warning)
        interpreter = MatchInterpreter(setup)
        stage.start_engine(interpreter.vocabulary)
        if not journal:
            if asker and choices.is_bare:
                talk_through(setup, asker)
            journal = stack.enter_context(SAVES.create(setup, state))
        introduce(setup, stage)
        umpire = Umpire(stage, interpreter, state, journal, seat)
        try:
            umpire.run(resuming=bool(resume))
        finally:
            if umpire.loop.state.phase != Phase.FULL_TIME:
                stage.tell(SAVES.how_to_go_on, urgency=Urgency.SWEEPING)
        if screen.accessible and stage.announcer:
            stage.announcer.wait()


def _show_again(wanted: str, stage: Stage, seat: Team | None) -> None:
    with SAVES.played(wanted) as journal:
        setup = journal.setup(Setup)
        stage.screen.say(fixture(setup), style="bold")
        presenter = MatchPresenter(stage, setup, seat)
        # A card that a coach once asked to see is still that coach's secret.
        presenter.show_card = lambda card: None
        presenter.replay(journal, EVENTS)


def _check_usage(
    choices: Choices, wiring: DeviceOptions, resume: str | None, replay: str | None
) -> None:
    sources = max(len(wiring.files), len(wiring.mics))
    reshaped = any((choices.red, choices.blue, choices.goals, choices.minutes, choices.directions))
    problems = {
        "Choose --goals or --minutes, not both.": choices.goals and choices.minutes,
        "Give at most two microphones or recordings: red's, then blue's.": sources > 2,
        "Choose --resume or --replay, not both.": resume and replay,
        "A replay has no teams or length to choose.": replay and reshaped,
    }
    if resume and reshaped:
        note("A resumed match keeps the teams, length and house rules that it began with.")
    for problem, applies in problems.items():
        if applies:
            raise click.UsageError(problem)
