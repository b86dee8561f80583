"""`voicecoach cards`: the built-in cards and the owner's."""

import click

from voicecoach import paths
from voicecoach.cards import collection
from voicecoach.cards.scheme_files import holds_schemes
from voicecoach.cards.schemes import Scheme, built_in_schemes
from voicecoach.cards.team import Side, TeamCard, is_path, load_team, nations
from voicecoach.cli import options
from voicecoach.cli.asking import Asker
from voicecoach.cli.cards.add import add
from voicecoach.cli.cards.printing import print_cards
from voicecoach.cli.cards.showing import (
    deck_summary,
    narrated,
    report,
    show_schemes,
    show_team,
    show_warnings,
)
from voicecoach.cli.terminal import Terminal
from voicecoach.errors import VoicecoachError
from voicecoach.notes import note
from voicecoach.userfiles import typed_path


@click.group(commands=[add, print_cards], invoke_without_command=True)
@options.as_json
@click.pass_context
def cards(context: click.Context, as_json: bool) -> None:
    """List, show, add, check and print cards.

    A CARD is a nation, one that you have added, or a file: a photo, a spreadsheet, CSV, TOML or a
    plain list of names. "schemes" stands for your Scheme cards, or else the built-in ones.
    """
    options.list_by_default(context, list_cards, as_json)


@cards.command("list")
@narrated
def list_cards(terminal: Terminal) -> None:
    """Name every card, built in and your own."""
    terminal.tell("Built in:")
    for nation in nations():
        _list_team(terminal, load_team(nation), nation, collection.BUILT_IN)
    _list_schemes(terminal, built_in_schemes(), collection.BUILT_IN)
    files = collection.own_files()
    terminal.tell("Yours:" if files else "Add your own with 'voicecoach cards add'.")
    for path in files:
        # One damaged file must not hide the rest.
        try:
            card = _find(str(path))
        except VoicecoachError as error:
            note(str(error))
            continue
        if isinstance(card, TeamCard):
            _list_team(terminal, card, path.stem, collection.OWN)
        else:
            _list_schemes(terminal, card, collection.OWN)


@cards.command()
@click.argument("name", metavar="CARD")
@click.option("--side", type=click.Choice(Side, case_sensitive=False), help="[default: both]")
@narrated
def show(name: str, side: Side | None, terminal: Terminal) -> None:
    """Show a Team card's names, or a deck of Scheme cards."""
    card = _find(name)
    if not isinstance(card, TeamCard):
        show_schemes(terminal, card)
        return
    if side:
        card.check_side(side)
    show_team(terminal, card, [side] if side else [*Side])


@cards.command()
@click.argument("names", nargs=-1, metavar="[CARD]...")
@options.language
@narrated
def check(names: tuple[str, ...], language: str, terminal: Terminal) -> None:
    """Find faults, and names that sound too alike or like a forbidden word.

    Several cards are also checked against each other. With none named, all of yours are checked.
    """
    found = [_find(str(name)) for name in names or collection.own_files()]
    if not found:
        raise VoicecoachError("You have added no cards. Name one: voicecoach cards check CARD.")
    teams = list(dict.fromkeys(card for card in found if isinstance(card, TeamCard)))
    warnings = show_warnings(terminal, teams, language)
    checked = [card.nation if isinstance(card, TeamCard) else deck_summary(card) for card in found]
    verdict = "no warnings."
    if warnings:
        verdict = (
            f"{warnings} warning{'s' * (warnings > 1)}. "
            "You can still play, but such names may be misheard."
        )
    report(
        terminal,
        {"kind": "checked", "cards": checked, "warnings": warnings},
        f"{', '.join(checked)}: {verdict}",
    )


@cards.command()
@click.argument("name", metavar="NATION | schemes")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@narrated
def remove(name: str, yes: bool, terminal: Terminal) -> None:
    """Forget a card that you added."""
    is_deck = name.lower() == collection.SCHEMES
    path = collection.own_schemes_file() if is_deck else paths.kept_card(name)
    if not path.is_file():
        raise VoicecoachError(f"You have added no {name!r}. 'voicecoach cards' lists yours.")
    if yes or Asker(terminal).confirm(f"Delete your {name}?", default=False):
        path.unlink()
        report(terminal, {"kind": "removed", "file": str(path)}, f"Deleted your {name}.")


def _find(name: str) -> TeamCard | tuple[Scheme, ...]:
    if name.lower() == collection.SCHEMES:
        return collection.own_schemes() or built_in_schemes()
    if name.lower() == f"{collection.BUILT_IN}:{collection.SCHEMES}":
        return built_in_schemes()
    if is_path(name) and holds_schemes(typed_path(name)):
        return collection.find_schemes(name)
    return collection.find_team(name)


def _list_team(terminal: Terminal, card: TeamCard, name: str, source: str) -> None:
    sides = [side.value for side in Side if card.names(side)]
    fields = {"kind": "card", "name": name, "nation": card.nation, "source": source, "sides": sides}
    report(terminal, fields, f"  {card.nation}: {' and '.join(sides)}")


def _list_schemes(terminal: Terminal, deck: tuple[Scheme, ...], source: str) -> None:
    fields = {"kind": "schemes", "source": source, "cards": len(deck)}
    report(terminal, fields, f"  {deck_summary(deck)}")
