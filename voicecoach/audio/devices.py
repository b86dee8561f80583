"""Finding microphones and speakers."""

import re
import sys
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from voicecoach.errors import VoicecoachError
from voicecoach.native import hush_alsa, hushed

Direction = Literal["microphone", "speaker"]


# Linux numbers a sound card afresh each time that it is plugged in.
_CARD_NUMBER = re.compile(r"hw:\d+")
# Windows' Sound Mapper is the default device under another name. Only its ending is not translated.
_MAPPER_ENDINGS = (" - Input", " - Output")


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    rate: int
    channels: int
    is_default: bool


@cache
def portaudio() -> Any:
    """The sounddevice module, imported late so that files and typing work without PortAudio."""
    try:
        with hushed():
            import sounddevice
        hush_alsa()
    except OSError as error:
        cure = (
            "sudo apt install libportaudio2" if sys.platform == "linux" else "reinstall voicecoach"
        )
        raise VoicecoachError(
            f"The PortAudio sound library is missing. To mend it: {cure}"
        ) from error
    except Exception as error:
        raise VoicecoachError(f"The sound system would not start ({error}). Restart it.") from error
    return sounddevice


def devices(direction: Direction) -> list[Device]:
    sounddevice = portaudio()
    channels = "max_input_channels" if direction == "microphone" else "max_output_channels"
    default = sounddevice.default.device[0 if direction == "microphone" else 1]
    return [
        Device(
            info["index"],
            info["name"],
            int(info["default_samplerate"]),
            info[channels],
            info["index"] == default,
        )
        for info in _each_once(sounddevice)
        if info[channels]
    ]


def _each_once(sounddevice: Any) -> list[dict[str, Any]]:
    """Windows lists a device again for each host API, and so one could be taken for two.

    MME's are kept, since any thread can open them. It cuts names short, and WASAPI has them whole.
    """
    listed: list[dict[str, Any]] = list(sounddevice.query_devices())
    apis = {
        api["name"]: [listed[i] for i in api["devices"]] for api in sounddevice.query_hostapis()
    }
    if "MME" not in apis:
        return listed

    def whole(name: str) -> str:
        names = {info["name"] for info in apis.get("Windows WASAPI", ())}
        fitting = [each for each in names if each.startswith(name)]
        return str(fitting[0]) if len(fitting) == 1 else name

    return [
        {**info, "name": whole(info["name"])}
        for info in apis["MME"]
        if not info["name"].endswith(_MAPPER_ENDINGS)
    ]


def find_device(direction: Direction, wanted: str | None) -> Device:
    """By number, name or part of a name; the system's default when nothing is `wanted`."""
    found = devices(direction)
    if not found:
        raise VoicecoachError(f"No {direction} was found. Plug one in, then run: voicecoach check")
    if not wanted:
        return next((device for device in found if device.is_default), found[0])
    name = wanted.strip().lower()
    matches = [device for device in found if name in (str(device.index), device.name.lower())]
    if not matches and not name.isdigit():
        matches = [device for device in found if name in device.name.lower()]
    if not matches:
        names = ", ".join(f"{device.index} ({device.name})" for device in found)
        raise VoicecoachError(f"There is no {direction} {wanted!r}. Choose from: {names}")
    return matches[0]


def rescan() -> None:
    """PortAudio lists devices only as it starts. Every stream must be closed first."""
    sounddevice = portaudio()
    try:
        if sounddevice._initialized:
            sounddevice._terminate()
        sounddevice._initialize()
    except sounddevice.PortAudioError as error:
        raise VoicecoachError(f"The sound system would not start ({error}).") from error


def find_again(direction: Direction, device: Device, taken: Collection[Device] = ()) -> Device:
    """After a rescan, which renumbers. No other device will do: these may be the headphones."""
    name = _CARD_NUMBER.sub("", device.name)
    twins = [each for each in devices(direction) if _CARD_NUMBER.sub("", each.name) == name]
    if not (free := [twin for twin in twins if twin not in taken]):
        raise VoicecoachError(f"The {direction} {device.name!r} is not plugged in.")
    return min(free, key=lambda twin: twin.name != device.name)
