"""`voicecoach cards add`: keeping an owner's cards."""

from dataclasses import replace
from pathlib import Path

import click

from voicecoach import paths
from voicecoach.cards import collection
from voicecoach.cards.files.draft import SchemeDraft
from voicecoach.cards.files.forms import is_photo, read_draft
from voicecoach.cards.files.layout import unnumbered_names
from voicecoach.cards.files.photo import TRY_AGAIN, Sighting, look_at, whole_draft
from voicecoach.cards.photographed import described
from voicecoach.cards.scheme_files import holds_schemes, read_board, read_schemes, save_schemes
from voicecoach.cards.schemes import Board
from voicecoach.cards.team import Side, TeamCard, card_in, clean_name, is_path, nations, save_team
from voicecoach.cli.asking import Asker
from voicecoach.cli.cards import typing_in
from voicecoach.cli.cards.showing import deck_summary, narrated, report, show_team, show_warnings
from voicecoach.cli.terminal import Terminal
from voicecoach.errors import VoicecoachError
from voicecoach.languages import language_code
from voicecoach.storage.settings import saved
from voicecoach.userfiles import typed_path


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
@narrated
def add(
    source: str | None,
    nation: str | None,
    side: Side | None,
    language: str | None,
    board: Board | None,
    yes: bool,
    terminal: Terminal,
) -> None:
    """Keep a card from your box, so that every command knows it by name.

    \b
      voicecoach cards add              type a Team card in
      voicecoach cards add brazil.jpg   a photo of a Team or Scheme card
      voicecoach cards add brazil.csv   or a spreadsheet, a list of names or TOML
      voicecoach cards add schemes      type in your board size and Scheme cards
    """
    asker = Asker(terminal)
    path = typed_path(source) if source and is_path(source) else None
    if board or (source or "").lower() == collection.SCHEMES or (path and holds_schemes(path)):
        if path and board:
            raise click.UsageError("A file gives its own board size. Leave out --board.")
        _add_schemes(asker, path, board, yes)
        return
    sighting = _look_at(asker, path) if path and is_photo(path) else None
    if sighting and (seen := described(sighting)) and seen.scheme:
        _add_drawing(asker, seen.scheme, yes)
        return
    if not path:
        card = _type_in(asker, nation or source, side, language, yes)
    elif sighting and not yes:
        card = _keep(asker, _from_photo(asker, path, sighting, nation, side), language, yes)
    else:
        draft = whole_draft(path, sighting) if sighting else read_draft(path, nations())
        draft = draft if yes else typing_in.ask_if_title(asker, draft)
        card = card_in(path, draft, side or Side.SENIOR)
        language = language or (card.language if draft.language else None)
        card = _keep(asker, replace(card, nation=nation or card.nation), language, yes)
    if not yes and card.unsayable():
        card = _keep(asker, typing_in.ask_sounds(asker, card), language, yes)
    show_team(terminal, card)
    show_warnings(terminal, [card], saved("language") or "en")
    kept, side_option = paths.kept_card(card.nation), "" if card.senior else " --side junior"
    terminal.narrate("I have kept it.")
    terminal.screen.say(
        f"Kept in {kept}\nTry it: voicecoach listen --team {kept.stem}{side_option}"
    )


def _type_in(
    asker: Asker, nation: str | None, side: Side | None, language: str | None, yes: bool
) -> TeamCard:
    """Each side is kept as soon as it is whole."""
    try:
        blank = _blank(clean_name(nation) if nation else typing_in.ask_nation(asker))
    except ValueError as error:
        raise VoicecoachError(f"The nation {error}. Give its name, or a card file.") from None
    card = _keep(asker, typing_in.ask_side(asker, blank, side or Side.SENIOR), language, yes)
    if not side and asker.offer("Type in the junior side too?"):
        card = _keep(asker, typing_in.ask_side(asker, blank, Side.JUNIOR), language, yes)
    return card


def _look_at(asker: Asker, path: Path) -> Sighting:
    typing_in.explain(asker, "Reading the photo...")
    return look_at(path)


def _from_photo(
    asker: Asker, path: Path, sighting: Sighting, nation: str | None, side: Side | None
) -> TeamCard:
    draft = sighting.team or unnumbered_names(sighting.snippets)
    if not draft:
        raise VoicecoachError(
            f"{path}: I cannot read a Team card in this photo. {TRY_AGAIN}; "
            "or type the names in with 'voicecoach cards add'."
        )
    nation = nation or typing_in.ask_nation(
        asker, str(draft.nation.value) if draft.nation else None
    )
    side = side or Side(draft.entries[0].side or typing_in.ask_which_side(asker))
    return typing_in.correct_side(asker, _blank(nation), side, draft.entries)


def _blank(nation: str) -> TeamCard:
    """From the kept card, so that damage to it is found before any names are typed."""
    return TeamCard(collection.kept_team(nation).nation)


def _keep(asker: Asker, new: TeamCard, language: str | None, yes: bool) -> TeamCard:
    """A side that `new` lacks stays as it was kept."""
    kept = collection.kept_team(new.nation)
    for side in Side:
        if kept.names(side) and new.names(side) not in ((), kept.names(side)):
            _confirm_replacing(asker, f"{kept.nation}'s {side} side", yes)
    card = replace(kept.updated(new), language=language or kept.language)
    save_team(card, paths.kept_card(card.nation))
    return card


def _add_schemes(asker: Asker, path: Path | None, board: Board | None, yes: bool) -> None:
    kept, deck = collection.own_schemes_file(), collection.own_schemes()
    if path:
        new = read_schemes(path)
        if deck and new != deck:
            _confirm_replacing(asker, "a deck of Scheme cards", yes)
        save_schemes(deck := new, kept)
    else:
        if deck and board not in (None, deck[0].board):
            _confirm_replacing(asker, "a deck of Scheme cards for another board", yes)
            deck = ()
        if deck:
            typing_in.explain(asker, f"You have {deck_summary(deck)}. These go after them.")
        board = deck[0].board if deck else board or typing_in.ask_board(asker)
        for typed in typing_in.ask_schemes(asker, deck, board):
            if typed:
                save_schemes(typed, kept)
            else:
                kept.unlink()
            deck = typed
    if not deck:
        raise VoicecoachError("No Scheme card was entered, so nothing has been kept.")
    _report_deck(asker)


def _add_drawing(asker: Asker, draft: SchemeDraft, yes: bool) -> None:
    if yes and draft.doubts:
        raise VoicecoachError(f"{' '.join(draft.doubts)} Leave out --yes, and correct the card.")
    draft = draft if yes else typing_in.correct_scheme(asker, draft)
    try:
        collection.keep_scheme(draft.moves, draft.board)
    except ValueError as error:
        raise VoicecoachError(f"It is not kept: {error}.") from None
    _report_deck(asker)


def _report_deck(asker: Asker) -> None:
    kept, deck = collection.own_schemes_file(), collection.own_schemes()
    fields = {"kind": "schemes", "cards": len(deck), "file": str(kept)}
    report(asker.terminal, fields, f"Kept {deck_summary(deck)}.")
    asker.terminal.screen.say(
        f"They are in {kept}\nTry them: voicecoach drill scheme --schemes box"
    )


def _confirm_replacing(asker: Asker, what: str, yes: bool) -> None:
    if not yes and not asker.offer(f"You already have {what}. Replace it?"):
        raise VoicecoachError(f"You already have {what}, and it is unchanged. --yes replaces it.")
