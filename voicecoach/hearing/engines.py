"""Choosing an engine and its model, and starting it."""

from voicecoach.errors import VoicecoachError
from voicecoach.hearing.catalogue import EngineName, Offer, find_offer, offers
from voicecoach.hearing.ear import Engine
from voicecoach.hearing.store import Model, ModelStore
from voicecoach.hearing.words import Vocabulary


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


def smaller_models(store: ModelStore, model: Model, language: str) -> list[Model]:
    """The installed models that need less of the computer, best first."""
    if model.engine == EngineName.VOSK:
        return []
    installed = store.installed()
    whispers = [
        other
        for other in installed
        if other.engine == EngineName.WHISPER and _size_bytes(other) < _size_bytes(model)
    ]
    # A Vosk folder that names no language might turn the rest of the match into nonsense.
    vosks = [other for other in installed if other.language == language]
    return sorted(whispers, key=_size_bytes, reverse=True) + vosks


def smaller_offer(model: Model, language: str) -> Offer | None:
    """What to fetch for a computer that is too slow for this model."""
    if model.engine == EngineName.VOSK:
        return None
    tiny = find_offer("whisper-tiny")
    return _vosk_offer(language) if model.name == tiny.folder else tiny


def start_engine(model: Model, vocabulary: Vocabulary) -> Engine:
    # Each library is slow to import, and only one is needed.
    try:
        if model.engine == EngineName.VOSK:
            from voicecoach.hearing.vosk import VoskEngine

            return VoskEngine(model.folder, vocabulary)
        from voicecoach.hearing.spotter.engine import SpottingEngine
        from voicecoach.hearing.whisper import WhisperEngine
        from voicecoach.hearing.whisper_model import WhisperModel

        # The spotter learned one model's encoder, and the talk of coaches at an English table.
        can_spot = _is_usual(model) and vocabulary.language == "en" and vocabulary.watched
        whisper = WhisperModel(model.folder, vocabulary.language)
        return (SpottingEngine if can_spot else WhisperEngine)(whisper, vocabulary)
    except (ImportError, OSError) as error:
        raise VoicecoachError(
            f"{model.engine.title()} would not start ({error}). Reinstall voicecoach."
        ) from error
    except VoicecoachError:
        raise
    except Exception as error:  # Vosk raises a bare Exception for a damaged folder.
        raise VoicecoachError(
            f"The model in {model.folder} is damaged. "
            f"Run 'voicecoach models remove {model.name}' and get it again."
        ) from error


def _preference(model: Model) -> tuple[bool, ...]:
    """The usual Whisper, any other, a Vosk model that names the language, one that names none."""
    return not _is_usual(model), model.engine == EngineName.VOSK, not model.language


def _is_usual(model: Model) -> bool:
    return model.name == find_offer(EngineName.WHISPER).folder


def _vosk_offer(language: str) -> Offer | None:
    return next((offer for offer in offers() if offer.language == language), None)


def _size_bytes(whisper: Model) -> int:
    return (whisper.folder / "model.bin").stat().st_size
