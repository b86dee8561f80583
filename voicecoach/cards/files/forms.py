"""Telling a card file's form, from its content where its name may mislead."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from voicecoach.cards.files.draft import NAMES_A_SIDE, SIDES, Cell, Draft, Entry, Row
from voicecoach.cards.files.labels import LANGUAGE, NATION, side_in
from voicecoach.cards.files.photo import look_at, whole_draft
from voicecoach.cards.files.plain import read_list
from voicecoach.cards.files.table import is_header, read_table
from voicecoach.cards.files.text import rows_of
from voicecoach.phonetics import fold
from voicecoach.userfiles import LineError, blaming, key_lines, read_bytes, read_text, read_toml

FORMAT = 1

_WORKBOOK = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0")
_PHOTO = re.compile(
    rb"\xff\xd8\xff|\x89PNG\r\n|RIFF....WEBP|....ftyp(hei|mif|avi)|II\*\0|MM\0\*|GIF8|BM....\0\0",
    re.DOTALL,
)
_DOCUMENT = re.compile(rb"%PDF|\{\\rtf")
_TOML = re.compile(
    r"""^[ \t]*(\[(senior|junior)\]\s+\d+ *= *["'“]|(senior|junior) *= *\[)""",
    re.IGNORECASE | re.MULTILINE,
)


def is_photo(path: Path) -> bool:
    return bool(_PHOTO.match(read_bytes(path, 16)))


def read_draft(path: Path, nations: Collection[str]) -> Draft:
    """Above a plain list, one of `nations` or the file's own name is a title."""
    opening, titles = read_bytes(path, 16), {*nations, fold(path.stem)} - {""}
    if _PHOTO.match(opening):
        return whole_draft(path, look_at(path))
    if _WORKBOOK.match(opening):
        with blaming(path, "row"):
            return replace(_from_workbook(path, titles), unit="row")
    with blaming(path):
        if _DOCUMENT.match(opening):
            raise ValueError("is a formatted document. Save the names as plain text or CSV")
        if path.suffix.lower() == ".toml" or _TOML.search(text := read_text(path)):
            return _from_toml(path)
        return draft_of(rows_of(text), titles)


def draft_of(rows: Sequence[Row], titles: Collection[str]) -> Draft:
    return read_table(rows) if any(map(is_header, rows)) else read_list(rows, titles)


def _from_workbook(path: Path, titles: Collection[str]) -> Draft:
    """The card is on one sheet, or on one a side. Other sheets are notes."""
    from voicecoach.cards.files.spreadsheet import sheets_of

    sheets, card = sheets_of(path), Draft()
    chosen = (
        [name for name, rows in sheets.items() if side_in(name) or any(map(is_header, rows))]
        or [name for name, rows in sheets.items() if len(rows) >= NAMES_A_SIDE]
        or list(sheets)[:1]
    )
    for name in chosen:
        draft = draft_of(sheets[name], titles)
        entries = [replace(entry, side=entry.side or side_in(name)) for entry in draft.entries]
        if {entry.side for entry in entries} & {entry.side for entry in card.entries}:
            raise ValueError(
                f"the sheets {chosen[0]!r} and {name!r} both hold a card: keep one card in a file"
            )
        card.entries += entries
        card.nation, card.language = card.nation or draft.nation, card.language or draft.language
        if draft.possible_title:
            card.possible_title = entries[draft.entries.index(draft.possible_title)]
    return card


def _from_toml(path: Path) -> Draft:
    table, lines = read_toml(path, (NATION, LANGUAGE, *SIDES), FORMAT), key_lines(path)
    details = {key: Cell(table[key], lines.get((key,))) for key in table if key not in SIDES}
    draft = Draft([], details.get(NATION), details.get(LANGUAGE))
    for side in SIDES:
        names, line = table.get(side, {}), lines.get((side,))
        if isinstance(names, list):
            draft.entries += (Entry(side, None, name, line) for name in names)
        elif isinstance(names, dict):
            draft.entries += (
                Entry(side, key, name, lines.get((side, key.strip().lower()), line))
                for key, name in names.items()
            )
        else:
            raise LineError(line, f'{side} must be a [{side}] section with lines like 1 = "Name"')
    return draft
