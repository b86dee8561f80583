"""The `voicecoach` command."""

import io
import os
import sys

import click

from voicecoach.cli.check import check
from voicecoach.cli.demo import demo
from voicecoach.cli.listen import listen
from voicecoach.cli.match.command import match
from voicecoach.cli.models import models
from voicecoach.cli.schemes import schemes
from voicecoach.cli.screen import note
from voicecoach.cli.settings import settings
from voicecoach.errors import VoicecoachError

_INTERRUPTED = 130


@click.group(
    commands=[demo, check, listen, match, schemes, models, settings],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="voicecoach")
@click.pass_context
def voicecoach(context: click.Context) -> None:
    """An offline voice referee for HysteriCoach.

    \b
    New here? Run these in turn:
      voicecoach demo
      voicecoach check
      voicecoach listen --team brazil
      voicecoach match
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
    except (click.Abort, KeyboardInterrupt):
        sys.exit(_INTERRUPTED)
    except VoicecoachError as error:
        note(str(error))
        sys.exit(1)
    except OSError as error:
        note(f"{error.filename or 'A file'}: {os.strerror(error.errno or 0)}. Check the disk.")
        sys.exit(1)
