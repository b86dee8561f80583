"""Options that several commands share. Those with a saved setting fall back on it."""

from collections.abc import Collection

import click
from click.core import ParameterSource

from voicecoach.hearing.catalogue import EngineName
from voicecoach.languages import language_code
from voicecoach.notes import note
from voicecoach.session.choices import checked_wake_word, people_named
from voicecoach.session.saves import LATEST
from voicecoach.storage.settings import saved, timer_factor


def refuse_any_before_subcommand(context: click.Context) -> None:
    """A group's own options would be silently ignored."""
    for name in context.params:
        if context.get_parameter_source(name) == ParameterSource.COMMANDLINE:
            raise click.UsageError(f"Put the options after {context.invoked_subcommand!r}.")


def note_ignored(game: str, names: Collection[str]) -> None:
    """Tells of any of these options that was given, though a saved game has no use for it."""
    context = click.get_current_context()
    given = [
        parameter.opts[0]
        for parameter in context.command.params
        if parameter.name in names
        if context.get_parameter_source(parameter.name or "") == ParameterSource.COMMANDLINE
    ]
    if given:
        note(f"A saved {game} keeps what it began with, so I am ignoring {', '.join(given)}.")


people = click.option(
    "--people", type=people_named, default="", metavar="A,B", help="Real names, which are fouls."
)
language = click.option(
    "--language",
    type=language_code,
    default=lambda: saved("language") or "en",
    metavar="CODE",
    help="What the table speaks.  [default: en]",
)
engine = click.option(
    "--engine",
    type=click.Choice(EngineName, case_sensitive=False),
    default=lambda: saved("engine"),
    help="The recogniser.  [default: whichever has a model]",
)
mic = click.option(
    "--mic",
    default=lambda: saved("mic"),
    metavar="DEVICE",
    help="A number or name from 'voicecoach check'.",
)
speaker = click.option(
    "--speaker",
    default=lambda: saved("speaker"),
    metavar="DEVICE",
    help="Where it speaks to the room.",
)
speak = click.option(
    "--speak/--no-speak", default=None, help="Speak as well as print.  [default: unless --json]"
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
yes = click.option("--yes", "-y", is_flag=True, help="Replace that file without asking.")
typed = click.option("--typed", is_flag=True, help="Take typed lines in place of speech.")
headphones = click.option(
    "--headphones", metavar="DEVICE", help="Where secrets are spoken, and nothing else."
)
push_to_talk = click.option(
    "--push-to-talk/--no-push-to-talk",
    default=lambda: saved("push-to-talk") == "on",
    help="Listen only after the m key.",
)
timers = click.option(
    "--timers",
    type=timer_factor,
    default=lambda: saved("timers") or "1",
    metavar="N",
    help="Make timers N times as long.",
)
wake_word = click.option(
    "--wake-word",
    type=checked_wake_word,
    default="referee",
    metavar="WORD",
    help="Begins a command.",
)
seed = click.option("--seed", type=int, help="Makes draws and dice repeatable.")
resume = click.option(
    "--resume", is_flag=False, flag_value=LATEST, metavar="[JOURNAL]", help="Go on with a game."
)
replay = click.option(
    "--replay", is_flag=False, flag_value=LATEST, metavar="[JOURNAL]", help="Show a game again."
)


def list_by_default(context: click.Context, listing: click.Command, as_json: bool) -> None:
    """Runs `listing` for a group given no subcommand. Otherwise its --json goes to that one."""
    if context.invoked_subcommand is None:
        context.invoke(listing, as_json=as_json)
    elif as_json:
        context.default_map = {context.invoked_subcommand: {"as_json": True}}
