"""A game's speakers, and the microphones or recordings that it hears."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

from voicecoach.announcer.announcer import Announcer
from voicecoach.announcer.lines import Line
from voicecoach.announcer.voice import Voice
from voicecoach.audio.devices import Device, find_device
from voicecoach.audio.files import SoundFile
from voicecoach.audio.speaker import Speaker
from voicecoach.cards.team import TeamCard
from voicecoach.errors import VoicecoachError
from voicecoach.notes import note
from voicecoach.session.options import DeviceOptions
from voicecoach.storage.settings import saved


class Devices:
    """Has nothing until it is opened. With nothing to hear, a game is played by typing or keys."""

    def __init__(self, options: DeviceOptions | None = None) -> None:
        self.options = options or DeviceOptions()
        self.announcer: Announcer | None = None
        self.headphones: Announcer | None = None
        self.files: Sequence[SoundFile] = ()
        self.microphones: Sequence[Device] = ()
        self.why_silent: str | None = None
        self._opened = ExitStack()

    @property
    def channels(self) -> int:
        return 2 if self.options.stereo or len(self.files or self.microphones) == 2 else 1

    @property
    def voices(self) -> list[Announcer]:
        return [voice for voice in (self.announcer, self.headphones) if voice]

    def open_speaker(self, voice: Callable[[], Voice], warn: Callable[[str], None]) -> None:
        """A missing speaker is no fault. `warn` is told if the voice fails later."""
        speak, as_json = self.options.speak, self.options.as_json
        if speak or (speak is None and not as_json and saved("speak") != "off"):
            try:
                speaker = self._speaker(find_device("speaker", self.options.speaker))
            except VoicecoachError as error:
                self.why_silent = f"Everything is printed, not spoken. {error}"
            else:
                self.announcer = self._announcer(speaker, warn, voice())

    def open_headphones(self, voice: Callable[[], Voice]) -> None:
        """For secrets. Headphones that are only a saved setting may be missing."""
        wanted, room = self.options.headphones, self.announcer
        name = wanted or (saved("headphones") if room or not self.options.as_json else None)
        if not name:
            return
        try:
            device = find_device("speaker", name)
            if room and device == room.speaker.device:
                raise VoicecoachError(
                    f"The whole room hears {device.name!r}, so it cannot be the headphones. "
                    "Name another with --headphones or --speaker."
                )
            speaker = self._speaker(device)
            self.headphones = self._announcer(speaker, note, room.voice if room else voice())
        except VoicecoachError as error:
            if wanted:
                raise
            note(f"Secrets will not be spoken. {error}")

    def open_files(self) -> None:
        self.files = [self._opened.enter_context(SoundFile(file)) for file in self.options.files]
        _check_stereo(self.files, self.options.stereo)

    def use_microphones(self, names: Sequence[str | None], stereo: bool) -> None:
        """None names the system's usual one. If they will not do, nothing changes."""
        found = [find_device("microphone", name) for name in names]
        if len(set(found)) < len(found):
            raise VoicecoachError(
                f"Both microphones are {found[0].name}. Try --stereo, or give one."
            )
        _check_stereo(found, stereo)
        self.options, self.microphones = replace(self.options, stereo=stereo), found

    def choose_microphones(self) -> str | None:
        """Takes those that the options name, or else the usual one. Returns why there is none."""
        names = self.options.mics or [saved("mic")]
        try:
            find_device("microphone", names[0])
        except VoicecoachError as error:
            if self.options.mics:
                raise
            return str(error)
        self.use_microphones(names, self.options.stereo)
        return None

    def learn_names(self, cards: Sequence[TeamCard]) -> None:
        for voice in self.voices:
            voice.learn_names(cards)

    def rehearse(self, lines: Iterable[Line]) -> None:
        """Renders lines that must come without delay."""
        if self.announcer:
            self.announcer.rehearse(lines)

    def hush(self) -> None:
        for voice in self.voices:
            voice.hush()

    def finish_speaking(self) -> None:
        for voice in self.voices:
            voice.wait()

    def close(self) -> None:
        self._opened.close()

    def _speaker(self, device: Device) -> Speaker:
        return self._opened.enter_context(Speaker(device).opened())

    def _announcer(self, speaker: Speaker, warn: Callable[[str], None], voice: Voice) -> Announcer:
        return self._opened.enter_context(closing(Announcer(speaker, warn, voice)))


def _check_stereo(sources: Sequence[SoundFile | Device], stereo: bool) -> None:
    if stereo and len(sources) == 1 and sources[0].channels < 2:
        raise VoicecoachError("--stereo needs two channels, and there is only one. Leave it out.")
