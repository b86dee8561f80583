"""Starting the voice that the user chose."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from importlib.util import find_spec
from pathlib import Path

from voicecoach import paths
from voicecoach.announcer.piper_voices import SYSTEM, VoiceOffer, voice_offers
from voicecoach.announcer.voice import Voice
from voicecoach.errors import VoicecoachError
from voicecoach.native import load_libraries
from voicecoach.notes import note
from voicecoach.storage.settings import saved

PIPER_CURE = 'In voicecoach\'s folder, run: scripts/setup piper (or pip install ".[piper]")'

# Is given a label and a total, and gives a function to call with each amount done.
ProgressBar = Callable[[str, float], AbstractContextManager[Callable[[float], None]]]


def _unseen(label: str, total: float) -> AbstractContextManager[Callable[[float], None]]:
    return nullcontext(lambda amount: None)


def chosen_voice(
    name: str | None = None, speed: float | None = None, progress: ProgressBar = _unseen
) -> Voice:
    """What is not given comes from the settings. A saved voice that fails never stops a game."""
    speed = speed or float(saved("speed") or 1)
    try:
        return _start(name or saved("voice") or SYSTEM, speed, progress)
    except VoicecoachError as error:
        if name:
            raise
        note(f"Using the computer's own voice. {error}")
        return Voice(speed=speed)


def fetch_voice(offer: VoiceOffer, progress: ProgressBar) -> Path:
    if model := offer.installed_in(paths.models()):
        return model
    note(f"Fetching {offer.name} ({offer.size_bytes / 1e6:.0f} MB) into {paths.models()}")
    with progress(offer.name, offer.size_bytes) as advance:
        return offer.get(paths.models(), advance, note)


def has_piper() -> bool:
    return find_spec("piper") is not None


def _start(name: str, speed: float, progress: ProgressBar) -> Voice:
    if name == SYSTEM:
        return Voice(speed=speed)
    if not has_piper():
        raise VoicecoachError(f"Piper is not installed. {PIPER_CURE}")
    load_libraries("onnxruntime", "piper.espeakbridge")
    from voicecoach.announcer.piper import Piper

    model = fetch_voice(voice_offers()[name], progress)
    try:
        return Voice(Piper(model), speed)
    except VoicecoachError:
        raise
    except Exception as error:  # ONNX Runtime's errors share no other base.
        raise VoicecoachError(
            f"The voice in {model.parent} is damaged. "
            f"Run 'voicecoach models remove {name}' and get it again."
        ) from error
