"""Setting up the parts that commands share: word lists, the engine and the announcer."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from voicecoach import paths
from voicecoach.announcer.announcer import Announcer
from voicecoach.announcer.voice import Voice
from voicecoach.audio.devices import find_device
from voicecoach.audio.speaker import Speaker
from voicecoach.cli.preferences import saved
from voicecoach.cli.screen import Screen, note, progress
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.catalogue import EngineName, Offer
from voicecoach.hearing.engines import GENERAL_WHISPER, choose_model, whisper_for
from voicecoach.hearing.pace import PacedEngine
from voicecoach.hearing.store import Model, ModelStore
from voicecoach.hearing.words import Vocabulary
from voicecoach.referee.wordlists import WordLists, load_word_lists
from voicecoach.session.voices import chosen_voice


def word_lists(language: str) -> WordLists:
    folder = paths.word_lists()
    lists = load_word_lists(folder)
    if language not in lists.phrases:
        note(f"No {language!r} word list, so its fouls go unheard. Add {folder / language}.toml")
    return lists


def fetch(offer: Offer) -> Model:
    store = ModelStore(paths.models())
    note(f"Fetching {offer.folder} ({offer.size_bytes / 1e6:.0f} MB) into {store.folder}")
    with progress(offer.folder, offer.size_bytes) as advance:
        return store.get(offer, advance, note)


def ready_model(wanted: EngineName | None, language: str) -> Model:
    """The best that is installed, or else the Whisper that suits the language, fetched."""
    model, best = choose_model(ModelStore(paths.models()), wanted, language), whisper_for(language)
    if model and model.name == GENERAL_WHISPER != best.folder:
        note(f"A newer model hears much better. To get it: voicecoach models get {best.name}")
    return model or fetch(best)


def engine(wanted: EngineName | None, vocabulary: Vocabulary, screen: Screen) -> PacedEngine:
    model = ready_model(wanted, vocabulary.language)
    started = PacedEngine(model, vocabulary, ModelStore(paths.models()))
    screen.report(
        {"kind": "engine", "engine": model.engine, "model": model.name},
        f"Engine: {model.engine.title()} ({model.name})",
    )
    return started


@contextmanager
def announcer(
    speak: bool | None,
    device: str | None,
    screen: Screen,
    voice: Voice | None = None,
    explain: Callable[[str], None] = note,
    complain: Callable[[str], None] = note,
) -> Iterator[Announcer | None]:
    """None when there is to be no sound, or nothing to play it on, which `explain` is told."""
    with ExitStack() as stack:
        opened = None
        if speak or (speak is None and not screen.as_json and saved("speak") != "off"):
            try:
                speaker = stack.enter_context(Speaker(find_device("speaker", device)).opened())
            except VoicecoachError as error:
                explain(f"Everything is printed, not spoken. {error}")
            else:
                opened = Announcer(speaker, complain, voice or chosen_voice())
                stack.callback(opened.close)
        yield opened


@contextmanager
def headphones(
    wanted: str | None, room: Announcer | None, screen: Screen
) -> Iterator[Announcer | None]:
    """The announcer for secrets. Headphones that are only a saved setting may be missing."""
    with ExitStack() as stack:
        opened = None
        if name := wanted or (saved("headphones") if room or not screen.as_json else None):
            try:
                device = find_device("speaker", name)
                if room and device == room.speaker.device:
                    raise VoicecoachError(
                        f"The whole room hears {device.name!r}, so it cannot be the headphones. "
                        "Name another with --headphones or --speaker."
                    )
                speaker = stack.enter_context(Speaker(device).opened())
                opened = Announcer(speaker, note, room.voice if room else chosen_voice())
                stack.callback(opened.close)
            except VoicecoachError as error:
                if wanted:
                    raise
                note(f"Secrets will not be spoken. {error}")
        yield opened
