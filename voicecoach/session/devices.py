"""Everything that a game is played on: the screen, the voices, and what is to be heard."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field

from voicecoach import paths
from voicecoach.announcer.announcer import Announcer
from voicecoach.announcer.lines import Line, Urgency
from voicecoach.announcer.voice import Voice
from voicecoach.audio.devices import Device, find_device
from voicecoach.audio.files import SoundFile
from voicecoach.cards.team import TeamCard
from voicecoach.cli import recogniser as rig
from voicecoach.cli.preferences import saved
from voicecoach.cli.screen import Screen, note
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.pace import PacedEngine
from voicecoach.hearing.store import ModelStore
from voicecoach.hearing.words import Vocabulary
from voicecoach.session.options import DeviceOptions


@dataclass
class Stage:
    """With no `files` or `microphones`, a game is played by typing or by keys."""

    screen: Screen
    wiring: DeviceOptions = field(default_factory=DeviceOptions)
    announcer: Announcer | None = None
    headphones: Announcer | None = None
    files: Sequence[SoundFile] = ()
    microphones: Sequence[Device] = ()
    engine: PacedEngine | None = None
    # Held back while setting up, so that a fault in that is the only thing said.
    why_silent: list[str] = field(default_factory=list)
    # Told when the voice fails. The table puts that on the big screen.
    warn: Callable[[str], None] = note

    @property
    def channels(self) -> int:
        return 2 if self.wiring.stereo or len(self.files or self.microphones) == 2 else 1

    @property
    def voices(self) -> list[Announcer]:
        return [voice for voice in (self.announcer, self.headphones) if voice]

    def start_engine(self, vocabulary: Vocabulary) -> None:
        """Unless it has been started, or there is nothing to hear."""
        if not self.engine and (self.files or self.microphones):
            self.engine = rig.engine(self.wiring.engine, vocabulary, self.screen)
        self.explain_silence()

    def use_microphones(self, wiring: DeviceOptions) -> None:
        """Those that it names. If they will not do, nothing changes."""
        microphones = _microphones(wiring.mics)
        _check_stereo(wiring, microphones)
        self.wiring, self.microphones = wiring, microphones

    def explain_silence(self) -> None:
        while self.why_silent:
            note(self.why_silent.pop())

    def learn_names(self, cards: Sequence[TeamCard]) -> None:
        for voice in self.voices:
            voice.learn_names(cards)

    def narrate(self, text: str, urgency: Urgency = Urgency.NORMAL) -> None:
        """In accessibility mode, say what is otherwise only printed."""
        if self.screen.accessible and self.announcer:
            self.announcer.say(Line(text, urgency, patient=True))

    def tell(self, text: str, style: str | None = None, urgency: Urgency = Urgency.NORMAL) -> None:
        self.screen.say(text, style)
        self.narrate(text.strip(), urgency)

    def finish_speaking(self) -> None:
        for voice in self.voices:
            voice.wait()


@contextmanager
def open_stage(
    wiring: DeviceOptions,
    screen: Screen | None = None,
    *,
    keys_will_do: bool = False,
    voice: Voice | None = None,
) -> Iterator[Stage]:
    """If `keys_will_do`, a missing microphone or model is no fault, and nothing is fetched."""
    screen = screen or Screen(wiring.as_json)
    with open_voices(wiring, screen, voice) as stage, ExitStack() as stack:
        stage.files = [stack.enter_context(SoundFile(file)) for file in wiring.files]
        if not (wiring.typed or wiring.files):
            stage.microphones = _microphones(wiring.mics) if wiring.mics else _usual(keys_will_do)
        _check_stereo(wiring, stage.files or stage.microphones)
        if wiring.push_to_talk and stage.microphones and not sys.stdin.isatty():
            raise VoicecoachError("Push to talk needs a terminal's keys. Add --no-push-to-talk.")
        stage.headphones = stack.enter_context(
            rig.headphones(wiring.headphones, stage.announcer, stage.screen)
        )
        yield stage


@contextmanager
def open_table_stage(wiring: DeviceOptions, screen: Screen) -> Iterator[Stage]:
    """Phones and buttons will do, so only a microphone that was asked for must be there."""
    with open_voices(wiring, screen) as stage:
        stage.microphones = _microphones(wiring.mics)
        if not wiring.mics:
            with suppress(VoicecoachError):
                stage.microphones = [find_device("microphone", saved("mic"))]
        _check_stereo(wiring, stage.microphones)
        yield stage


@contextmanager
def open_voices(
    wiring: DeviceOptions, screen: Screen, voice: Voice | None = None
) -> Iterator[Stage]:
    """A stage with the room's voice, and nothing to hear."""
    stage = Stage(screen, wiring)
    with rig.announcer(
        wiring.speak,
        wiring.speaker,
        screen,
        voice,
        stage.why_silent.append,
        lambda why: stage.warn(why),
    ) as stage.announcer:
        try:
            yield stage
        except VoicecoachError as error:
            if screen.accessible and stage.announcer:
                stage.narrate(str(error), Urgency.SWEEPING)
                stage.announcer.wait()
            raise
    stage.explain_silence()


@contextmanager
def narrator(as_json: bool = False, speaker: str | None = None) -> Iterator[Stage]:
    """For a command that is no game: it has a voice only in accessibility mode."""
    screen = Screen(as_json)
    wiring = (
        DeviceOptions(speaker=speaker or saved("speaker"))
        if screen.accessible
        else DeviceOptions(speak=False)
    )
    with open_voices(wiring, screen) as stage:
        stage.why_silent.clear()
        yield stage
        stage.finish_speaking()


def _check_stereo(wiring: DeviceOptions, sources: Sequence[SoundFile | Device]) -> None:
    if wiring.stereo and len(sources) == 1 and sources[0].channels < 2:
        raise VoicecoachError("--stereo needs two channels, and there is only one. Leave it out.")


def _microphones(wanted: Sequence[str]) -> list[Device]:
    devices = [find_device("microphone", name) for name in wanted]
    if len(set(devices)) < len(devices):
        raise VoicecoachError(f"Both microphones are {devices[0].name}. Try --stereo, or give one.")
    return devices


def _usual(keys_will_do: bool) -> list[Device]:
    if keys_will_do and not ModelStore(paths.models()).installed():
        note("Use the keys. For spoken commands too, run: voicecoach models get whisper")
        return []
    name = saved("mic")
    try:
        return [find_device("microphone", name)]
    except VoicecoachError as error:
        if not keys_will_do:
            raise VoicecoachError(f"{str(error).rstrip('.')}. Or type, with --typed.") from error
        note(f"Use the keys. {error}")
        return []
