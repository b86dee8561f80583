"""`voicecoach cards add`: keeping an owner's cards."""

import os
from dataclasses import replace
from pathlib import Path

import click

from voicecoach import paths
from voicecoach.cards import collection
from voicecoach.cards.files.forms import is_photo
from voicecoach.cards.files.layout import unnumbered_names
from voicecoach.cards.files.photo import TRY_AGAIN, look_at
from voicecoach.cards.scheme_files import holds_schemes, read_board, read_schemes, save_schemes
from voicecoach.cards.schemes import Board
from voicecoach.cards.team import Side, TeamCard, clean_name, is_path, read_team, save_team
from voicecoach.cli import options
from voicecoach.cli.cards import typing_in
from voicecoach.cli.cards.showing import deck_summary, show_team, show_warnings
from voicecoach.cli.preferences import saved
from voicecoach.cli.screen import Screen
from voicecoach.errors import VoicecoachError
from voicecoach.languages import language_code


@click.command()
@click.argument("source", required=False, metavar="[FILE | NATION | schemes]")
@click.option("--nation", type=clean_name, metavar="NAME", help="What to call the Team card.")
@click.option(
    "--side",
    type=click.Choice(Side, case_sensitive=False),
    help="Which side the names are on, where the file does not say.  [default: senior]",
)
@click.option("--language", type=language_code, metavar="CODE", help="How the names sound.")
@click.option("--board", type=read_board, metavar="7x10", help="Squares across, and goal to goal.")
@click.option("--yes", "-y", is_flag=True, help="Replace what is kept, and trust a clear photo.")
@options.as_json
def add(
    source: str | None,
    nation: str | None,
    side: Side | None,
    language: str | None,
    board: Board | None,
    yes: bool,
    as_json: bool,
) -> None:
    """Keep a card from your box, so that every command knows it by name.

    \b
      voicecoach cards add              type a Team card in
      voicecoach cards add brazil.jpg   a photo, shown for correction first
      voicecoach cards add brazil.csv   or a spreadsheet, a list of names or TOML
      voicecoach cards add schemes      type in your board size and Scheme cards
    """
    screen = Screen(as_json)
    path = Path(os.path.expanduser(source)) if source and is_path(source) else None
    if board or (source or "").lower() == collection.SCHEMES or (path and holds_schemes(path)):
        if path and board:
            raise click.UsageError("A file gives its own board size. Leave out --board.")
        _add_schemes(screen, path, board, yes)
        return
    if not path:
        card = _type_in(nation or source, side, language, yes)
    elif is_photo(path) and not yes:
        card = _keep(_from_photo(path, nation, side), language, yes)
    else:
        card = read_team(path, side or Side.SENIOR)
        card = _keep(replace(card, nation=nation or card.nation), language, yes)
    show_team(screen, card)
    show_warnings(screen, [card], saved("language") or "en")
    kept, side_option = paths.kept_card(card.nation), "" if card.senior else " --side junior"
    screen.say(f"Kept in {kept}\nTry it: voicecoach listen --team {kept.stem}{side_option}")


def _type_in(nation: str | None, side: Side | None, language: str | None, yes: bool) -> TeamCard:
    """Each side is kept as soon as it is whole."""
    try:
        blank = collection.blank_team(clean_name(nation) if nation else typing_in.ask_nation())
    except ValueError as error:
        raise VoicecoachError(f"The nation {error}. Give its name, or a card file.") from None
    card = _keep(typing_in.ask_side(blank, side or Side.SENIOR), language, yes)
    if not side and typing_in.offer("Type in the junior side too?"):
        card = _keep(typing_in.ask_side(blank, Side.JUNIOR), language, yes)
    return card


def _from_photo(path: Path, nation: str | None, side: Side | None) -> TeamCard:
    typing_in.tell("Reading the photo...")
    sighting = look_at(path)
    draft = sighting.team or unnumbered_names(sighting.snippets)
    if not draft:
        raise VoicecoachError(
            f"{path}: I cannot read a Team card in this photo. {TRY_AGAIN}; "
            "or type the names in with 'voicecoach cards add'."
        )
    nation = nation or typing_in.ask_nation(str(draft.nation.value) if draft.nation else None)
    side = side or Side(draft.entries[0].side or typing_in.ask_which_side())
    return typing_in.correct_side(collection.blank_team(nation), side, draft.entries)


def _keep(new: TeamCard, language: str | None, yes: bool) -> TeamCard:
    """A side that `new` lacks stays as it was kept."""
    kept = collection.kept_team(new.nation)
    for side in Side:
        if kept.names(side) and new.names(side) not in ((), kept.names(side)):
            _confirm_replacing(f"{kept.nation}'s {side} side", yes)
    # English is only what a card gets when its file does not say.
    language = language or (kept.language if new.language == "en" else new.language)
    card = replace(kept.updated(new), language=language)
    save_team(card, paths.kept_card(card.nation))
    return card


def _add_schemes(screen: Screen, path: Path | None, board: Board | None, yes: bool) -> None:
    kept, deck = collection.own_schemes_file(), collection.own_schemes()
    if path:
        new = read_schemes(path)
        if deck and new != deck:
            _confirm_replacing("a deck of Scheme cards", yes)
        save_schemes(deck := new, kept)
    else:
        if deck and board not in (None, deck[0].board):
            _confirm_replacing("a deck of Scheme cards for another board", yes)
            deck = ()
        if deck:
            typing_in.tell(f"You have {deck_summary(deck)}. These go after them.")
        board = deck[0].board if deck else board or typing_in.ask_board()
        for typed in typing_in.ask_schemes(deck, board):
            save_schemes(typed, kept) if typed else kept.unlink()
            deck = typed
    if not deck:
        raise VoicecoachError("No Scheme card was entered, so nothing has been kept.")
    fields = {"kind": "schemes", "cards": len(deck), "file": str(kept)}
    screen.report(fields, f"Kept {deck_summary(deck)} in {kept}")
    screen.say("Try them: voicecoach drill scheme --schemes box")


def _confirm_replacing(what: str, yes: bool) -> None:
    if not yes and not typing_in.offer(f"You already have {what}. Replace it?"):
        raise VoicecoachError(f"You already have {what}, and it is unchanged. --yes replaces it.")
