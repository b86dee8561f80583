"""`voicecoach settings`: choices that are remembered."""

import click

from voicecoach import paths
from voicecoach.cli.terminal import quiet_terminal
from voicecoach.storage.settings import NAMES, load_settings, save_setting


@click.command()
@click.argument("name", required=False, type=click.Choice(NAMES, case_sensitive=False))
@click.argument("value", required=False)
def settings(name: str | None, value: str | None) -> None:
    """Show the saved settings, or save one. The value 'auto' forgets it."""
    if name and value:
        save_setting(paths.settings(), name, None if value.lower() == "auto" else value)
    saved = load_settings(paths.settings())
    with quiet_terminal() as terminal:
        for each in [name] if name else NAMES:
            label = f"{each}:" if terminal.screen.accessible else f"{each:<12}"
            terminal.tell(f"{label} {saved.get(each, 'auto')}")
