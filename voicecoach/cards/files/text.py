"""Cutting a text file into rows and cells, by whichever separator it uses."""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass

from voicecoach.cards.files.draft import NAMES_A_SIDE, Row
from voicecoach.cards.files.labels import label
from voicecoach.cards.files.table import is_header
from voicecoach.userfiles import LineError

MAX_ROWS = 200
MAX_CELLS = 200
MAX_LINE_LENGTH = 20_000

_SEPARATORS = "\t;,|，/"
_RULED = re.compile(r"[-=_*:|+ ]{3,}")


@dataclass(frozen=True)
class _Cut:
    """`open_quote` is the line of a quotation mark that never closes."""

    rows: list[Row]
    open_quote: int | None


def rows_of(text: str) -> list[Row]:
    """The separator is the one that makes a header, or else the one that cuts most lines."""
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise LineError(number, "is far too long for a card. Is it the right file?")
        if line.lower().lstrip('"').startswith("sep="):
            lines[number - 1] = ""
    cuts = [_cut(lines, separator) for separator in _SEPARATORS if separator in text]
    headed = [cut for cut in cuts if any(map(is_header, cut.rows))]
    cut = max(headed, key=_labels, default=None) or next(filter(_has_columns, cuts), None)
    if cut and cut.open_quote:
        raise LineError(cut.open_quote, "a quotation mark opens here and never closes")
    return cut.rows if cut else tidy((number, [line]) for number, line in enumerate(lines, 1))


def tidy(lines: Iterable[tuple[int, list[str]]]) -> list[Row]:
    """Without stray spaces, empty rows or ruled lines."""
    rows: list[Row] = []
    for number, cells in lines:
        row = Row(number, tuple(" ".join(cell.split()) for cell in cells))
        if not all(_RULED.fullmatch(cell) for cell in row.filled):
            rows.append(row)
        if len(rows) > MAX_ROWS or len(row.filled) > MAX_CELLS:
            raise LineError(number, "a card has seven names a side, and this has far more")
    return rows


def _cut(lines: list[str], separator: str) -> _Cut:
    # The blank line that is added comes out as a record of its own, unless a quote swallows it.
    ended = (f"{line}\n" for line in [*lines, ""])
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True)
    start, records = 1, []
    try:
        for cells in reader:
            records.append((start, cells))
            start = reader.line_num + 1
    except csv.Error:
        return _Cut(tidy(records), start)
    last_start, last_cells = records[-1]
    return _Cut(tidy(records), last_start if last_cells else None)


def _has_columns(cut: _Cut) -> bool:
    """One name with a comma in it does not make a table."""
    most_are_cut = 2 * sum(len(row.cells) > 1 for row in cut.rows) > min(
        len(cut.rows), NAMES_A_SIDE
    )
    return most_are_cut or any(len(row.filled) >= NAMES_A_SIDE - 1 for row in cut.rows)


def _labels(cut: _Cut) -> int:
    return max(sum(map(bool, map(label, row.filled))) for row in cut.rows if is_header(row))
