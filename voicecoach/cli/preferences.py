"""Saved settings as commands see them, and the accessibility switch that every command has."""

import click

from voicecoach import paths
from voicecoach.errors import VoicecoachError
from voicecoach.storage.settings import load_settings

_ACCESSIBLE = "accessible"


def saved(name: str) -> str | None:
    return load_settings(paths.settings()).get(name)


def is_accessible() -> bool:
    context = click.get_current_context(silent=True)
    if context and _ACCESSIBLE in context.meta:
        return bool(context.meta[_ACCESSIBLE])
    try:
        return saved(_ACCESSIBLE) == "on"
    except VoicecoachError:
        # The command that mends a bad setting must still be able to print.
        return False


def _choose(context: click.Context, _: click.Parameter, is_on: bool | None) -> None:
    if is_on is not None:
        context.meta[_ACCESSIBLE] = is_on


accessible_switch = click.option(
    "--accessible/--no-accessible",
    default=None,
    expose_value=False,
    is_eager=True,
    callback=_choose,
    help="Plain lines for a screen reader, and everything spoken.",
)


def with_accessible_switch(command: click.Command) -> click.Command:
    """Gives the switch to a command and to all of its subcommands."""
    if not any(parameter.name == _ACCESSIBLE for parameter in command.params):
        accessible_switch(command)
    for subcommand in command.commands.values() if isinstance(command, click.Group) else ():
        with_accessible_switch(subcommand)
    return command
