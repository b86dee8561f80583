"""Starting the recogniser from a terminal, which fetches its model if need be."""

from voicecoach import paths
from voicecoach.cli.screen import Screen, progress
from voicecoach.hearing.catalogue import EngineName, Offer
from voicecoach.hearing.engines import choose_model, whisper_for
from voicecoach.hearing.pace import PacedEngine
from voicecoach.hearing.store import Model, ModelStore
from voicecoach.hearing.words import Vocabulary
from voicecoach.notes import note


def fetch_model(offer: Offer) -> Model:
    store = ModelStore(paths.models())
    note(f"Fetching {offer.folder} ({offer.size_bytes / 1e6:.0f} MB) into {store.folder}")
    with progress(offer.folder, offer.size_bytes) as advance:
        return store.get(offer, advance, note)


def ready_model(wanted: EngineName | None, language: str) -> Model:
    """The best that is installed, or else the Whisper that suits the language, fetched."""
    model = choose_model(ModelStore(paths.models()), wanted, language)
    return model or fetch_model(whisper_for(language))


def ready_engine(wanted: EngineName | None, vocabulary: Vocabulary, screen: Screen) -> PacedEngine:
    model = ready_model(wanted, vocabulary.language)
    started = PacedEngine(model, vocabulary, ModelStore(paths.models()))
    screen.report(
        {"kind": "engine", "engine": model.engine, "model": model.name},
        f"Engine: {model.engine.title()} ({model.name})",
    )
    return started
