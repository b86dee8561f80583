"""`voicecoach models`: list, get and remove speech models and voices."""

import click

from voicecoach import paths
from voicecoach.announcer.piper_voices import voice_offers
from voicecoach.cli import options
from voicecoach.cli.recogniser import fetch_model
from voicecoach.cli.screen import progress
from voicecoach.cli.terminal import Terminal, quiet_terminal
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.catalogue import EngineName, find_offer, offers
from voicecoach.hearing.store import ModelStore
from voicecoach.session import voices


@click.group(invoke_without_command=True)
@options.as_json
@click.pass_context
def models(context: click.Context, as_json: bool) -> None:
    """List, get and remove speech models and natural voices."""
    if context.invoked_subcommand is None:
        context.invoke(list_models, as_json=as_json)


@models.command("list")
@options.as_json
def list_models(as_json: bool) -> None:
    """Show what is installed and what can be fetched."""
    with quiet_terminal(as_json) as terminal:
        _list_models(terminal, ModelStore(paths.models()))


def _list_models(terminal: Terminal, store: ModelStore) -> None:
    screen = terminal.screen

    def show(
        name: str, engine: EngineName, language: str | None, installed: bool, status: str
    ) -> None:
        speaks = language or ("many" if engine == EngineName.WHISPER else "unknown")
        fields = {"name": name, "engine": engine, "language": language, "installed": installed}
        sentence = f"{name}, language {speaks}, {status.strip()}"
        row = sentence if screen.accessible else f"  {name:<30} {speaks:<9} {status}"
        screen.report({"kind": "model", **fields}, row)
        terminal.narrate(sentence)

    heading = "" if screen.accessible else f"\n\n  {'Name':<30} Language"
    screen.say(f"Models in {store.folder}{heading}", style="bold")
    installed = store.installed()
    for model in installed:
        show(model.name, model.engine, model.language, True, "installed")
    for offer in offers():
        if offer.folder not in (model.name for model in installed):
            status = f"{offer.size_bytes / 1e6:3.0f} MB: voicecoach models get {offer.name}"
            show(offer.folder, offer.engine, offer.language, False, status)
    screen.say("\nAny other Vosk model is found once it is unzipped into that folder.")
    screen.say("\nNatural voices. Choose one with: voicecoach settings voice NAME", style="bold")
    for voice in voice_offers().values():
        is_installed = bool(voice.installed_in(store.folder))
        status = "installed" if is_installed else f"{voice.size_bytes / 1e6:3.0f} MB"
        screen.report(
            {"kind": "voice", "name": voice.name, "installed": is_installed},
            f"  {voice.name:<11} {status:<9}  {voice.about}",
        )
        terminal.narrate(f"The voice {voice.name}, {status.strip()}. {voice.about}")


@models.command()
@click.argument("name")
def get(name: str) -> None:
    """Fetch a model: whisper, vosk (English), vosk-it, piper and so on."""
    with quiet_terminal() as terminal:
        if voice := voice_offers().get(name.lower()):
            voices.fetch_voice(voice, progress)
            terminal.tell(
                f"{voice.name} is installed. To use it: voicecoach settings voice {voice.name}"
            )
            if not voices.has_piper():
                terminal.tell(f"It also needs Piper itself. {voices.PIPER_CURE}")
            return
        offer = find_offer(name)
        if offer.folder not in (model.name for model in ModelStore(paths.models()).installed()):
            terminal.narrate(f"Fetching {offer.name}.")
            fetch_model(offer)
        terminal.tell(f"{offer.folder} is installed.")


@models.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete an installed model."""
    removed = _remove(name, ModelStore(paths.models()))
    with quiet_terminal() as terminal:
        terminal.tell(f"{removed} was removed.")


def _remove(name: str, store: ModelStore) -> str:
    if (voice := voice_offers().get(name.lower())) and voice.installed_in(store.folder):
        voice.remove(store.folder)
        return voice.name
    installed = {model.name: model for model in store.installed()}
    folder = next((offer.folder for offer in offers() if offer.name == name.lower()), name)
    if not (model := installed.get(name) or installed.get(folder)):
        there = ", ".join(installed) or "none"
        raise VoicecoachError(f"No model called {name!r} is installed. Installed: {there}.")
    store.remove(model)
    return model.name
