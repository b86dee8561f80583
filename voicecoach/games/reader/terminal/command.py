"""`voicecoach read`: one card read aloud, or the spoken browser."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from voicecoach.cards import spoken
from voicecoach.cards.collection import BUILT_IN, find_schemes, find_team
from voicecoach.cards.spoken import Edge
from voicecoach.cards.team import SHIRT_NUMBERS, Side, TeamCard
from voicecoach.cli.device_options import device_options
from voicecoach.errors import VoicecoachError
from voicecoach.games.reader import library
from voicecoach.games.reader.events import Card
from voicecoach.games.reader.library import Deck, Page
from voicecoach.games.reader.rules import Place, card_of
from voicecoach.games.reader.session.cards import every_team, open_library
from voicecoach.games.reader.terminal.browser import browse
from voicecoach.games.reader.terminal.photo import photo
from voicecoach.games.reader.terminal.printer import (
    Delivery,
    Recital,
    delivery_options,
    open_recital,
    recited,
)
from voicecoach.games.spec import ReadableDeck
from voicecoach.session.options import DeviceOptions

_team = click.option("--team", metavar="CARD", help="A nation or a card file, for its names.")
_side = click.option(
    "--side",
    type=click.Choice(Side, case_sensitive=False),
    help="Of the Team card.  [default: senior]",
)
_schemes = click.option(
    "--schemes", default=BUILT_IN, metavar="DECK", help="builtin, box (yours) or a file."
)
_edge = click.option(
    "--from",
    "edge",
    type=click.Choice([edge.value for edge in Edge], case_sensitive=False),
    default=Edge.FAR_GOAL.value,
    help="Where you are at the board.  [default: far-goal, as a coach is]",
)
_deck = click.option(
    "--deck",
    type=Path,
    metavar="FILE",
    help=f"Your own {library.OWN_DECK_OF} deck.",
    hidden=not library.OWN_DECK_OF,
)
_name = click.argument("name", nargs=-1)


class _Read(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        """Options that come before the kind of card mean what they would after it."""
        given = {
            name: value
            for name, value in ctx.params.items()
            if ctx.get_parameter_source(name) == ParameterSource.COMMANDLINE
        }
        ctx.default_map = dict.fromkeys(self.commands, given)
        return super().invoke(ctx)


@click.group(cls=_Read, commands=[photo], invoke_without_command=True)
@_team
@_side
@_schemes
@_edge
@_deck
@delivery_options
@device_options
@click.pass_context
def read(
    context: click.Context,
    team: str | None,
    side: Side | None,
    schemes: str,
    edge: str,
    deck: Path | None,
    delivery: Delivery,
    devices: DeviceOptions,
) -> None:
    """Read cards and rules aloud.

    With no card named, it is a spoken browser. Say "next", "back", "repeat", "slower", "faster",
    "spell", "who is number four" or "help". The arrow keys work too.

    \b
      voicecoach read team brazil --side junior
      voicecoach read scheme 7 --team brazil
      voicecoach read rules hystericoach --save rules.wav
    """
    if context.invoked_subcommand:
        return
    cards = open_library(team, schemes, deck, Edge(edge))
    start = Place(side=_side_of(cards.teams[0], side) if team else side or Side.SENIOR)
    with open_recital(devices, delivery, interrupts=True) as recital:
        browse(cards, replace(start, speed=delivery.speed), recital)


@read.command()
@click.argument("card", required=False)
@click.argument("shirt", required=False, type=int, metavar="[NUMBER]")
@_side
@click.option("--number", type=int, metavar="N", help="Read only this shirt.")
@click.option("--spell", is_flag=True, help="Spell each name too.")
@recited
def team(
    card: str | None,
    shirt: int | None,
    side: Side | None,
    number: int | None,
    spell: bool,
    recital: Recital,
) -> None:
    """A Team card: a nation or a file. With none, the nations are listed."""
    if not card:
        recital.read([f"The Team cards are {', '.join(each.nation for each in every_team())}."])
        return
    found = find_team(card)
    side, number = _side_of(found, side), shirt if number is None else number
    page = library.team_page(found, side, spell)
    if number is not None:
        if number not in SHIRT_NUMBERS:
            raise VoicecoachError(f"There is no number {number}. The shirts go from 1 to 7.")
        page = replace(page, sentences=(spoken.shirt(found, side, number, spell),))
    recital.give([card_of(page)], [found])


@read.command()
@_name
@_team
@_side
@recited
def player(name: Sequence[str], team: str | None, side: Side | None, recital: Recital) -> None:
    """A Player card, by its number from 2 to 7."""
    if name == ("1",):
        raise VoicecoachError("The goalie has no Player card: anyone may move token 1.")
    card = find_team(team) if team else None
    pages = library.player_pages(card, _side_of(card, side))
    recital.give(_chosen(pages, name), filter(None, [card]))


@read.command()
@_name
@_team
@_side
@_schemes
@_edge
@recited
def scheme(
    name: Sequence[str],
    team: str | None,
    side: Side | None,
    schemes: str,
    edge: str,
    recital: Recital,
) -> None:
    """A Scheme card, by number or title, to follow by touch."""
    card = find_team(team) if team else None
    pages = library.scheme_pages(find_schemes(schemes), card, _side_of(card, side), Edge(edge))
    recital.give(_chosen(pages, name), filter(None, [card]))


def _add_command(game: str, cards: ReadableDeck) -> None:
    @_name
    @recited
    def command(name: Sequence[str], recital: Recital, deck: Path | None = None) -> None:
        chosen = _chosen(library.game_pages(game, cards.cards(deck)), name)
        if cards.disclaimer and not (deck or name):
            recital.read([cards.disclaimer])
        recital.give(chosen)

    read.command(game, help=cards.help)(_deck(command) if cards.disclaimer else command)


for game_and_cards in library.GAME_DECKS.items():
    _add_command(*game_and_cards)


@read.command()
@_name
@recited
def rules(name: Sequence[str], recital: Recital) -> None:
    """A game's rules in short, by its name."""
    recital.give(_chosen(library.rules_pages(), name))


def _side_of(card: TeamCard | None, wanted: Side | None) -> Side:
    if card and wanted:
        card.check_side(wanted)
    return wanted or (library.side_of(card, Side.SENIOR) if card else Side.SENIOR)


def _chosen(pages: Sequence[Page], words: Sequence[str]) -> list[Card]:
    """With no name, the whole deck."""
    name, deck = " ".join(words), pages[0].deck
    if found := library.named(pages, name) if name else pages:
        return list(map(card_of, found))
    if name.isdecimal() and deck != Deck.RULES:
        choices = f"They go from {pages[0].number} to {pages[-1].number}."
    else:
        choices = f"Choose from: {', '.join(dict.fromkeys(page.title for page in pages))}."
    raise VoicecoachError(f"There is no {name!r} among the {library.DECKS[deck]}. {choices}")
