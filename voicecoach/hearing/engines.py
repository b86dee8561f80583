"""Choosing an engine and its model, and starting it."""

from voicecoach.errors import VoicecoachError
from voicecoach.hearing.catalogue import EngineName, offers
from voicecoach.hearing.ear import Engine
from voicecoach.hearing.store import Model, ModelStore
from voicecoach.hearing.words import Vocabulary


def choose_model(store: ModelStore, wanted: EngineName | None, language: str) -> Model | None:
    """The model to use, or None if Whisper should be fetched."""
    models = [model for model in store.installed() if wanted in (None, model.engine)]
    suitable = [model for model in models if model.language in (language, None)]
    if suitable:
        # Whisper first; then a Vosk model that names the language, before one that names none.
        return min(
            suitable, key=lambda model: (model.engine == EngineName.VOSK, not model.language)
        )
    if wanted != EngineName.VOSK:
        return None
    if offer := next((offer for offer in offers() if offer.language == language), None):
        cure = f"Run: voicecoach models get {offer.name}"
    else:
        cure = f"Unzip one from https://alphacephei.com/vosk/models into {store.folder}"
    others = ", ".join(sorted({f"--language {model.language}" for model in models}))
    hint = f" (there is one for {others})" if others else ""
    raise VoicecoachError(f"No Vosk model is installed for the language {language!r}{hint}. {cure}")


def start_engine(model: Model, vocabulary: Vocabulary) -> Engine:
    # Each library is slow to import, and only one is needed.
    try:
        if model.engine == EngineName.VOSK:
            from voicecoach.hearing.vosk import VoskEngine

            return VoskEngine(model.folder, vocabulary)
        from voicecoach.hearing.whisper import WhisperEngine
        from voicecoach.hearing.whisper_model import WhisperModel

        return WhisperEngine(WhisperModel(model.folder, vocabulary.language), vocabulary)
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
