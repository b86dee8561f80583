"""`voicecoach check`: try the speaker, the microphone and the recogniser, and say what to mend."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

import click
import numpy as np
from rich.live import Live

from voicecoach.announcer.lines import Line, Whistle
from voicecoach.announcer.whistle import blow
from voicecoach.audio.devices import Direction, devices, find_device
from voicecoach.audio.files import mono
from voicecoach.audio.microphone import Microphone
from voicecoach.audio.sound import RATE, Samples
from voicecoach.audio.speaker import Speaker
from voicecoach.cards.collection import find_team
from voicecoach.cards.team import Side
from voicecoach.cli import options
from voicecoach.cli.recogniser import ready_engine
from voicecoach.cli.screen import Screen, meter, out
from voicecoach.cli.terminal import quiet_terminal
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.catalogue import EngineName
from voicecoach.referee.calls import Kind
from voicecoach.referee.referee import Referee
from voicecoach.session.calls import spoken_calls
from voicecoach.session.live.microphones import DEAD_MICROPHONE
from voicecoach.session.voices import chosen_voice
from voicecoach.session.word_lists import word_lists
from voicecoach.storage.settings import saved

_LISTEN_SECONDS = 12
_TOO_QUIET_DB = -42
# The share of samples at full scale beyond which a shout is distorted.
_OVERLOADED = 0.005


@click.command()
@click.option("--team", default="brazil", metavar="CARD", help="The card to shout a name from.")
@options.language
@options.engine
@options.mic
@options.speaker
@options.headphones
def check(
    team: str,
    language: str,
    engine: EngineName | None,
    mic: str | None,
    speaker: str | None,
    headphones: str | None,
) -> None:
    """Try the speaker, the microphone and the recogniser."""
    tell = partial(_tell, speaker=speaker)
    steps: dict[str, Callable[[], str]] = {"Speaker": lambda: _check_speaker(speaker)}
    if private := headphones or saved("headphones"):
        steps["Headphones"] = lambda: _play(private, "These are the headphones.", "--headphones")
    steps["Microphone"] = lambda: _check_hearing(mic, team, language, engine, tell)
    failed = []
    for title, step in steps.items():
        out.print(title, style="bold")
        try:
            tell(f"  OK: {step()}\n", style="green")
        except VoicecoachError as error:
            tell(f"  PROBLEM: {error}\n", style="red")
            failed.append(title.lower())
    if failed:
        raise VoicecoachError(
            f"The {' and the '.join(failed)} failed the check: see above for the cure."
        )
    tell(f"All is well. Now try: voicecoach listen --team {team}")


def _tell(text: str, style: str | None = None, speaker: str | None = None) -> None:
    """It is said in full, so that the microphone's test does not hear it."""
    with quiet_terminal(speaker=speaker) as terminal:
        terminal.tell(text, style)


def _list_devices(direction: Direction) -> None:
    for device in devices(direction):
        out.print(f"  {device.index:>3}  {device.name}{'  (default)' if device.is_default else ''}")


def _check_speaker(wanted: str | None) -> str:
    _list_devices("speaker")
    return _play(wanted, "This is your referee.", "--speaker")


def _play(wanted: str | None, words: str, option: str) -> str:
    device = find_device("speaker", wanted)
    sound = np.concatenate([blow(Whistle.SHORT), chosen_voice().sound(Line(words))])
    with Speaker(device).opened() as speaker:
        if not speaker.play(sound).wait():
            raise VoicecoachError(f"{device.name} does not play. Choose another with {option}.")
    return f"I spoke on {device.name}. If you heard nothing, turn it up or try {option} NUMBER."


def _check_hearing(
    wanted: str | None,
    team: str,
    language: str,
    engine: EngineName | None,
    tell: Callable[[str], None],
) -> str:
    _list_devices("microphone")
    device, card = find_device("microphone", wanted), find_team(team)
    side = Side.SENIOR if card.senior else Side.JUNIOR
    referee = Referee(card, side, language=language, word_lists=word_lists(language))
    sys.stdout.write("  ")
    screen, levels = Screen(), _Levels()
    recogniser = ready_engine(engine, referee.vocabulary, screen)
    prompt = f'  Shout "{card.name(side, 3)}" at {device.name}.'
    if screen.accessible:
        tell(prompt)
    with Microphone(device).opened() as microphone, ExitStack() as stack:
        out.print("  Now." if screen.accessible else prompt)
        live = stack.enter_context(Live(console=out, transient=True)) if screen.can_redraw else None
        calls = spoken_calls(levels.watch(microphone, live), recogniser, referee)
        number = next((call.number for call in calls if call.kind == Kind.NAME), None)
    bar = "" if screen.accessible else f"{meter(levels.loudest_db)} "
    out.print(f"  Loudest level {bar}{levels.loudest_db:.0f} dB")
    if number is None:
        raise VoicecoachError(
            levels.advice() or "No name was heard. Come closer and say all of it."
        )
    return f"I heard {card.name(side, number)}. {levels.advice() or ''}".strip()


@dataclass
class _Levels:
    loudest_db: float = -120.0
    heard: int = 0
    clipped: int = 0

    def watch(self, microphone: Microphone, live: Live | None) -> Iterator[Samples]:
        for block in microphone.blocks():
            self.loudest_db = max(self.loudest_db, microphone.level_db)
            self.heard += block.shape[1]
            self.clipped += int((np.abs(block).max(axis=0) > 0.98).sum())
            if live:
                live.update(f"  Level {meter(microphone.level_db)}")
            yield mono(block)
            if self.heard >= _LISTEN_SECONDS * RATE:
                return

    def advice(self) -> str | None:
        if self.loudest_db <= -120:
            return DEAD_MICROPHONE
        if self.loudest_db < _TOO_QUIET_DB:
            return (
                "The microphone is very quiet. Come closer, or turn it up in your sound settings."
            )
        if self.clipped > _OVERLOADED * self.heard:
            return (
                "The microphone is overloaded. Step back, or turn it down in your sound settings."
            )
        return None
