"""The rows of a labels file, however a spreadsheet or an editor saved it."""

import csv
import io
from collections.abc import Iterator
from pathlib import Path

from voicecoach.errors import VoicecoachError
from voicecoach.phonetics import fold
from voicecoach.userfiles import read_text

Row = dict[str, str]

_SEPARATORS = ",;\t|"
_OTHER_HEADINGS = {"filename": "file", "card": "team", "speaker": "voice", "expected": "expect"}
_EXAMPLE = "file,team,text"


def read_rows(path: Path) -> Iterator[tuple[int, Row]]:
    """Each row under its headings, with its line number. Titles above them are passed over."""
    lines = read_text(path).split("\n")
    top, separator, headings = _find_headings(path, lines)
    body = io.StringIO("\n".join(lines[top:]))
    reader = csv.reader(body, delimiter=separator, skipinitialspace=True)
    for cells in reader:
        line = top + reader.line_num
        if not "".join(cells).strip() or _headings(cells) == headings:
            continue
        if any("\n" in cell and f"{separator}" in cell.partition("\n")[2] for cell in cells):
            raise VoicecoachError(f"{path}: a quotation mark is left open above line {line}.")
        if cells[0].lstrip().startswith("#") and not any(map(str.strip, cells[1:])):
            continue
        if "".join(cells[len(headings) :]).strip():
            if headings[-1] not in ("text", "expect"):
                raise VoicecoachError(
                    f"{path}, line {line}: has more cells than there are headings. "
                    f'Put "quotation marks" round any text with {separator!r} in it.'
                )
            cells[len(headings) - 1 :] = [f"{separator} ".join(cells[len(headings) - 1 :])]
        cells += [""] * (len(headings) - len(cells))
        yield (
            line,
            {key: " ".join(cell.split()) for key, cell in zip(headings, cells, strict=False)},
        )


def _find_headings(path: Path, lines: list[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines, 1):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            headings = _headings(cells)
            if "file" in headings and {"text", "expect"} & set(headings):
                if twice := [key for key in headings if key and headings.count(key) > 1]:
                    raise VoicecoachError(f"{path}: has two columns for {twice[0]!r}. Keep one.")
                return number, separator, headings
    raise VoicecoachError(f"{path}: has no row of headings. Begin with a line such as {_EXAMPLE}")


def _headings(cells: list[str]) -> list[str]:
    keys = [fold(cell) for cell in cells]
    while keys and not keys[-1]:
        keys.pop()
    return [_OTHER_HEADINGS.get(key, key) for key in keys]
