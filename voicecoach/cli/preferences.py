"""Saved settings, and whether this run is in accessibility mode."""

import click

from voicecoach import paths
from voicecoach.errors import VoicecoachError
from voicecoach.storage.settings import load_settings

ACCESSIBLE = "accessible"


def saved(name: str) -> str | None:
    return load_settings(paths.settings()).get(name)


def is_accessible() -> bool:
    context = click.get_current_context(silent=True)
    if context and ACCESSIBLE in context.meta:
        return bool(context.meta[ACCESSIBLE])
    try:
        return saved(ACCESSIBLE) == "on"
    except VoicecoachError:
        # The command that mends a bad setting must still be able to print.
        return False
