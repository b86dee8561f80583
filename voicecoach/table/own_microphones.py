"""Choosing this computer's microphones in the lobby, in place of --mic and --stereo."""

from contextlib import suppress

from voicecoach.audio.devices import devices
from voicecoach.errors import VoicecoachError
from voicecoach.session.devices import Devices
from voicecoach.storage.table import Chosen


class OwnMicrophones:
    """The last choice stands, unless a flag says otherwise or its microphone is not plugged in."""

    def __init__(self, own: Devices, last_time: Chosen | None) -> None:
        self._devices = own
        self._names: list[str] = []
        with suppress(VoicecoachError):
            # Windows lists each device once for each of its sound systems.
            self._names = [*dict.fromkeys(device.name for device in devices("microphone"))]
            if last_time and not (own.options.mics or own.options.stereo):
                self.use(last_time)

    def view(self) -> dict[str, object]:
        chosen = [device.name for device in self._devices.microphones]
        return {"devices": self._names, "chosen": chosen, "stereo": self._devices.options.stereo}

    def use(self, chosen: Chosen) -> None:
        """From the next game on. With no names, only phones are listened to."""
        if not set(chosen.names) <= set(self._names):
            raise VoicecoachError("That microphone is not plugged in.")
        stereo = chosen.stereo and len(chosen.names) == 1
        self._devices.use_microphones(chosen.names, stereo)
