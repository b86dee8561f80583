"""Everything that a game is played on: the screen, the voices, and what is to be heard."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

from voicecoach import paths
from voicecoach.announcer.announcer import Announcer
from voicecoach.audio.devices import Device, find_device
from voicecoach.audio.files import SoundFile
from voicecoach.cli import rig
from voicecoach.cli.preferences import saved
from voicecoach.cli.screen import Screen, note
from voicecoach.cli.wiring import Wiring
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.ear import Engine
from voicecoach.hearing.store import ModelStore
from voicecoach.hearing.words import Vocabulary


@dataclass
class Stage:
    """With no `files` or `microphones`, a game is played by typing or by keys."""

    screen: Screen
    wiring: Wiring = field(default_factory=Wiring)
    announcer: Announcer | None = None
    headphones: Announcer | None = None
    files: Sequence[SoundFile] = ()
    microphones: Sequence[Device] = ()
    engine: Engine | None = None

    @property
    def channels(self) -> int:
        return 2 if self.wiring.stereo or len(self.files or self.microphones) == 2 else 1

    def start_engine(self, vocabulary: Vocabulary) -> None:
        """Unless it has been started, or there is nothing to hear."""
        if not self.engine and (self.files or self.microphones):
            self.engine = rig.engine(self.wiring.engine, vocabulary, self.screen)

    def finish_speaking(self) -> None:
        for announcer in filter(None, (self.announcer, self.headphones)):
            announcer.wait()


@contextmanager
def open_stage(
    wiring: Wiring, screen: Screen | None = None, *, keys_will_do: bool = False
) -> Iterator[Stage]:
    """If `keys_will_do`, a missing microphone or model is no fault, and nothing is fetched."""
    stage = Stage(screen or Screen(wiring.as_json), wiring)
    with ExitStack() as stack:
        stage.files = [stack.enter_context(SoundFile(file)) for file in wiring.files]
        if not (wiring.typed or wiring.files):
            is_optional = keys_will_do and not wiring.mics
            stage.microphones = _if_usable() if is_optional else _microphones(wiring.mics)
        sources: Sequence[SoundFile | Device] = stage.files or stage.microphones
        if wiring.stereo and len(sources) == 1 and sources[0].channels < 2:
            raise VoicecoachError(
                "--stereo needs two channels, and there is only one. Leave it out."
            )
        stage.announcer = stack.enter_context(
            rig.announcer(wiring.speak, wiring.speaker, stage.screen)
        )
        stage.headphones = stack.enter_context(
            rig.headphones(wiring.headphones, stage.announcer, stage.screen)
        )
        yield stage


def _microphones(wanted: Sequence[str]) -> list[Device]:
    if not wanted:
        return [find_device("microphone", saved("mic"))]
    devices = [find_device("microphone", name) for name in wanted]
    if len(set(devices)) < len(devices):
        raise VoicecoachError(f"Both microphones are {devices[0].name}. Try --stereo, or give one.")
    return devices


def _if_usable() -> list[Device]:
    try:
        if ModelStore(paths.models()).installed():
            return _microphones(())
        note("Use the keys. For spoken commands too, run: voicecoach models get whisper")
    except VoicecoachError as error:
        note(f"Use the keys. {error}")
    return []
