"""How far a workbook's cells reach.

Calamine lays out every cell up to the furthest, so one stray value could take gigabytes. This
finds it first, in little memory.
"""

import re
import struct
import zipfile
from pathlib import Path
from string import ascii_uppercase
from xml.parsers import expat

MAX_AREA = 1_000_000

_ADDRESS = re.compile(r"([A-Z]{1,3})(\d+)")
# An .xls sheet's DIMENSIONS record, with its last row and its last column.
_DIMENSIONS = re.compile(rb"\0\x02\x0e\0..\0\0(..[\0\x01]\0).\0(.[\0\x01])\0\0", re.DOTALL)


def check_extent(path: Path) -> None:
    """Raises ValueError if a sheet reaches too far, or ExpatError if it is damaged."""
    if not zipfile.is_zipfile(path):
        for found in _DIMENSIONS.finditer(path.read_bytes()):
            check_area(*struct.unpack("<IH", found[1] + found[2]))
        return
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if re.fullmatch(r"(?i)content\.xml|xl/worksheets/[^/]+\.xml", name):
                parser = expat.ParserCreate()
                parser.StartElementHandler = _Cursor().move
                parser.Parse(archive.read(name), True)


def check_area(rows: int, columns: int) -> None:
    if rows * columns > MAX_AREA:
        raise ValueError(
            f"has a stray cell as far off as row {rows:,}, column {_letters(columns)}. "
            "Delete it, or copy the names into a new workbook"
        )


class _Cursor:
    """Follows a sheet's XML, whether Excel's or OpenDocument's, from cell to cell."""

    def __init__(self) -> None:
        self._row = self._column = self._widest = self._lowest = 0

    def move(self, element: str, attributes: dict[str, str]) -> None:
        given = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        match element.rpartition(":")[2]:
            case "table":
                self._row = self._widest = self._lowest = 0
            case "row" | "table-row":
                step = int(given.get("number-rows-repeated", 1))
                self._row, self._column = int(given.get("r", self._row + step)), 0
            case "c" if address := _ADDRESS.fullmatch(given.get("r", "")):
                self._row, self._column = int(address[2]), _number(address[1])
            case "c" | "table-cell" | "covered-table-cell":
                self._column += int(given.get("number-columns-repeated", 1))
                if "value-type" in given or "formula" in given:
                    self._fill()
            case "v" | "is":
                self._fill()

    def _fill(self) -> None:
        self._lowest, self._widest = max(self._lowest, self._row), max(self._widest, self._column)
        check_area(self._lowest, self._widest)


def _number(letters: str) -> int:
    return 26 * _number(letters[:-1]) + ascii_uppercase.index(letters[-1]) + 1 if letters else 0


def _letters(number: int) -> str:
    return _letters((number - 1) // 26) + ascii_uppercase[(number - 1) % 26] if number else ""
