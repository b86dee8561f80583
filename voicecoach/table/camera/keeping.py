"""Adding a card that was read, and perhaps corrected, to the owner's own.

Any seat may add one, so nothing here replaces or removes a card.
"""

from typing import Annotated

from msgspec import Meta, Struct

from voicecoach import paths
from voicecoach.cards import collection
from voicecoach.cards.files.draft import NAMES_A_SIDE, Draft, Entry
from voicecoach.cards.scheme_files import read_board, read_moves
from voicecoach.cards.team import Side, card_from, labelled_name, save_team
from voicecoach.errors import VoicecoachError
from voicecoach.table.messages import Short


class NewTeam(Struct, tag="team"):
    nation: Short
    side: Side
    names: Annotated[list[Short], Meta(min_length=NAMES_A_SIDE, max_length=NAMES_A_SIDE)]


class NewScheme(Struct, tag="scheme"):
    board: Short
    moves: Short


def keep(new: NewTeam | NewScheme) -> str:
    """What to tell its owner."""
    try:
        return _keep_team(new) if isinstance(new, NewTeam) else _keep_scheme(new)
    except ValueError as error:
        raise VoicecoachError(f"It is not kept: {error}.") from None


def _keep_scheme(new: NewScheme) -> str:
    board = read_board(new.board)
    number = collection.keep_scheme(read_moves(new.moves, board), board).number
    lacking = collection.FEWEST_SCHEMES - number
    return f"Kept as Scheme {number}." + (f" A match needs {lacking} more." if lacking > 0 else "")


def _keep_team(new: NewTeam) -> str:
    kept = collection.kept_team(labelled_name("the nation", new.nation))
    entries = [Entry(new.side, str(number), name) for number, name in enumerate(new.names, 1)]
    card = card_from(Draft(entries), kept.nation)
    if kept.names(new.side) not in ((), card.names(new.side)):
        raise ValueError(
            f"you have other names for {kept.nation}'s {new.side} side. "
            "Change those in a match's set-up, on the host's computer"
        )
    save_team(kept.updated(card), paths.kept_card(kept.nation))
    return f"Kept. {kept.nation} is now among the nations in a match's set-up."
