"""A table with a header, such as "number, senior, junior"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from voicecoach.cards.files.draft import (
    NAMES_A_SIDE,
    SIDES,
    Cell,
    Draft,
    Entry,
    Row,
    whole_number,
)
from voicecoach.cards.files.labels import (
    LANGUAGE,
    LAST,
    NAME,
    NAME_PARTS,
    NATION,
    NUMBER,
    SAY,
    SIDE,
    is_name_part,
    label,
    side_in,
    take_detail,
)
from voicecoach.phonetics import fold
from voicecoach.userfiles import LineError


@dataclass(frozen=True)
class _Header:
    row: Row
    columns: dict[str, int]

    @property
    def name_columns(self) -> list[str]:
        headed = {each.rpartition(" ")[2] for each in self.columns if not each.startswith(SAY)}
        return [side for side in SIDES if side in headed] or [NAME]

    def cell(self, row: Row, column: str) -> str:
        place = self.columns.get(column, len(row.cells))
        return row.cells[place] if place < len(row.cells) else ""

    def name(self, row: Row, column: str) -> str:
        """Joined up, if it is in parts. Beside only one part, a plain "name" is the other."""
        first, middle, last = (self.cell(row, f"{part} {column}") for part in NAME_PARTS)
        plain = self.cell(row, column)
        if first and last:
            plain = ""
        if f"{plain} ".startswith(f"{first} "):
            first = ""
        if f" {plain}".endswith(f" {last}"):
            last = ""
        has_surname_column = f"{LAST} {column}" in self.columns
        parts = (first, plain, middle, last) if has_surname_column else (first, middle, plain)
        return " ".join(filter(None, parts))


def is_header(row: Row) -> bool:
    """A player may be called Junior, so a row with a shirt number in it is never a header."""
    labels = [label(cell) for cell in row.filled]
    names = any(each in (*SIDES, NAME) or is_name_part(each) for each in labels)
    # Nor is a whole side on one line.
    if len(labels) >= NAMES_A_SIDE - 1 and _known(row) == 1:
        return False
    return len(labels) > 1 and names and all(whole_number(cell) is None for cell in row.filled)


def read_table(rows: Sequence[Row]) -> Draft:
    """`rows` has a header. A second one starts a second table, for the other side."""
    draft, side = Draft(), None
    most = max(_known(row) for row in rows if is_header(row))
    starts = [at for at, row in enumerate(rows) if is_header(row) and _known(row) == most]
    for row in rows[: starts[0]]:
        if not take_detail(row, draft):
            side = side_in(" ".join(row.filled)) or side
    for start, stop in zip(starts, [*starts[1:], len(rows)], strict=True):
        body = rows[start + 1 : stop]
        header = _header(rows[start], body)
        for row in body:
            if len(row.filled) == 1 and label(row.filled[0]) in SIDES and _is_apart(header, row):
                side = label(row.filled[0])
            elif not _is_remark(header, row):
                _take_details(header, row, draft)
                draft.entries += _entries(header, row, side)
    return draft


def _known(row: Row) -> int:
    return len({label(cell) for cell in row.filled} - {None})


def _header(row: Row, body: Sequence[Row]) -> _Header:
    columns: dict[str, int] = {}
    for place, column in enumerate(_headings(row)):
        if column in columns:
            raise LineError(row.line, f"two columns are headed {column}: rename or remove one")
        if column:
            columns[column] = place
    if NUMBER not in columns:
        # Rows may be in any order, so numbers under a heading that we do not know still count.
        numbered = [place for place in range(len(row.cells)) if _holds_shirts(body, place)]
        if len(numbered) > 1:
            raise LineError(row.line, 'several columns hold numbers: head the right one "number"')
        if numbered:
            columns[NUMBER] = numbered[0]
    return _Header(row, columns)


def _headings(row: Row) -> Iterator[str | None]:
    """A column headed only "say" or "surname" belongs to the nearest side on its left."""
    labels = [label(cell) for cell in row.cells]
    owners = [side for each in labels if (side := (each or "").rpartition(" ")[2]) in SIDES]
    owner = owners[0] if owners else NAME
    for heading in labels:
        part, _, column = (heading or "").rpartition(" ")
        owner = column if column in SIDES else owner
        yield f"{part} {owner}" if part else heading


def _holds_shirts(body: Sequence[Row], place: int) -> bool:
    numbers = [whole_number(row.cells[place]) for row in body if place < len(row.cells)]
    return 2 * sum(number in range(1, NAMES_A_SIDE + 1) for number in numbers) > NAMES_A_SIDE


def _is_apart(header: _Header, row: Row) -> bool:
    """Whether a lone word stands outside the columns of names."""
    return not any(header.name(row, column) for column in header.name_columns)


def _is_remark(header: _Header, row: Row) -> bool:
    """A footnote, a row of units in brackets, or a spare numbered row."""
    if all(cell.startswith(("(", "[")) and cell.endswith((")", "]")) for cell in row.filled):
        return True
    number = whole_number(header.cell(row, NUMBER))
    return _is_apart(header, row) and number not in range(1, NAMES_A_SIDE + 1)


def _take_details(header: _Header, row: Row, draft: Draft) -> None:
    for detail in (NATION, LANGUAGE):
        value, earlier = header.cell(row, detail), getattr(draft, detail)
        if value and earlier and fold(value) != fold(earlier.value):
            raise LineError(row.line, f"a second {detail} begins here: keep one card in a file")
        if value and not earlier:
            setattr(draft, detail, Cell(value, row.line))


def _entries(header: _Header, row: Row, side: str | None) -> Iterator[Entry]:
    headed = max(place for place, cell in enumerate(header.row.cells) if cell) + 1
    if len(row.cells) > len(header.row.cells) and any(row.cells[headed:]):
        raise LineError(
            row.line, "has more cells than the header: put a name that has a comma in quotes"
        )
    if SIDE in header.columns and header.name_columns == [NAME]:
        side = side_in(header.cell(row, SIDE))
        if not side:
            raise LineError(row.line, "the side must be senior or junior")
    number = header.cell(row, NUMBER) if NUMBER in header.columns else None
    for column in header.name_columns:
        name, said = header.name(row, column), header.cell(row, f"{SAY} {column}")
        yield Entry(side if column == NAME else column, number, name, row.line, said)
