"""Options that several commands share. Those with a saved setting fall back on it."""

from pathlib import Path

import click

from voicecoach import paths
from voicecoach.cards.team import TeamCard, clean_name, load_team, nations
from voicecoach.hearing.catalogue import EngineName
from voicecoach.languages import language_code
from voicecoach.storage.settings import load_settings

MAX_PEOPLE = 30


def settings_file() -> Path:
    return paths.home() / "settings.toml"


def saved(name: str) -> str | None:
    return load_settings(settings_file()).get(name)


def kept_card(card: str) -> TeamCard:
    """As `load_team`, but a nation that is not built in may be one that the owner typed in."""
    kept = paths.kept_card(card)
    is_kept = card.strip().lower() not in nations() and not Path(card).suffix and kept.is_file()
    return load_team(kept if is_kept else card)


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
    help="Where rulings are spoken.",
)
speak = click.option(
    "--speak/--no-speak", default=None, help="Say the rulings aloud.  [default: unless --json]"
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
typed = click.option("--typed", is_flag=True, help="Take typed lines in place of speech.")
