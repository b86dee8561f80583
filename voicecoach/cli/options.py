"""Options that several commands share. Those with a saved setting fall back on it."""

from collections.abc import Callable
from pathlib import Path

import click

from voicecoach import paths
from voicecoach.cards.team import clean_name
from voicecoach.hearing.catalogue import EngineName
from voicecoach.languages import language_code
from voicecoach.storage.settings import load_settings

MAX_PEOPLE = 30


def settings_file() -> Path:
    return paths.home() / "settings.toml"


def _saved(name: str, otherwise: str | None = None) -> Callable[[], str | None]:
    return lambda: load_settings(settings_file()).get(name, otherwise)


def people_named(text: str) -> tuple[str, ...]:
    names = [name for name in text.replace(";", ",").split(",") if name.strip()]
    if len(names) > MAX_PEOPLE:
        raise ValueError(f"give at most {MAX_PEOPLE} names")
    try:
        return tuple(map(clean_name, names))
    except ValueError as error:
        raise ValueError(f"a name {error}") from None


people = click.option(
    "--people", type=people_named, default="", metavar="A,B", help="Real names, which are fouls."
)
language = click.option(
    "--language",
    type=language_code,
    default=_saved("language", "en"),
    metavar="CODE",
    help="What the table speaks.  [default: en]",
)
engine = click.option(
    "--engine",
    type=click.Choice(EngineName, case_sensitive=False),
    default=_saved("engine"),
    help="The recogniser.  [default: whichever has a model]",
)
mic = click.option(
    "--mic",
    default=_saved("mic"),
    metavar="DEVICE",
    help="A number or name from 'voicecoach check'.",
)
speaker = click.option(
    "--speaker", default=_saved("speaker"), metavar="DEVICE", help="Where rulings are spoken."
)
speak = click.option(
    "--speak/--no-speak", default=None, help="Say the rulings aloud.  [default: unless --json]"
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
typed = click.option("--typed", is_flag=True, help="Take typed lines in place of speech.")
