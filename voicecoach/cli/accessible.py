"""The accessibility switch that every command has."""

import click

from voicecoach.errors import VoicecoachError
from voicecoach.storage.settings import saved

ACCESSIBLE = "accessible"


def is_accessible() -> bool:
    """By this run's switch, or else by the saved setting."""
    context = click.get_current_context(silent=True)
    if context and ACCESSIBLE in context.meta:
        return bool(context.meta[ACCESSIBLE])
    try:
        return saved(ACCESSIBLE) == "on"
    except VoicecoachError:
        # The command that mends a bad setting must still be able to print.
        return False


def _choose(context: click.Context, _: click.Parameter, is_on: bool | None) -> None:
    if is_on is not None:
        context.meta[ACCESSIBLE] = is_on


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
    if not any(parameter.name == ACCESSIBLE for parameter in command.params):
        accessible_switch(command)
    for subcommand in command.commands.values() if isinstance(command, click.Group) else ():
        with_accessible_switch(subcommand)
    return command
