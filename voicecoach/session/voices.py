"""Starting the voice that the user chose."""

from importlib.util import find_spec
from pathlib import Path

from voicecoach import paths
from voicecoach.announcer.piper_voices import SYSTEM, VoiceOffer, voice_offers
from voicecoach.announcer.voice import Voice
from voicecoach.cli.preferences import saved
from voicecoach.cli.screen import note, progress
from voicecoach.errors import VoicecoachError
from voicecoach.native import load_libraries

PIPER_CURE = 'In voicecoach\'s folder, run: scripts/setup piper (or pip install ".[piper]")'


def chosen_voice(name: str | None = None, speed: float | None = None) -> Voice:
    """What is not given comes from the settings. A saved voice that fails never stops a game."""
    speed = speed or float(saved("speed") or 1)
    try:
        return _start(name or saved("voice") or SYSTEM, speed)
    except VoicecoachError as error:
        if name:
            raise
        note(f"Using the computer's own voice. {error}")
        return Voice(speed=speed)


def fetch_voice(offer: VoiceOffer) -> Path:
    if model := offer.installed_in(paths.models()):
        return model
    note(f"Fetching {offer.name} ({offer.size_bytes / 1e6:.0f} MB) into {paths.models()}")
    with progress(offer.name, offer.size_bytes) as advance:
        return offer.get(paths.models(), advance, note)


def has_piper() -> bool:
    return find_spec("piper") is not None


def _start(name: str, speed: float) -> Voice:
    if name == SYSTEM:
        return Voice(speed=speed)
    if not has_piper():
        raise VoicecoachError(f"Piper is not installed. {PIPER_CURE}")
    load_libraries("onnxruntime", "piper.espeakbridge")
    from voicecoach.announcer.piper import Piper

    model = fetch_voice(voice_offers()[name])
    try:
        return Voice(Piper(model), speed)
    except VoicecoachError:
        raise
    except Exception as error:  # ONNX Runtime's errors share no other base.
        raise VoicecoachError(
            f"The voice in {model.parent} is damaged. "
            f"Run 'voicecoach models remove {name}' and get it again."
        ) from error
