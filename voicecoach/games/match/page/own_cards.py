"""The owner's Team cards on the page: typing one in, and seeing, correcting or removing it."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from voicecoach import paths
from voicecoach.cards.collection import kept_team, own_team_files
from voicecoach.cards.files.draft import Draft, Entry
from voicecoach.cards.team import (
    SHIRT_NUMBERS,
    Side,
    TeamCard,
    card_from,
    clean_name,
    load_team,
    save_team,
)
from voicecoach.errors import VoicecoachError
from voicecoach.session.card_warnings import card_warnings
from voicecoach.table.talk import about

# A whole box takes a second to check, and every set-up asks.
_warnings = lru_cache(maxsize=1)(card_warnings)


class Kept(Struct, forbid_unknown_fields=True):
    """One side of a card, or with no `side` all of it. `card` is what a form gives for it."""

    card: str
    side: Side | None = None


class NewCard(Struct, forbid_unknown_fields=True):
    """It may be the correction of a side that `was` kept."""

    nation: str
    side: Side
    names: Annotated[list[str], Meta(min_length=len(SHIRT_NUMBERS), max_length=len(SHIRT_NUMBERS))]
    was: Kept | None = None


class OwnCard(Struct):
    """One that cannot be read has its `problem`, and no sides."""

    card: str
    nation: str
    sides: dict[Side, list[str]] = {}
    warnings: list[str] = []
    problem: str | None = None


def own_cards(language: str) -> list[OwnCard]:
    """Each has the warnings of `cards check` that name one of its players."""
    shown, cards = [], {}
    for path in own_team_files():
        try:
            cards[path] = load_team(path)
        except VoicecoachError as error:
            shown.append(OwnCard(str(path), path.name, problem=str(error)))
    warnings = _warnings((*cards.values(),), language) if cards else []
    for path, card in cards.items():
        sides = {side: [*map(card.written, names)] for side in Side if (names := card.names(side))}
        players = {*card.senior, *card.junior}
        its = dict.fromkeys(each.message for each in warnings if players & {each.name, each.other})
        shown.append(OwnCard(str(path), card.nation, sides, [*its]))
    return shown


def keep(new: NewCard) -> tuple[Path, TeamCard]:
    """Adds a side to the owner's card of that nation, or replaces it."""
    if not new.nation.strip():
        raise VoicecoachError("Say which nation the card is.")
    with about("The nation"):
        nation = clean_name(new.nation)
    path, old_path = paths.kept_card(nation), new.was and _file(new.was)
    if new.was and old_path:
        old = load_team(old_path)
        kept = replace(_without(old, new.was.side), nation=nation)
        if path == paths.kept_card(old.nation):
            path = old_path
        elif path.exists():
            raise VoicecoachError(f"You have another card called {nation}. Remove that one first.")
        if kept.names(new.side):
            raise VoicecoachError(f"This card has a {new.side} side already. Remove that first.")
    else:
        kept = kept_team(nation)
    draft = Draft([Entry(new.side, str(n), name.strip()) for n, name in enumerate(new.names, 1)])
    with about("This card cannot be kept"):
        card = kept.updated(card_from(draft, kept.nation))
    save_team(card, path)
    if old_path and old_path != path:
        old_path.unlink()
    return path, card


def remove(kept: Kept) -> None:
    """The card goes with its last side. A saved match has its own copy."""
    path = _file(kept)
    rest = kept.side and _without(load_team(path), kept.side)
    if rest and (rest.senior or rest.junior):
        save_team(rest, path)
    else:
        path.unlink()


def _without(card: TeamCard, side: Side | None) -> TeamCard:
    """How that side's names are said goes with them."""
    senior, junior = (card.names(each) if side not in (each, None) else () for each in Side)
    return replace(card, senior=senior, junior=junior).updated(TeamCard(card.nation))


def _file(kept: Kept) -> Path:
    """A page's text is only ever compared with a file's name, never made into a path."""
    for path in own_team_files():
        if str(path) == kept.card:
            return path
    raise VoicecoachError("That card is no longer there.")
