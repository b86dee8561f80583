"""Printing, speaking and saving what is read out."""

import functools
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import click
from msgspec import structs

from voicecoach.announcer.lines import Line
from voicecoach.announcer.piper_voices import voice_name
from voicecoach.announcer.speed import speed_from
from voicecoach.announcer.voice import Voice
from voicecoach.cards.team import TeamCard
from voicecoach.cli import options
from voicecoach.cli.asking import ask_before_replacing
from voicecoach.cli.printer import Printer
from voicecoach.cli.screen import progress
from voicecoach.cli.terminal import Terminal, open_terminal, speaking_terminal
from voicecoach.errors import VoicecoachError
from voicecoach.games.reader.events import Answer, Card, Reading
from voicecoach.games.reader.session.narrator import COACH, ReaderNarrator
from voicecoach.games.reader.terminal.saving import check_destination, save_speech
from voicecoach.notes import note
from voicecoach.session.options import DeviceOptions
from voicecoach.session.voices import chosen_voice
from voicecoach.storage.settings import saved
from voicecoach.userfiles import typed_path


@dataclass(frozen=True)
class Delivery:
    voice: str | None
    speed: float
    save: Path | None
    may_replace: bool


class Recital(Printer[Reading]):
    """Prints too, and keeps what was `said` for saving."""

    def __init__(self, terminal: Terminal, voice: Voice, speed: float, interrupts: bool) -> None:
        super().__init__(terminal, ReaderNarrator(terminal.devices, interrupts), COACH)
        self.said: list[Line] = []
        self._voice, self._speed = voice, speed

    def read(self, sentences: Iterable[str], *teams: TeamCard) -> None:
        """`teams` are the cards whose names are in it."""
        self.give([Answer(sentences=tuple(sentences))], teams)

    def give(self, readings: Iterable[Reading], teams: Iterable[TeamCard] = ()) -> None:
        self.learn_names(teams)
        for reading in readings:
            self.present(structs.replace(reading, speed=self._speed))

    def learn_names(self, teams: Iterable[TeamCard]) -> None:
        self._voice.names.learn(teams)

    def print_lines(self, event: Reading, said: Sequence[Line]) -> None:
        if self.said and isinstance(event, Card) and not self.screen.accessible:
            self.screen.say()
        super().print_lines(event, said)

    def present(self, event: Reading, moment: float = 0.0) -> None:
        super().present(event, moment)
        self.said += event.lines()


@contextmanager
def open_recital(
    devices: DeviceOptions, delivery: Delivery, interrupts: bool = False
) -> Iterator[Recital]:
    """Speech that is being saved is not played as well, unless that was asked for."""
    if delivery.save:
        check_destination(delivery.save)
        if not delivery.may_replace and delivery.save.is_file() and delivery.save.stat().st_size:
            ask_before_replacing(delivery.save, devices.as_json)
    devices = replace(devices, speak=bool(devices.speak)) if delivery.save else devices
    is_silent = devices.speak is False or (devices.as_json and not devices.speak)
    is_voiceless = is_silent and not (delivery.save or devices.headphones or delivery.voice)
    # Each reading carries its own speed, which the browser changes as it goes.
    voice = Voice() if is_voiceless else chosen_voice(delivery.voice, 1, progress)
    needs_none = is_silent and devices.typed and not devices.headphones
    open_devices = speaking_terminal if needs_none else partial(open_terminal, keys_will_do=True)
    with open_devices(devices, voice=voice) as terminal:
        recital = Recital(terminal, voice, delivery.speed, interrupts)
        yield recital
        if delivery.save:
            save_speech(delivery.save, recital.said, voice, terminal.screen)
        if not interrupts:
            terminal.devices.finish_speaking()


def delivery_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command these options, and passes them to it as `delivery`."""

    @click.option(
        "--save", type=Path, metavar="FILE.wav", help="Write the speech to a file instead."
    )
    @options.yes
    @click.option(
        "--voice", type=voice_name, metavar="NAME", help="system, or piper for a natural voice."
    )
    @click.option(
        "--speed",
        type=speed_from,
        default=lambda: saved("speed") or "1",
        metavar="N",
        help="From 0.5 (slow) to 3.  [default: 1]",
    )
    @functools.wraps(command)
    def delivered(*arguments: Any, **given: Any) -> None:
        voice, speed, save, yes = map(given.pop, ("voice", "speed", "save", "yes"))
        delivery = Delivery(voice, speed, save and typed_path(save), may_replace=yes)
        command(*arguments, delivery=delivery, **given)

    return delivered


def recited(command: Callable[..., None]) -> Callable[..., None]:
    """For a command that reads something out once. It is passed a `recital`."""

    @delivery_options
    @options.speaker
    @options.headphones
    @options.speak
    @options.as_json
    @functools.wraps(command)
    def reciting(delivery: Delivery, **given: Any) -> None:
        outputs = {name: given.pop(name) for name in ("speaker", "headphones", "speak", "as_json")}
        with open_recital(DeviceOptions(typed=True, **outputs), delivery) as recital:
            try:
                command(recital=recital, **given)
            except VoicecoachError as error:
                # Whoever is waiting for a voice may not be looking at the screen.
                note(str(error))
                if announcer := recital.devices.announcer:
                    announcer.say(Line(str(error), speed=delivery.speed))
                    announcer.wait()
                sys.exit(1)

    return reciting
