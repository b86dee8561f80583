"""The built-in Scheme cards. They are our own, as is the size of their pitch."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

COLUMNS = "ABCDEFG"
ROWS = 10
GOALIE = 1


@dataclass(frozen=True)
class Move:
    """Squares are as the team sees them: A on its left, and row 1 at its own goal."""

    number: int
    square: str


@dataclass(frozen=True)
class Scheme:
    """`moves` are in the order of the yellow line, which ends at the shooter."""

    number: int
    title: str
    moves: tuple[Move, ...]

    @property
    def shooter(self) -> int:
        return self.moves[-1].number

    def drawing(self) -> list[str]:
        """The card as lines of text, attacking upwards."""
        tokens = {move.square: str(move.number) for move in self.moves}
        rows = [
            f"{row:>2} " + " ".join(tokens.get(f"{column}{row}", ".") for column in COLUMNS)
            for row in range(ROWS, 0, -1)
        ]
        order = " > ".join(str(move.number) for move in self.moves)
        heading = f"{self.number}. {self.title}"
        return [heading, *rows, "   " + " ".join(COLUMNS), order, f"{self.shooter} shoots"]


def built_in_schemes() -> tuple[Scheme, ...]:
    deck = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return tuple(
        Scheme(number, title, tuple(Move(int(move[0]), move[2:]) for move in moves.split()))
        for number, (title, moves) in enumerate(deck.items(), 1)
    )
