"""Cutting a text file into rows and cells, by whichever separator it uses."""

import csv
import re
from collections.abc import Iterable

from voicecoach.cards.files.draft import NAMES_A_SIDE, Row
from voicecoach.cards.files.labels import label
from voicecoach.cards.files.table import is_header
from voicecoach.userfiles import LineError

MAX_ROWS = 200
MAX_CELLS = 200
MAX_LINE_LENGTH = 20_000

_SEPARATORS = "\t;,|，/"
_RULED = re.compile(r"[-=_*:|+ ]{3,}")


def rows_of(text: str) -> list[Row]:
    """The separator is the one that makes a header, or else the one that cuts most lines."""
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE_LENGTH:
            raise LineError(number, "is far too long for a card. Is it the right file?")
        if line.lower().lstrip('"').startswith("sep="):
            lines[number - 1] = ""
    cuts = [_cut(lines, separator) for separator in _SEPARATORS if separator in text]
    if headed := [rows for rows in cuts if any(map(is_header, rows))]:
        return max(headed, key=_labels)
    for rows in cuts:
        widths = [len(row.filled) for row in rows]
        if widths and max(widths) >= NAMES_A_SIDE - 1:
            return rows
        if sum(len(row.cells) > 1 for row in rows) > min(len(rows), NAMES_A_SIDE) / 2:
            return rows
    return tidy((number, [line]) for number, line in enumerate(lines, 1))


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


def _cut(lines: list[str], separator: str) -> list[Row]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    ends, records = [0], []
    try:
        for cells in reader:
            ends.append(reader.line_num)
            records.append(cells)
    except csv.Error:
        raise LineError(ends[-1] + 1, "a quotation mark opens here and never closes") from None
    return tidy((end + 1, cells) for end, cells in zip(ends, records, strict=False))


def _labels(rows: list[Row]) -> int:
    return max(sum(bool(label(cell)) for cell in row.filled) for row in rows if is_header(row))
