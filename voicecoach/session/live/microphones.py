"""Live sound from one microphone or two, which may be unplugged and put back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress

import numpy as np

from voicecoach.audio.devices import Device, find_again, rescan
from voicecoach.audio.files import mono
from voicecoach.audio.microphone import Microphone
from voicecoach.audio.sound import RATE, Samples
from voicecoach.errors import VoicecoachError
from voicecoach.session.devices import Devices

DEAD_MICROPHONE = (
    "The microphone gives only silence (all zeros). Unmute it, let this program use it "
    "in your privacy settings, or choose another with --mic."
)
_FALLING_BEHIND = "This computer cannot keep up, so some sound was skipped. Close other programs."
# Two devices' clocks drift apart. This is as far as one may get ahead.
_MOST_AHEAD = RATE // 12


class Microphones:
    """A single microphone is split if two channels are wanted."""

    def __init__(self, devices: Devices, warn: Callable[[str], None]) -> None:
        self._devices, self._channels = devices.microphones, devices.channels
        self._speakers, self._warn = [voice.speaker for voice in devices.voices], warn
        self._microphones: list[Microphone] = []
        self._streams = ExitStack()

    def open(self) -> None:
        self._microphones = [
            self._streams.enter_context(Microphone(device).opened()) for device in self._devices
        ]

    def close(self) -> None:
        self._streams.close()

    def blocks(self) -> Iterator[Samples]:
        """Channels by samples, until a microphone is lost."""
        streams = [_watched(microphone, self._warn) for microphone in self._microphones]
        if len(streams) == 2:
            return _in_step(self._microphones, streams)
        return streams[0] if self._channels == 2 else (mono(block)[None] for block in streams[0])

    def reconnect(self) -> bool:
        """One try at opening the same microphones again. It waits for a quiet moment to look."""
        self.close()
        if any(speaker.is_busy for speaker in self._speakers):
            return False
        try:
            self._find_devices()
            self.open()
            # A device can be listed, and open, and still deliver nothing.
            for microphone in self._microphones:
                next(microphone.blocks())
        except VoicecoachError:
            return False
        return True

    def _find_devices(self) -> None:
        for speaker in self._speakers:
            speaker.close()
        rescan()
        for speaker in self._speakers:
            # A headset's speaker goes missing with its microphone, and comes back with it.
            with suppress(VoicecoachError):
                speaker.device = find_again("speaker", speaker.device)
                speaker.open()
        found: list[Device] = []
        for device in self._devices:
            found.append(find_again("microphone", device, taken=found))
        self._devices = found


def _watched(microphone: Microphone, warn: Callable[[str], None]) -> Iterator[Samples]:
    warned = None
    for block in microphone.blocks():
        problem = _FALLING_BEHIND if microphone.dropped_seconds else None
        problem = DEAD_MICROPHONE if microphone.is_dead else problem
        if problem and problem != warned:
            warn(f"{microphone.device.name}: {problem}")
        warned = problem
        yield block


def _in_step(
    microphones: Sequence[Microphone], streams: list[Iterator[Samples]]
) -> Iterator[Samples]:
    held = [np.zeros(0, np.float32) for _ in streams]
    while True:
        for index, (microphone, stream) in enumerate(zip(microphones, streams, strict=True)):
            while not (len(held[index]) and microphone.is_caught_up):
                held[index] = np.concatenate([held[index], mono(next(stream))])
        common = min(map(len, held))
        yield np.stack([samples[:common] for samples in held])
        held = [samples[common:][-_MOST_AHEAD:] for samples in held]
