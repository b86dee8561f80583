"""The `voicecoach` command."""

import io
import os
import pkgutil
import sys

import click

from voicecoach.cli.accessible import accessible_switch, with_accessible_switch
from voicecoach.errors import VoicecoachError
from voicecoach.games.registry import SPECS
from voicecoach.native import why_not_loaded
from voicecoach.notes import note

# The module that each is in.
_COMMANDS = {
    **{
        command: f"{game.package}.terminal.{module}"
        for game in SPECS
        for command, module in game.commands.items()
    },
    "table": "voicecoach.cli.table",
    "games": "voicecoach.cli.games",
    "check": "voicecoach.cli.check",
    "cards": "voicecoach.cli.cards.command",
    "schemes": "voicecoach.cli.schemes",
    "models": "voicecoach.cli.models",
    "benchmark": "voicecoach.benchmark.terminal.command",
    "settings": "voicecoach.cli.settings",
}


class _LazyGroup(click.Group):
    """Imports only the command that is run, so that each starts quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = pkgutil.resolve_name(f"{_COMMANDS[cmd_name]}:{cmd_name}")
        return with_accessible_switch(command)


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@accessible_switch
@click.version_option(package_name="voicecoach")
@click.pass_context
def voicecoach(context: click.Context) -> None:
    """An offline voice referee and coach trainer for HysteriCoach, which hosts other party
    games too.

    \b
    New here? Run these in turn:
      voicecoach demo
      voicecoach check
      voicecoach drill
      voicecoach table --lan
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def main() -> None:
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115 - lasts as long as the program
    for stream in (sys.stdout, sys.stderr):
        # A console that lacks a name's letters should still show the ruling.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        voicecoach(standalone_mode=False, prog_name="voicecoach")
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except click.Abort:
        raise KeyboardInterrupt from None
    except VoicecoachError as error:
        note(str(error))
        sys.exit(1)
    except ImportError as error:
        # On Windows the name of a compiled module is only its last part, such as _rust.
        note(why_not_loaded(error.path or str(error.name), error))
        sys.exit(1)
    except OSError as error:
        note(f"{error.filename or 'A file'}: {os.strerror(error.errno or 0)}. Check the disk.")
        sys.exit(1)
