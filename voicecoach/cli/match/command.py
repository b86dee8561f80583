"""The command itself: starting, resuming and replaying a match."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from typing import Any

import click

from voicecoach import paths
from voicecoach.audio.devices import Device, find_device
from voicecoach.audio.files import SoundFile
from voicecoach.audio.sound import RATE
from voicecoach.cards.team import Side
from voicecoach.cli import options, rig
from voicecoach.cli.match.opening import check_hearable, introduce, talk_through
from voicecoach.cli.match.questions import MAX_GOALS, MAX_MINUTES, Choices, agree, team_people
from voicecoach.cli.match.saved import LATEST, show_again, unfinished
from voicecoach.cli.match.umpire import Umpire, match_referee
from voicecoach.cli.screen import Screen, note, progress
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.setup import Setup, Strictness, Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.hearing.catalogue import EngineName
from voicecoach.phonetics import sounds
from voicecoach.storage.journal import Journal

_SIDE = click.Choice(Side, case_sensitive=False)
_SOURCE = click.Choice(["box", "builtin"], case_sensitive=False)


def _wake_word(text: str) -> str:
    if not text.isalpha() or len(sounds(text)) < 3 or len(text) > 30:
        raise ValueError("it must be one word that is easy to hear, such as umpire")
    return text.lower()


def _minutes(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= MAX_MINUTES:
            return float(text)
    raise ValueError(f"it must be a number above 0 and at most {MAX_MINUTES}")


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
@click.option("--printed", is_flag=True, help="You have printed 'voicecoach schemes'.")
@click.option("--dice", type=_SOURCE, help="Who rolls.  [default: builtin]")
@click.option(
    "--goals",
    type=click.IntRange(1, MAX_GOALS),
    metavar="N",
    help="First to this many.  [default: 3]",
)
@click.option(
    "--minutes", type=_minutes, metavar="N", help="Play two halves of this length instead."
)
@click.option("--yellow-line", is_flag=True, help="The order of the scheme must be followed.")
@click.option(
    "--strictness",
    type=click.Choice(Strictness, case_sensitive=False),
    default="normal",
    help="Lenient warns first; strict sanctions half names.",
)
@click.option(
    "--wake-word", type=_wake_word, default="referee", metavar="WORD", help="Begins a command."
)
@click.option("--seed", type=int, help="Makes draws and dice repeatable.")
@click.option(
    "--resume", is_flag=False, flag_value=LATEST, metavar="[JOURNAL]", help="Go on with a match."
)
@click.option(
    "--replay", is_flag=False, flag_value=LATEST, metavar="[JOURNAL]", help="Show a match again."
)
@click.option(
    "--seat", type=click.Choice(Team, case_sensitive=False), help="Print this coach's schemes."
)
@click.option("--mic", "mics", multiple=True, metavar="DEVICE", help="Give two for red and blue.")
@click.option("--stereo", is_flag=True, help="Red is the left channel, and blue the right.")
@options.language
@options.engine
@options.speaker
@options.speak
@options.as_json
@options.typed
@click.argument("files", nargs=-1, metavar="[FILE [FILE]]")
def match(
    resume: str | None,
    replay: str | None,
    seat: Team | None,
    mics: tuple[str, ...],
    stereo: bool,
    engine: EngineName | None,
    speaker: str | None,
    speak: bool | None,
    as_json: bool,
    typed: bool,
    files: tuple[str, ...],
    **shape: Any,
) -> None:
    """Umpire a whole match. With no options, it asks what it needs.

    A recording can stand in for the microphone, or two for red's and blue's.
    """
    choices, screen = Choices(**shape), Screen(as_json)
    _check_usage(choices, len(files), len(mics), typed, resume, replay)
    if replay:
        show_again(replay, screen, seat)
        return
    with ExitStack() as stack:
        # Whatever can be missing is found before any question is asked.
        sounds_in = [stack.enter_context(SoundFile(file)) for file in files]
        devices = [] if typed or files else _microphones(mics)
        channels = _channels(sounds_in or devices, stereo)
        journal = stack.enter_context(closing(unfinished(resume))) if resume else None
        can_ask = sys.stdin.isatty() and not as_json
        setup = journal.setup(Setup) if journal else agree(choices, can_ask)
        state = journal.state(Match) if journal else Match.before_kick_off(setup)
        screen.always = {"score": state.score}

        referee = match_referee(setup)
        check_hearable(setup)
        recogniser = None if typed else rig.engine(engine, referee.vocabulary, screen)
        announcer = stack.enter_context(rig.announcer(speak, speaker, screen))
        if not journal:
            if can_ask and choices.is_bare:
                talk_through(setup, screen, announcer)
            journal = stack.enter_context(closing(Journal.create(paths.matches(), setup, state)))
        introduce(setup, screen)
        umpire = Umpire(setup, referee, screen, announcer, journal, seat, resuming=bool(resume))
        try:
            if recogniser is None:
                umpire.hear_typing()
            elif sounds_in:
                seconds = max(file.seconds or 0 for file in sounds_in) or None
                with progress("Listening", seconds) as advance:
                    umpire.hear_recordings(
                        sounds_in,
                        channels,
                        recogniser,
                        lambda block: advance(block.shape[1] / RATE),
                    )
            else:
                umpire.hear_microphones(devices, channels, recogniser)
        finally:
            if umpire.loop.state.phase != Phase.FULL_TIME:
                screen.say("The match is saved. To go on: voicecoach match --resume")


def _check_usage(
    choices: Choices, files: int, mics: int, typed: bool, resume: str | None, replay: str | None
) -> None:
    reshaped = choices.red or choices.blue or choices.goals or choices.minutes
    problems = {
        "Choose --goals or --minutes, not both.": choices.goals and choices.minutes,
        "Give at most two microphones or recordings: red's, then blue's.": max(files, mics) > 2,
        "Choose one of --typed, --mic and recordings.": typed + bool(files) + bool(mics) > 1,
        "Choose --resume or --replay, not both.": resume and replay,
        "A replay has no teams or length to choose.": replay and reshaped,
    }
    if resume and reshaped:
        note("A resumed match keeps the teams and length that it began with.")
    for problem, applies in problems.items():
        if applies:
            raise click.UsageError(problem)


def _microphones(wanted: Sequence[str]) -> list[Device]:
    if not wanted:
        return [find_device("microphone", options.saved("mic"))]
    devices = [find_device("microphone", name) for name in wanted]
    if len(set(devices)) < len(devices):
        raise VoicecoachError(f"Both microphones are {devices[0].name}. Try --stereo, or give one.")
    return devices


def _channels(sources: Sequence[SoundFile] | Sequence[Device], stereo: bool) -> int:
    if stereo and len(sources) == 1 and sources[0].channels < 2:
        raise VoicecoachError("--stereo needs two channels, and there is only one. Leave it out.")
    return 2 if stereo or len(sources) == 2 else 1
