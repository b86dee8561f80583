"""Choosing an engine and its model, and starting it."""

from voicecoach.errors import VoicecoachError
from voicecoach.hearing.catalogue import LIBRARIES, EngineName, Offer, find_offer, offers
from voicecoach.hearing.store import Model, ModelStore
from voicecoach.hearing.words import Engine, Vocabulary
from voicecoach.native import load_libraries

GENERAL_WHISPER = "whisper-base"
TINY_WHISPER = "whisper-tiny"


def choose_model(store: ModelStore, wanted: EngineName | None, language: str) -> Model | None:
    """The model to use, or None if Whisper should be fetched."""
    models = [model for model in store.installed() if wanted in (None, model.engine)]
    models = [model for model in models if not _is_outdated(model)]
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


def smaller_models(store: ModelStore, model: Model, language: str) -> list[Model]:
    """The installed models that need less of the computer, best first."""
    if model.engine == EngineName.VOSK:
        return []
    installed = store.installed()
    tiny = [other for other in installed if other.name == TINY_WHISPER and _is_above_tiny(model)]
    # A Vosk folder that names no language might turn the rest of the match into nonsense.
    return tiny + [o for o in installed if (o.engine, o.language) == (EngineName.VOSK, language)]


def smaller_offer(model: Model, language: str) -> Offer | None:
    """What to fetch for a computer that is too slow for this model."""
    if model.engine == EngineName.VOSK:
        return None
    return find_offer(TINY_WHISPER) if _is_above_tiny(model) else _vosk_offer(language)


def start_engine(model: Model, vocabulary: Vocabulary) -> Engine:
    # Each library is slow to import, and only one is needed.
    load_libraries(*LIBRARIES[model.engine])
    try:
        if model.engine == EngineName.VOSK:
            from voicecoach.hearing.vosk import VoskEngine

            return VoskEngine(model.folder, vocabulary)
        from voicecoach.hearing.spotter.engine import SpottingEngine
        from voicecoach.hearing.whisper.engine import WhisperEngine

        # The spotter is for a coach's shouts. The other games' talk is whole sentences.
        is_for_shouts = _has_spotter(model) and vocabulary.watched
        return (SpottingEngine if is_for_shouts else WhisperEngine)(model.folder, vocabulary)
    except VoicecoachError:
        raise
    except Exception as error:  # Vosk raises a bare Exception for a damaged folder.
        raise VoicecoachError(
            f"The model in {model.folder} is damaged. "
            f"Run 'voicecoach models remove {model.name}' and get it again."
        ) from error


def _preference(model: Model) -> tuple[bool, ...]:
    """The spotter's Whisper, base, any other, a Vosk that names the language, any other Vosk."""
    is_base = model.name == GENERAL_WHISPER
    return not _has_spotter(model), not is_base, model.engine == EngineName.VOSK, not model.language


def _has_spotter(model: Model) -> bool:
    return model.name == find_offer(EngineName.WHISPER).folder


def _is_outdated(model: Model) -> bool:
    """Its spotter has other weights than the calibration was fitted to."""
    return "-spotter" in model.name and not _has_spotter(model)


def _is_above_tiny(model: Model) -> bool:
    """Tiny is no quicker than the spotter."""
    return model.name != TINY_WHISPER and not _has_spotter(model)


def _vosk_offer(language: str) -> Offer | None:
    return next(
        (o for o in offers() if (o.engine, o.language) == (EngineName.VOSK, language)), None
    )
