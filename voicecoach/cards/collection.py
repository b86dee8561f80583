"""The cards that an owner has added, beside the built-in ones."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from voicecoach import paths
from voicecoach.cards.scheme_files import MAX_SCHEMES, read_schemes, save_schemes
from voicecoach.cards.schemes import Board, Move, Scheme, built_in_schemes
from voicecoach.cards.team import TeamCard, is_path, load_team, nations
from voicecoach.errors import VoicecoachError
from voicecoach.phonetics import fold
from voicecoach.userfiles import typed_path

BUILT_IN = "builtin"
OWN = "box"
SCHEMES = "schemes"
# Each team holds one, and a kick-off draws one more for each.
FEWEST_SCHEMES = 4


def find_team(card: str) -> TeamCard:
    """A file, else the owner's card, else the built-in one. "builtin:brazil" skips the owner's."""
    if card.lower().startswith(f"{BUILT_IN}:"):
        return load_team(card.partition(":")[2])
    kept = paths.kept_card(card)
    return load_team(kept if kept.is_file() and not is_path(card) else card)


def own_team_files() -> list[Path]:
    return sorted(paths.kept_card("").parent.glob("[!.]*.toml"))


def own_files() -> list[Path]:
    return own_team_files() + [path for path in [own_schemes_file()] if path.exists()]


def kept_team(nation: str) -> TeamCard:
    """The owner's card. Until they add it, it is blank but for a built-in nation's language."""
    if (path := paths.kept_card(nation)).is_file():
        return load_team(path)
    language = load_team(fold(nation)).language if fold(nation) in nations() else "en"
    return TeamCard(nation.title() if nation.islower() else nation, language=language)


def own_schemes_file() -> Path:
    return paths.home() / "schemes.toml"


def own_schemes() -> tuple[Scheme, ...]:
    """Empty until the owner has entered some."""
    return read_schemes(own_schemes_file()) if own_schemes_file().exists() else ()


def next_scheme(deck: Sequence[Scheme], moves: tuple[Move, ...], board: Board) -> Scheme:
    """The card that would follow `deck`. Raises ValueError if it cannot."""
    if deck and (own := deck[0].board) != board:
        raise ValueError(
            f"your other cards have a pitch of {own.columns} by {own.rows} squares, "
            f"and this one has {board.columns} by {board.rows}"
        )
    if twin := next((scheme for scheme in deck if scheme.moves == moves), None):
        raise ValueError(f"that is card {twin.number} again")
    if len(deck) >= MAX_SCHEMES:
        raise ValueError(f"a deck holds only {MAX_SCHEMES} cards")
    # A title is the card's key in the file, so it must be one of a kind.
    titles = (f"Scheme {each}" for each in count(len(deck) + 1))
    title = next(each for each in titles if all(each != scheme.title for scheme in deck))
    return Scheme(len(deck) + 1, title, moves, board)


def keep_scheme(moves: tuple[Move, ...], board: Board) -> Scheme:
    """After the owner's others. Raises ValueError if it does not belong with them."""
    deck = own_schemes()
    scheme = next_scheme(deck, moves, board)
    save_schemes((*deck, scheme), own_schemes_file())
    return scheme


def find_schemes(deck: str, at_least: int = 1) -> tuple[Scheme, ...]:
    """The deck called "builtin" or "box", or the one in a file. Its cards share one board."""
    if deck.lower() == BUILT_IN:
        return built_in_schemes()
    schemes = own_schemes() if deck.lower() == OWN else read_schemes(typed_path(deck))
    if len(schemes) < at_least:
        raise VoicecoachError(
            f"This needs {at_least} or more Scheme cards, and {deck} has {len(schemes)}. "
            "Enter yours with 'voicecoach cards add schemes'."
        )
    return schemes
