"""A card as a file or a photo has it, before it is checked."""

import re
import unicodedata
from dataclasses import dataclass, field

from voicecoach.cards.schemes import Board, Move

SENIOR, JUNIOR = SIDES = ("senior", "junior")
NAMES_A_SIDE = 7

_NUMBER = re.compile(r"(?:#|n[or°]?\.?|number)? ?(\d{1,9}(?:[.,]\d*)?(?:e[+-]?\d\d?)?)[):]?")


@dataclass(frozen=True)
class Cell:
    """A value, and its line in the file if that is known."""

    value: object
    line: int | None = None


@dataclass(frozen=True)
class Entry:
    """With no `side`, the file did not say. With no `number`, the order gives it."""

    side: str | None
    number: str | None
    name: object
    line: int | None = None
    said: str = ""
    is_doubtful: bool = False


@dataclass
class Draft:
    """`unit` is what the file's lines are called. `possible_title` is an entry that may be none."""

    entries: list[Entry] = field(default_factory=list)
    nation: Cell | None = None
    language: Cell | None = None
    unit: str = "line"
    possible_title: Entry | None = None


@dataclass(frozen=True)
class SchemeDraft:
    """A Scheme card's drawing. Each of its `doubts` is a sentence."""

    board: Board
    moves: tuple[Move, ...]
    doubts: tuple[str, ...] = ()
    is_cut_off: bool = False


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def whole_number(text: str) -> int | None:
    """4 for "4", "04", "4.", "#4", "No. 4", or a spreadsheet's "4.0"."""
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
    value = float(found[1].replace(",", ".")) if found else None
    return int(value) if value is not None and value.is_integer() else None


@dataclass(frozen=True)
class Snippet:
    """A run of text in a photo. `left` and `right` are the middles of its ends, as (x, y)."""

    text: str
    confidence: float
    left: tuple[float, ...]
    right: tuple[float, ...]
    height: float
