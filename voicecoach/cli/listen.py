"""`voicecoach listen`: referee one coach."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial

import click

from voicecoach import paths
from voicecoach.announcer.announcer import Announcer
from voicecoach.audio.devices import Device, find_device
from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.files import SoundFile, mono
from voicecoach.audio.microphone import Microphone
from voicecoach.audio.sound import RATE, Samples
from voicecoach.cards.team import Side
from voicecoach.cli import options, rig
from voicecoach.cli.screen import Screen, clock, note, progress, ruling
from voicecoach.errors import VoicecoachError
from voicecoach.games.listen import lines
from voicecoach.games.listen.rules import Listening, Ruled, Said
from voicecoach.hearing.catalogue import EngineName
from voicecoach.hearing.ear import Engine
from voicecoach.loop import Loop
from voicecoach.referee.calls import Call, Kind
from voicecoach.referee.referee import Referee
from voicecoach.sources.microphones import live_sound
from voicecoach.sources.spoken import is_own_voice, spoken_calls
from voicecoach.sources.typed import typed_calls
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
    screen, card = Screen(as_json), options.kept_card(team)
    referee = Referee(
        card, side, people=people, language=language, word_lists=rig.word_lists(language)
    )
    # A missing microphone should be known before a model is fetched for it.
    device = None if typed or files else find_device("microphone", mic)
    recogniser = None if typed else rig.engine(engine, referee.vocabulary, screen)
    with rig.announcer(speak, speaker, screen) as announcer:
        listener = Listener(Listening(card, side), referee, screen, announcer, record)
        if recogniser is None:
            listener.hear_typing()
        elif device:
            listener.hear_microphone(device, recogniser)
        elif not listener.hear_files(files, recogniser):
            sys.exit(1)


@dataclass
class Listener:
    """Runs the listening game on one source after another."""

    game: Listening
    referee: Referee
    screen: Screen
    announcer: Announcer | None
    record: bool = False

    def hear_typing(self) -> None:
        if sys.stdin.isatty():
            self._show_card("Type what the coach shouts. Ctrl-C ends.")
        calls = typed_calls(self.referee)
        self._run(calls, lambda call: {"line": call.breath}, patient=True)

    def hear_files(self, files: Iterable[str], engine: Engine) -> bool:
        """A bad file does not stop the rest. Returns whether all were heard."""
        all_heard = True
        for name in files:
            try:
                with SoundFile(name) as file:
                    self.screen.say(name, style="bold")
                    self._hear_file(name, file, engine)
            except VoicecoachError as error:
                note(str(error))
                all_heard = False
        return all_heard

    def _hear_file(self, name: str, file: SoundFile, engine: Engine) -> None:
        with progress(name, file.seconds) as advance, ExitStack() as stack:
            recording = self._recording(stack)
            sound = _tapped(map(mono, file.blocks()), lambda samples: advance(len(samples) / RATE))
            sound = _tapped(sound, recording.add_sound) if recording else sound
            calls = spoken_calls(sound, engine, self.referee)
            if not self._run(calls, partial(_when, file=name), patient=True, recording=recording):
                self.screen.say("         No names, cues or fouls.", style="dim")

    def hear_microphone(self, device: Device, engine: Engine) -> None:
        echo = EchoFilter()
        with Microphone(device).opened() as microphone, ExitStack() as stack:
            recording = self._recording(stack)
            if self.announcer:
                self.announcer.speaker.taps.append(echo.played)
                self.announcer.rehearse([lines.PASS])
            self._show_card("Shout a name, then PASS or SHOOT. Ctrl-C ends.")
            self.screen.report(
                {"kind": "listening", "mic": device.name}, f"Listening on {device.name}."
            )
            sound: Iterator[Samples] = map(mono, live_sound([microphone], [echo], note))
            sound = _tapped(sound, recording.add_sound) if recording else sound
            calls = spoken_calls(sound, engine, self.referee)
            # Ctrl-C is the ordinary way to finish.
            with suppress(KeyboardInterrupt):
                calls = (call for call in calls if not is_own_voice(call, echo, self.referee))
                self._run(calls, _when, patient=False, recording=recording)

    def _run(
        self,
        calls: Iterable[Call],
        place: Callable[[Call], dict[str, object]],
        patient: bool,
        recording: Recording | None = None,
    ) -> int:
        """Returns the number of rulings. A `patient` source can wait while each is spoken."""
        rulings = 0

        def show(ruled: Ruled) -> None:
            nonlocal rulings
            rulings += 1
            call, where = ruled.call, place(ruled.call)
            margin = f"line {where['line']}" if "line" in where else clock(call.start)
            label = call.kind.upper().replace("_", " ")
            if recording:
                recording.add_line(_fields(call) | _when(call))
            self.screen.report(_fields(call) | where, ruling(margin, label, lines.caption(ruled)))
            if self.announcer and (line := lines.line(ruled)):
                self.announcer.say(line)
                if patient:
                    self.announcer.wait()

        Loop(self.game, None, show).run(Said(call.start, call) for call in calls)
        return rulings

    def _recording(self, stack: ExitStack) -> Recording | None:
        if not self.record:
            return None
        about = {"team": self.game.card.nation, "side": self.game.side}
        recording = stack.enter_context(new_recording(paths.recordings(), about))
        note(f"Recording to {recording.path}")
        return recording

    def _show_card(self, instruction: str) -> None:
        card, side = self.game.card, self.game.side
        self.screen.say(f"\n{card.nation}, {side} side", style="bold")
        for number, name in enumerate(card.names(side), 1):
            self.screen.say(f"  {number}  {name}")
        self.screen.say(f"\n{instruction}")


def _fields(call: Call) -> dict[str, object]:
    fields: dict[str, object] = {"kind": call.kind}
    if call.kind == Kind.NAME:
        fields["number"] = call.number
    if call.rule:
        fields["rule"] = call.rule
    return fields | {"text": call.text, "confidence": call.confidence}


def _when(call: Call, **more: object) -> dict[str, object]:
    return more | {"start": round(call.start, 2), "end": round(call.end, 2)}


def _tapped(sound: Iterable[Samples], tap: Callable[[Samples], None]) -> Iterator[Samples]:
    for samples in sound:
        tap(samples)
        yield samples
