"""Scheme cards and their board. The built-in ones are our own, as is the size of their pitch."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from string import ascii_uppercase

GOALIE = 1


@dataclass(frozen=True)
class Board:
    """The pitch, in squares: `columns` from touchline to touchline, `rows` from goal to goal."""

    columns: int = 7
    rows: int = 10

    @property
    def letters(self) -> str:
        return ascii_uppercase[: self.columns]

    @property
    def goalie_square(self) -> str:
        return f"{self.letters[(self.columns - 1) // 2]}1"


BUILT_IN_BOARD = Board()


@dataclass(frozen=True)
class Move:
    """Squares are as the team sees them: A on its left, and row 1 at its own goal."""

    number: int
    square: str

    @property
    def column(self) -> int:
        """A is 1."""
        return ascii_uppercase.index(self.square[0]) + 1

    @property
    def row(self) -> int:
        return int(self.square[1:])


@dataclass(frozen=True)
class Scheme:
    """`moves` are in the order of the yellow line, which ends at the shooter."""

    number: int
    title: str
    moves: tuple[Move, ...]
    board: Board = BUILT_IN_BOARD

    @property
    def shooter(self) -> int:
        return self.moves[-1].number

    @property
    def order(self) -> str:
        return " > ".join(str(move.number) for move in self.moves)

    def drawing(self) -> list[str]:
        """The card as lines of text, attacking upwards."""
        tokens, letters = {move.square: str(move.number) for move in self.moves}, self.board.letters
        rows = [
            f"{row:>2} " + " ".join(tokens.get(f"{column}{row}", ".") for column in letters)
            for row in range(self.board.rows, 0, -1)
        ]
        heading = f"{self.number}. {self.title}"
        return [heading, *rows, "   " + " ".join(letters), self.order, f"{self.shooter} shoots"]


def built_in_schemes() -> tuple[Scheme, ...]:
    deck = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return tuple(
        Scheme(number, title, tuple(Move(int(move[0]), move[2:]) for move in moves.split()))
        for number, (title, moves) in enumerate(deck.items(), 1)
    )
