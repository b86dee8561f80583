"""A list of names with no header: numbered or not, with or without a title."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from voicecoach.cards.files.draft import NAMES_A_SIDE, SIDES, Draft, Entry, Row, whole_number
from voicecoach.cards.files.labels import label, side_in, take_detail
from voicecoach.cards.files.titles import is_title, may_be_a_title
from voicecoach.userfiles import LineError

_BULLET = re.compile(r"^(?:[-*+–—] |[•·◦▪‣] ?)")
_NUMBER_FIRST = re.compile(
    r"(?:#|\(|n[or°]?\.? ?|number )?(\d\d?)(?: ?[-–—.):=,;、]+ ?| |$)(.*)", re.IGNORECASE
)
_NUMBER_LAST = re.compile(r"(.+?) ?(?:\(|#|[-–—:=] )(\d)\)?")
_COMMENT = re.compile(r"(#+|//)(\D|$)")
_QUOTED = re.compile(r'^["“](.*)["”]$')


def read_list(rows: Sequence[Row], titles: Collection[str]) -> Draft:
    """`titles` are folded words that are no player's name when they come first."""
    draft, side = Draft(), None
    rows = [row for row in rows if not take_detail(row, draft)]
    if comments := [row.filled[0] for row in rows if _COMMENT.match(row.filled[0])]:
        side = side_in(comments[0])
    bulleted = {row.line for row in rows if _BULLET.match(row.filled[0])}
    sections = _sections([part for row in rows for part in _one_a_row(row)])
    for heading, section in sections:
        if heading is None and len(sections) > 1 and 2 * len(section) < NAMES_A_SIDE:
            continue
        title, names = _without_title(section, titles)
        if title and names and len(title[-1].cells) == len(names[0].cells) > len(SIDES):
            raise LineError(title[-1].line, 'head the columns "number", "senior" and "junior"')
        side = heading or side_in(" ".join(" ".join(row.filled) for row in title)) or side
        is_numbered = _is_numbered(names)
        entries = [entry for row in names for entry in _entries(row, side, is_numbered)]
        if not (heading or title or is_numbered) and _may_have_a_title(names, bulleted):
            draft.possible_title = entries[0]
        draft.entries += entries
    return draft


def _one_a_row(row: Row) -> Iterator[Row]:
    """A whole side may be written along one line."""
    cells = [_BULLET.sub("", cell) for cell in row.filled]
    if _COMMENT.match(cells[0]) and label(cells[0]) not in SIDES:
        return
    if len(cells) < NAMES_A_SIDE - 1:
        yield Row(row.line, tuple(cells))
        return
    heading, colon, first = cells[0].partition(":")
    if colon and label(heading):
        cells[:1] = heading, first.strip()
    yield from (Row(row.line, (cell,)) for cell in cells if cell)


def _sections(rows: Sequence[Row]) -> list[tuple[str | None, list[Row]]]:
    """The rows under each "Senior" or "Junior". Where a side needs one more, Junior is a player."""
    labels = [label(row.cells[0]) if len(row.cells) == 1 else None for row in rows]
    sections: list[tuple[str | None, list[Row]]] = [(None, [])]
    for at, (row, heading) in enumerate(zip(rows, labels, strict=True)):
        side, names = sections[-1]
        makes_seven = at > 0 and len(names) + len(rows) - at == NAMES_A_SIDE
        comes_early = side and len(names) < NAMES_A_SIDE and heading in labels[at + 1 :]
        if heading not in SIDES or heading in dict(sections) or makes_seven or comes_early:
            names.append(row)
        else:
            sections.append((heading, []))
    return sections


def _without_title(rows: list[Row], titles: Collection[str]) -> tuple[list[Row], list[Row]]:
    if _is_numbered(rows):
        first = next(at for at, row in enumerate(rows) if _numbered(row))
        return rows[:first], rows[first:]
    spare = len(rows) - NAMES_A_SIDE
    gaps = [below.line - above.line for above, below in pairwise(rows)]
    if 0 < spare < NAMES_A_SIDE and gaps[spare - 1] > min(gaps[spare:]):
        return rows[:spare], rows[spare:]
    size = 0
    while size < len(rows) and is_title(" ".join(rows[size].cells), titles, size < spare):
        size += 1
    return rows[:size], rows[size:]


def _may_have_a_title(rows: Sequence[Row], bulleted: Collection[int]) -> bool:
    """Whether the first of seven lines stands out from the rest."""
    if len(rows) != NAMES_A_SIDE:
        return False
    first, *rest = rows
    gap, *gaps = (below.line - above.line for above, below in pairwise(rows))
    return (
        gap > max(gaps)
        or (first.line not in bulleted and all(row.line in bulleted for row in rest))
        or may_be_a_title(first.cells[0], [row.cells[0] for row in rest])
    )


def _is_numbered(rows: Sequence[Row]) -> bool:
    """Most must be, since a name may begin with a digit."""
    return sum(bool(_numbered(row)) for row in rows) > min(len(rows), NAMES_A_SIDE) / 2


def _numbered(row: Row) -> tuple[str, list[str]] | None:
    """The row's number, and its other cells."""
    for place in (0, len(row.cells) - 1):
        if whole_number(row.cells[place]) is not None:
            return row.cells[place], [*row.cells[:place], *row.cells[place + 1 :]]
    first, last = (form.fullmatch(row.cells[0]) for form in (_NUMBER_FIRST, _NUMBER_LAST))
    # "7 Up (5)" is number 5, and "5. Kebab (7)" too.
    if last and not (first and row.cells[0][first.end(1) : first.start(2)].strip()):
        return last[2], [last[1], *row.cells[1:]]
    return (first[1], [first[2], *row.cells[1:]]) if first else None


def _entries(row: Row, side: str | None, is_numbered: bool) -> Iterator[Entry]:
    number, names = (_numbered(row) or ("", [*row.cells])) if is_numbered else (None, [*row.cells])
    if len(names) <= 1:
        yield Entry(side, number, _QUOTED.sub(r"\1", "".join(names).rstrip(",;")), row.line)
    elif len(names) == len(SIDES) and number == row.cells[0]:
        yield from (
            Entry(each, number, name, row.line) for each, name in zip(SIDES, names, strict=True)
        )
    else:
        raise LineError(
            row.line,
            "has several columns, and nothing says which is which: "
            'put a header such as "number, senior, junior" above them',
        )
