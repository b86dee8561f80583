"""A command's screen, with its devices."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from voicecoach import paths
from voicecoach.announcer.lines import Line, Urgency
from voicecoach.announcer.voice import Voice
from voicecoach.cards.confusions import how_is_it_said
from voicecoach.cli.accessible import is_accessible
from voicecoach.cli.recogniser import ready_engine
from voicecoach.cli.screen import Screen, progress
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.pace import PacedEngine
from voicecoach.hearing.store import ModelStore
from voicecoach.hearing.words import Vocabulary
from voicecoach.notes import note
from voicecoach.phonetics import can_sound_out
from voicecoach.session.devices import Devices
from voicecoach.session.options import DeviceOptions
from voicecoach.session.voices import chosen_voice
from voicecoach.storage.settings import saved


class Terminal:
    """With no `devices`, it only prints."""

    def __init__(self, screen: Screen, devices: Devices | None = None) -> None:
        self.screen = screen
        self.devices = devices or Devices(DeviceOptions(accessible=screen.accessible))
        self.options = self.devices.options
        self.engine: PacedEngine | None = None
        self._has_explained = False

    def start_engine(self, vocabulary: Vocabulary) -> None:
        """Unless it has been started, or there is nothing to hear."""
        if not self.engine and (self.options.files or self.devices.microphones):
            self.engine = ready_engine(self.options.engine, vocabulary, self.screen)
            # Where there are cues, the names are from Team cards, which can say how they sound.
            for name in vocabulary.names if vocabulary.cues else ():
                if not any(can_sound_out(name, accent) for accent in vocabulary.accents):
                    note(how_is_it_said(name))
        self.explain_silence()

    def explain_silence(self) -> None:
        """This waits until set-up is over, so that a fault in that is the only thing said."""
        if self.devices.why_silent and not self._has_explained:
            self._has_explained = True
            note(self.devices.why_silent)

    def narrate(self, text: str, urgency: Urgency = Urgency.NORMAL) -> None:
        """In accessibility mode, says what is otherwise only printed."""
        if self.screen.accessible and self.devices.announcer:
            self.devices.announcer.say(Line(text, urgency, patient=True))

    def tell(self, text: str, style: str | None = None, urgency: Urgency = Urgency.NORMAL) -> None:
        self.screen.say(text, style)
        self.narrate(text.strip(), urgency)

    def warn(self, problem: str) -> None:
        self.screen.warn(problem)
        self.narrate(problem)


@contextmanager
def open_terminal(
    options: DeviceOptions, *, keys_will_do: bool = False, voice: Voice | None = None
) -> Iterator[Terminal]:
    """For a game. If `keys_will_do`, a missing microphone or model is no fault."""
    with speaking_terminal(options, voice) as terminal:
        devices = terminal.devices
        devices.open_files()
        if not (options.typed or options.files):
            _choose_microphones(devices, keys_will_do)
        if options.push_to_talk and devices.microphones and not sys.stdin.isatty():
            raise VoicecoachError("Push to talk needs a terminal's keys. Add --no-push-to-talk.")
        devices.open_headphones(_saved_voice)
        yield terminal


@contextmanager
def speaking_terminal(options: DeviceOptions, voice: Voice | None = None) -> Iterator[Terminal]:
    """It has the room's voice, and nothing to hear."""
    screen = Screen(options.as_json)
    with closing(Devices(replace(options, accessible=screen.accessible))) as devices:
        devices.open_speaker(lambda: voice or _saved_voice(), note)
        terminal = Terminal(screen, devices)
        try:
            yield terminal
        except VoicecoachError as error:
            if screen.accessible and devices.announcer:
                terminal.narrate(str(error), Urgency.SWEEPING)
                devices.announcer.wait()
            raise
    terminal.explain_silence()


@contextmanager
def quiet_terminal(as_json: bool = False, speaker: str | None = None) -> Iterator[Terminal]:
    """For a command that is no game: it has a voice only in accessibility mode."""
    options = DeviceOptions(speak=False, as_json=as_json)
    if is_accessible():
        options = replace(options, speak=None, speaker=speaker or saved("speaker"))
    with speaking_terminal(options) as terminal:
        terminal.devices.why_silent = None
        yield terminal
        terminal.devices.finish_speaking()


def _saved_voice() -> Voice:
    return chosen_voice(progress=progress)


def _choose_microphones(devices: Devices, keys_will_do: bool) -> None:
    if keys_will_do and not (devices.options.mics or ModelStore(paths.models()).installed()):
        note("Use the keys. For spoken commands too, run: voicecoach models get whisper")
    elif lack := devices.choose_microphones():
        if not keys_will_do:
            raise VoicecoachError(f"{lack.rstrip('.')}. Or type, with --typed.")
        note(f"Use the keys. {lack}")
