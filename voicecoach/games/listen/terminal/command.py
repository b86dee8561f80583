"""The command itself, and hearing files and typed lines."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack

import click

from voicecoach import paths
from voicecoach.audio.files import SoundFile, mono
from voicecoach.audio.sound import RATE, Samples
from voicecoach.cards.collection import find_team
from voicecoach.cards.team import Side
from voicecoach.cli import options
from voicecoach.cli import recogniser as rig
from voicecoach.cli.runner import Host
from voicecoach.cli.screen import Screen, note, progress
from voicecoach.cli.typed import typed_calls
from voicecoach.errors import VoicecoachError
from voicecoach.games.listen import lines
from voicecoach.games.listen.rules import NAMES, REPEAT, Listening, Ruled, Said
from voicecoach.games.listen.terminal.interpreter import CoachInterpreter
from voicecoach.games.listen.terminal.printer import ListenPresenter
from voicecoach.hearing.catalogue import EngineName
from voicecoach.hearing.words import Engine
from voicecoach.loop import Loop
from voicecoach.referee.calls import Call
from voicecoach.referee.commands import Commands
from voicecoach.referee.referee import Referee
from voicecoach.session.calls import spoken_calls
from voicecoach.session.devices import open_stage, open_voices
from voicecoach.session.options import DeviceOptions
from voicecoach.storage.recordings import Recording, new_recording


@click.command()
@click.option(
    "--team", required=True, metavar="CARD", help="A nation such as brazil, or a card file."
)
@click.option(
    "--side", type=click.Choice(Side, case_sensitive=False), default=Side.SENIOR, show_default=True
)
@options.people
@options.language
@options.engine
@options.mic
@options.push_to_talk
@options.speaker
@options.speak
@options.as_json
@options.typed
@click.option("--record", is_flag=True, help="Keep the sound and its calls under recordings/.")
@click.argument("files", nargs=-1, metavar="[FILE]...")
def listen(
    team: str,
    side: Side,
    people: tuple[str, ...],
    language: str,
    engine: EngineName | None,
    mic: str | None,
    push_to_talk: bool,
    speaker: str | None,
    speak: bool | None,
    as_json: bool,
    typed: bool,
    record: bool,
    files: tuple[str, ...],
) -> None:
    """Referee one coach: microphone, files or typing."""
    if typed and (files or record):
        raise click.UsageError("--typed has no sound, so it cannot go with files or --record.")
    screen, card = Screen(as_json), find_team(team)
    referee = Referee(
        card,
        side,
        people=people,
        language=language,
        word_lists=rig.word_lists(language),
        commands=Commands("referee", (REPEAT, NAMES)) if screen.accessible else None,
    )
    wiring = DeviceOptions(
        engine=engine,
        mics=(mic,) if mic else (),
        push_to_talk=push_to_talk,
        speaker=speaker,
        speak=speak,
        typed=typed,
        files=files,
    )
    # Files are opened one at a time, because a bad one must not stop the rest.
    with open_voices(wiring, screen) if files else open_stage(wiring, screen) as stage:
        stage.learn_names([card])
        presenter = ListenPresenter(stage, Listening(card, side))
        if typed:
            stage.explain_silence()
            if sys.stdin.isatty():
                presenter.show_card("Type what the coach shouts. Ctrl-C ends.")
            _rule_on(typed_calls(referee), presenter)
        elif files:
            recogniser = rig.engine(engine, referee.vocabulary, screen)
            stage.explain_silence()
            heard = [_hear_file(name, recogniser, referee, presenter, record) for name in files]
            if not all(heard):
                sys.exit(1)
        else:
            _hear_microphone(referee, presenter, record)


def _hear_file(
    name: str, engine: Engine, referee: Referee, presenter: ListenPresenter, record: bool
) -> bool:
    """Returns whether all of it could be heard."""
    presenter.file, presenter.rulings = name, 0
    try:
        with SoundFile(name) as file, ExitStack() as stack:
            presenter.screen.say(name, style="bold")
            advance = stack.enter_context(progress(name, file.seconds))
            sound = _tapped(map(mono, file.blocks()), lambda samples: advance(len(samples) / RATE))
            if record:
                sound = _tapped(sound, _start_recording(presenter, stack).add_sound)
            _rule_on(spoken_calls(sound, engine, referee), presenter)
    except VoicecoachError as error:
        note(str(error))
        return False
    if not presenter.rulings:
        presenter.stage.tell("         No names, cues or fouls.", style="dim")
        presenter.stage.finish_speaking()
    return True


def _hear_microphone(referee: Referee, presenter: ListenPresenter, record: bool) -> None:
    stage = presenter.stage
    stage.start_engine(referee.vocabulary)
    with ExitStack() as stack:
        recording = _start_recording(presenter, stack) if record else None
        if stage.announcer:
            stage.announcer.rehearse([lines.PASS])
        _LiveHost(presenter.game, None, presenter).play(CoachInterpreter(referee, recording))


class _LiveHost(Host[str | None, Ruled]):
    presenter: ListenPresenter

    def on_listening(self) -> None:
        self.presenter.show_card("Shout a name, then PASS or SHOOT. Q or Ctrl-C ends.")


def _rule_on(calls: Iterable[Call], presenter: ListenPresenter) -> None:
    presenter.patient = True
    Loop(presenter.game, None, presenter.present).run(Said(call.start, call) for call in calls)


def _start_recording(presenter: ListenPresenter, stack: ExitStack) -> Recording:
    about = {"team": presenter.game.card.nation, "side": presenter.game.side}
    recording = presenter.recording = stack.enter_context(new_recording(paths.recordings(), about))
    note(f"Recording to {recording.path}")
    return recording


def _tapped(sound: Iterable[Samples], tap: Callable[[Samples], None]) -> Iterator[Samples]:
    for samples in sound:
        tap(samples)
        yield samples
