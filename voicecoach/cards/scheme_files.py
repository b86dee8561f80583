"""An owner's Scheme cards and board size, as typed and as kept. See docs/cards.md."""

import re
from collections.abc import Sequence
from pathlib import Path

from voicecoach.cards.schemes import BUILT_IN_BOARD, GOALIE, Board, Move, Scheme
from voicecoach.cards.team import SHIRT_NUMBERS, labelled_name
from voicecoach.userfiles import (
    MAX_BYTES,
    LineError,
    blaming,
    decode,
    key_lines,
    read_bytes,
    read_toml,
    write_toml,
)

FORMAT = 1
COLUMN_COUNTS = range(3, 27)
ROW_COUNTS = range(6, 31)
MAX_SCHEMES = 500

_SIZE = re.compile(r"(\d{1,4}) ?(?:x|×|\*|by|,| ) ?(\d{1,4})", re.IGNORECASE)
_MOVE = re.compile(r"(\d{1,4})(?: ?[:=@-] ?| on | to | ?)([A-Z]) ?(\d{1,4})\b", re.IGNORECASE)
_SECTION = re.compile(r"\[ ?schemes ?\]", re.IGNORECASE)
_BETWEEN_MOVES = re.compile(r"then|[\s,;.>→-]", re.IGNORECASE)


def read_board(text: str) -> Board:
    """From "7 x 10". Raises ValueError with what is wrong."""
    size = _SIZE.fullmatch(" ".join(text.split()))
    if not size:
        raise ValueError('the board\'s size must read like "7 x 10": across, then goal to goal')
    if int(size[1]) not in COLUMN_COUNTS or int(size[2]) not in ROW_COUNTS:
        raise ValueError(
            f"a board is {COLUMN_COUNTS[0]} to {COLUMN_COUNTS[-1]} squares across "
            f"and {ROW_COUNTS[0]} to {ROW_COUNTS[-1]} from goal to goal"
        )
    return Board(int(size[1]), int(size[2]))


def read_moves(text: str, board: Board) -> tuple[Move, ...]:
    """From "2:B3 4:D5", along the yellow line. Raises ValueError with what is wrong."""
    text = " ".join(text.split())
    moves = [Move(int(n), f"{letter.upper()}{int(row)}") for n, letter, row in _MOVE.findall(text)]
    if not moves or _BETWEEN_MOVES.sub("", _MOVE.sub(" ", text)) or not text.isprintable():
        raise ValueError('give each token and its square, like "2:B3 4:D5 7:D9"')
    for place, move in enumerate(moves):
        if move.number not in SHIRT_NUMBERS:
            raise ValueError(f"there is no token {move.number}: they run from 1 to 7")
        if move.square[0] not in board.letters or not 1 <= move.row <= board.rows:
            corner = f"{board.letters[-1]}{board.rows}"
            raise ValueError(f"{move.square} is off the board, which runs from A1 to {corner}")
        if any(move.number == earlier.number for earlier in moves[:place]):
            raise ValueError(f"token {move.number} moves twice")
        if any(move.square == earlier.square for earlier in moves[:place]):
            raise ValueError(f"two tokens end on {move.square}")
    if moves[-1].number == GOALIE:
        raise ValueError("the last token shoots, and the goalie never does")
    return tuple(moves)


def holds_schemes(path: Path) -> bool:
    """Tells a file of Scheme cards from a Team card's."""
    return bool(_SECTION.search(decode(read_bytes(path, MAX_BYTES))))


def read_schemes(path: Path) -> tuple[Scheme, ...]:
    """Cards are numbered from 1 in the file's order."""
    table = read_toml(path, ("board", "schemes"), FORMAT)
    with blaming(path):
        try:
            board = read_board(str(table["board"])) if "board" in table else BUILT_IN_BOARD
        except ValueError as error:
            raise LineError(key_lines(path).get(("board",)), str(error)) from None
        cards = table.get("schemes")
        if not isinstance(cards, dict) or not 0 < len(cards) <= MAX_SCHEMES:
            raise ValueError(
                f'needs a [schemes] section of 1 to {MAX_SCHEMES} lines like "Title" = "2:B3 7:D9"'
            )
        deck: list[Scheme] = []
        for number, (key, moves) in enumerate(cards.items(), 1):
            try:
                deck.append(Scheme(number, _title(key, deck), read_moves(str(moves), board), board))
            except ValueError as error:
                line = key_lines(path).get(("schemes", key.strip().lower()))
                raise LineError(line, str(error)) from None
        return tuple(deck)


def save_schemes(deck: Sequence[Scheme], path: Path) -> None:
    board = deck[0].board
    cards = {scheme.title: written_moves(scheme.moves) for scheme in deck}
    write_toml(path, {"board": f"{board.columns} x {board.rows}", "schemes": cards}, FORMAT)


def written_moves(moves: Sequence[Move]) -> str:
    return " ".join(f"{move.number}:{move.square}" for move in moves)


def _title(key: str, earlier: Sequence[Scheme]) -> str:
    title = labelled_name("the title", f"Scheme {key}" if key.strip().isdigit() else key)
    # Titles are the keys of the file that is kept, where a twin would take the other's place.
    if any(scheme.title == title for scheme in earlier):
        raise ValueError(f"two cards are called {title!r}: change one")
    return title
