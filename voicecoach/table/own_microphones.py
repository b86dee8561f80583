"""Choosing this computer's microphones in the lobby, in place of --mic and --stereo."""

from contextlib import suppress
from dataclasses import replace

from voicecoach.audio.devices import devices
from voicecoach.errors import VoicecoachError
from voicecoach.session.devices import Stage
from voicecoach.storage.table import Chosen


class OwnMicrophones:
    """The last choice stands, unless a flag says otherwise or its microphone is not plugged in."""

    def __init__(self, stage: Stage, last_time: Chosen | None) -> None:
        self._stage = stage
        self._names: list[str] = []
        with suppress(VoicecoachError):
            # Windows lists each device once for each of its sound systems.
            self._names = [*dict.fromkeys(device.name for device in devices("microphone"))]
            if last_time and not (stage.wiring.mics or stage.wiring.stereo):
                self.use(last_time)

    def view(self) -> dict[str, object]:
        chosen = [device.name for device in self._stage.microphones]
        return {"devices": self._names, "chosen": chosen, "stereo": self._stage.wiring.stereo}

    def use(self, chosen: Chosen) -> None:
        """From the next game on. With no names, only phones are listened to."""
        if not set(chosen.names) <= set(self._names):
            raise VoicecoachError("That microphone is not plugged in.")
        stereo = chosen.stereo and len(chosen.names) == 1
        self._stage.use_microphones(
            replace(self._stage.wiring, mics=tuple(chosen.names), stereo=stereo)
        )
