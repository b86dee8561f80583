"""Choosing an engine and its model, and starting it."""

from dataclasses import replace

from voicecoach.errors import VoicecoachError
from voicecoach.hearing.catalogue import LIBRARIES, EngineName, Offer, find_offer, offers
from voicecoach.hearing.ear import Engine
from voicecoach.hearing.store import Model, ModelStore
from voicecoach.hearing.words import Vocabulary
from voicecoach.native import load_libraries

GENERAL_WHISPER = "whisper-base"
SPOTTER = "whisper-spotter"
# Two editions of one Whisper differ by a few bytes, and neither is quicker.
_SMALLER = 0.9


def choose_model(store: ModelStore, wanted: EngineName | None, language: str) -> Model | None:
    """The model to use, or None if Whisper should be fetched."""
    models = [model for model in store.installed() if wanted in (None, model.engine)]
    suitable = [model for model in models if model.language in (language, None)]
    if suitable:
        return min(suitable, key=_preference)
    if wanted != EngineName.VOSK:
        return None
    if offer := _vosk_offer(language):
        cure = f"Run: voicecoach models get {offer.name}"
    else:
        cure = f"Unzip one from https://alphacephei.com/vosk/models into {store.folder}"
    others = ", ".join(sorted({f"--language {model.language}" for model in models}))
    hint = f" (there is one for {others})" if others else ""
    raise VoicecoachError(f"No Vosk model is installed for the language {language!r}{hint}. {cure}")


def whisper_for(language: str) -> Offer:
    """The Whisper that hears this language best."""
    whispers = (offer for offer in offers() if offer.engine == EngineName.WHISPER)
    return next(offer for offer in whispers if offer.language in (language, None))


def spotter_alone(tuned: Model) -> Model:
    """The same files, with little use of the decoder."""
    return replace(tuned, name=SPOTTER)


def smaller_models(store: ModelStore, model: Model, vocabulary: Vocabulary) -> list[Model]:
    """The installed models that need less of the computer, best first."""
    if model.engine == EngineName.VOSK:
        return []
    installed, language = store.installed(), vocabulary.language
    # A Vosk folder that names no language might turn the rest of the match into nonsense.
    vosks = [
        other
        for other in installed
        if other.engine == EngineName.VOSK and other.language == language
    ]
    if is_tuned(model):
        has_a_spotter = bool(vocabulary.watched) and model.name != SPOTTER
        return [spotter_alone(model), *vosks] if has_a_spotter else vosks
    most_bytes = _SMALLER * _size_bytes(model)
    whispers = [
        other
        for other in installed
        if other.engine == EngineName.WHISPER
        and other.language in (language, None)
        and _size_bytes(other) < most_bytes
    ]
    return sorted(whispers, key=_size_bytes, reverse=True) + vosks


def smaller_offer(model: Model, language: str) -> Offer | None:
    """What to fetch for a computer that is too slow for this model."""
    if model.engine == EngineName.VOSK:
        return None
    tiny = find_offer("whisper-tiny")
    # Tiny needs a long window, so it is no quicker than the tuned model.
    return _vosk_offer(language) if is_tuned(model) or model.name == tiny.folder else tiny


def start_engine(model: Model, vocabulary: Vocabulary) -> Engine:
    # Each library is slow to import, and only one is needed.
    load_libraries(*LIBRARIES[model.engine])
    try:
        if model.engine == EngineName.VOSK:
            from voicecoach.hearing.vosk import VoskEngine

            return VoskEngine(model.folder, vocabulary)
        from voicecoach.hearing.spotter.engine import SpottingEngine
        from voicecoach.hearing.spotter.hurried import HurriedEngine
        from voicecoach.hearing.whisper import WhisperEngine
        from voicecoach.hearing.whisper_model import WhisperModel

        whisper = WhisperModel(model.folder, vocabulary.language, is_tuned(model))
        # The spotter learned the tuned encoder, and the talk of coaches.
        if is_tuned(model) and vocabulary.watched:
            return (HurriedEngine if model.name == SPOTTER else SpottingEngine)(whisper, vocabulary)
        return WhisperEngine(whisper, vocabulary)
    except VoicecoachError:
        raise
    except Exception as error:  # Vosk raises a bare Exception for a damaged folder.
        raise VoicecoachError(
            f"The model in {model.folder} is damaged. "
            f"Run 'voicecoach models remove {model.name}' and get it again."
        ) from error


def _preference(model: Model) -> tuple[bool, ...]:
    """The tuned Whisper, base, any other, a Vosk that names the language, one that names none."""
    is_base = model.name == GENERAL_WHISPER
    return not is_tuned(model), not is_base, model.engine == EngineName.VOSK, not model.language


def is_tuned(model: Model) -> bool:
    return model.name in (find_offer(EngineName.WHISPER).folder, SPOTTER)


def _vosk_offer(language: str) -> Offer | None:
    return next(
        (o for o in offers() if (o.engine, o.language) == (EngineName.VOSK, language)), None
    )


def _size_bytes(whisper: Model) -> int:
    return (whisper.folder / "model.bin").stat().st_size
