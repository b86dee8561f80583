"""The command itself, and hearing files and typed lines."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace

import click

from voicecoach import paths
from voicecoach.audio.files import SoundFile, mono
from voicecoach.audio.sound import RATE
from voicecoach.cards.collection import find_team
from voicecoach.cards.team import Side
from voicecoach.cli import options
from voicecoach.cli.accessible import is_accessible
from voicecoach.cli.feeds import tapped
from voicecoach.cli.runner import Runner
from voicecoach.cli.screen import progress
from voicecoach.cli.terminal import Terminal, open_terminal, speaking_terminal
from voicecoach.cli.typed import typed_lines
from voicecoach.errors import VoicecoachError
from voicecoach.games.game import Called
from voicecoach.games.listen import lines
from voicecoach.games.listen.rules import NAMES, REPEAT, Listening, Ruled
from voicecoach.games.listen.terminal.interpreter import CoachInterpreter
from voicecoach.games.listen.terminal.printer import ListenPrinter
from voicecoach.hearing.catalogue import EngineName
from voicecoach.notes import note
from voicecoach.referee.commands import Commands
from voicecoach.referee.referee import Referee
from voicecoach.session.options import DeviceOptions
from voicecoach.session.saves import Checkpoint
from voicecoach.session.session import Session
from voicecoach.session.word_lists import word_lists
from voicecoach.storage.recordings import new_recording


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
    card = find_team(team)
    referee = Referee(
        card,
        side,
        people=people,
        language=language,
        word_lists=word_lists(language),
        commands=Commands("referee", (REPEAT, NAMES)) if is_accessible() else None,
    )
    devices = DeviceOptions(
        engine=engine,
        mics=(mic,) if mic else (),
        push_to_talk=push_to_talk,
        speaker=speaker,
        speak=speak,
        as_json=as_json,
        typed=typed,
        files=files,
    )
    # Files are opened one at a time, because a bad one must not stop the rest.
    with speaking_terminal(devices) if files else open_terminal(devices) as terminal:
        terminal.devices.learn_names([card])
        terminal.start_engine(referee.vocabulary)
        coach = _Coach(terminal, Listening(card, side), referee, record)
        if typed:
            coach.take_typing()
        elif not files:
            coach.hear_microphone()
        elif not all(list(map(coach.hear_file, files))):
            sys.exit(1)


@dataclass(frozen=True)
class _Coach:
    terminal: Terminal
    game: Listening
    referee: Referee
    record: bool

    def take_typing(self) -> None:
        """A line is one breath, numbered as the line is."""
        with self._session() as (printer, session), session.narrator.pacing(patient=True):
            if sys.stdin.isatty():
                printer.show_card("Type what the coach shouts. Ctrl-C ends.")
            for number, line in typed_lines():
                calls = self.referee.judge(line)
                session.take(Called(0, replace(call, breath=number)) for call in calls)

    def hear_microphone(self) -> None:
        self.terminal.devices.rehearse([lines.PASS])
        with self._session() as (printer, session):
            how = "Shout a name, then PASS or SHOOT. Q or Ctrl-C ends."
            Runner(printer, session).run(on_listening=lambda: printer.show_card(how))

    def hear_file(self, name: str) -> bool:
        """Returns whether all of it could be heard."""
        try:
            with SoundFile(name) as file, self._session(name) as (printer, session):
                self.terminal.screen.say(name, style="bold")
                with progress(name, file.seconds) as advance:
                    blocks = (mono(block)[None] for block in file.blocks())
                    sound = tapped(blocks, lambda block: advance(block.shape[1] / RATE))
                    Runner(printer, session).hear(sound)
        except VoicecoachError as error:
            note(str(error))
            return False
        if not printer.rulings:
            self.terminal.tell("         No names, cues or fouls.", style="dim")
            self.terminal.devices.finish_speaking()
        return True

    @contextmanager
    def _session(
        self, file: str | None = None
    ) -> Iterator[tuple[ListenPrinter, Session[str | None, Ruled]]]:
        about = {"team": self.game.card.nation, "side": self.game.side}
        with new_recording(paths.recordings(), about) if self.record else nullcontext() as kept:
            if kept:
                note(f"Recording to {kept.path}")
            printer = ListenPrinter(self.terminal, self.game, kept, file)
            interpreter = CoachInterpreter(self.referee, kept)
            yield printer, Session(self.game, Checkpoint(None, None), interpreter, printer)
