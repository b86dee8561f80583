"""Reading a whole file of orders: a note, an email, a filled-in sheet or a spreadsheet's rows."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from voicecoach.games.eurologica.events import Fault, Refusal
from voicecoach.games.eurologica.inputs import Wish
from voicecoach.games.eurologica.reading import Reading, Unfinished, read_line
from voicecoach.games.eurologica.views import PrivateView
from voicecoach.phonetics import fold

MAX_CHARACTERS = 20_000

_SENDER = re.compile(r"\W*(?:player|from|name|manager)\s*[:=,;\t]\s*(.*)", re.IGNORECASE)
_TEAM = re.compile(r"\W*(?:my |your )?(?:team|club)(?: name)?(?: is\b|\s*[:=,;\t])(.*)", re.I)
_NOT_ORDERS = re.compile(
    r"""  [>] | \#(?!\d|\#*\s*set\s*\d+\s*$) | sep=.$ | sent\ from\b | on\ .*\ wrote:$
        | (?:to|cc|date|sent|subject)\s*: | .*:[\s_]*$(?<!\d:)(?<!\ set:)""",
    re.IGNORECASE | re.VERBOSE,
)
_CELL_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,5}[!?])")
_SIGNATURE = re.compile(r"--$|-+ ?original message ?-+$", re.IGNORECASE)
_ROUND_A_NAME = ' \t,;."“”'
_NAME_PART = re.compile(r"[^\W\d_]+|\d+")
_LIST_NUMBER = re.compile(r"^\d{1,2}[.)]\s+")
_DATE = re.compile(r"\b\d{1,4}([-/.])\d{1,2}\1\d{2,4}\b|\b\d{1,2}:\d\d\b")
# A column's heading, and the word that its cells are read with. The first that fits is taken.
_COLUMNS = {
    "player|manager|from|name": "player:",
    ".*(note|comment).*": "#",
    "(event|on)(team|target|on)|on|target(team)?|playedon": "on",
    "event.*": "event",
    "set.*": "set",
    "turn.*": "turn",
    "home.*": "home",
    "away.*": "away",
    "teams?|club|scores?|goals?": "",
}


@dataclass(frozen=True)
class Letter:
    """`passed_over` has the words of each line that meant nothing."""

    wishes: tuple[Wish, ...]
    passed_over: tuple[tuple[str, ...], ...]


def senders(text: str, people: Sequence[str]) -> set[str]:
    """The players whom the letter says that it is from."""
    stated = (found[1] for _, line in _lines(text) if (found := _SENDER.match(line)))
    return {person for line in stated for person in named_in(line, people)}


def named_in(text: str, people: Sequence[str]) -> set[str]:
    """Of "Ann" and "Ann Lee", only the longer."""

    def spaced(words: str) -> str:
        return f" {' '.join(map(fold, _NAME_PART.findall(words)))} "

    found = {person for person in people if spaced(person) in spaced(text)}
    return {a for a in found if not any(a != b and spaced(a) in spaced(b) for b in found)}


def stated_team(line: str) -> str | None:
    """The name in "Team: Honved" or "My team is Honved"."""
    return found[1].strip(_ROUND_A_NAME) if (found := _TEAM.match(line)) else None


def team_in(text: str) -> str | None:
    """The name in a letter that names a team: the one stated, or else its only line."""
    lines = [line for _, line in _lines(text) if not _SENDER.match(line)]
    names = list(filter(None, map(stated_team, lines))) or lines
    return names[0].strip(_ROUND_A_NAME) if len(names) == 1 else None


def read_letter(text: str, view: PrivateView) -> Letter:
    """Raises `Refusal`. Each set that the letter has orders for begins afresh."""
    sets = view.public.sets
    current, has_headings = sets[0], False
    wishes: list[Wish] = []
    passed_over = []
    lines = [(n, line) for n, line in _lines(text) if not _is_preamble(line, view)]
    if sum(len(line) for _, line in lines) > MAX_CHARACTERS:
        raise Refusal(
            Fault.UNCLEAR, f"It has over {MAX_CHARACTERS:,} characters. Send only orders."
        )
    while lines:
        number = lines[0][0]
        try:
            reading = _read_next(lines, view, current)
            is_full = len({t for w in wishes if w.set == current for t, _ in w.scores}) == 2
            has_scores = any(wish.scores for wish in reading.wishes)
            if is_full and has_scores and not (has_headings or reading.names_set):
                reading = _read_next(lines, view, sets[-1])
        except Refusal as refusal:
            raise Refusal(refusal.fault, refusal.reason, number) from None
        lines.pop(0)
        current, has_headings = reading.set, has_headings or reading.names_set
        if reading.ignored:
            passed_over.append(tuple(reading.ignored))
        for wish in reading.wishes:
            is_first = all(earlier.set != wish.set for earlier in wishes)
            wishes.append(replace(wish, line=number, afresh=is_first))
    if not wishes:
        raise Refusal(Fault.UNCLEAR, "There are no orders in it.")
    return Letter(tuple(wishes), tuple(passed_over))


def _read_next(lines: list[tuple[int, str]], view: PrivateView, current: int) -> Reading:
    """An order that runs on, as "Event: Barn door" into "On: Ajax", is joined up in `lines`."""
    number, line = lines[0]
    if error := _CELL_ERROR.search(line):
        raise Refusal(Fault.UNCLEAR, f"A cell shows the error {error[0]}. Type its value in.")
    try:
        return read_line(line, view, current)
    except Unfinished as unfinished:
        if unfinished.is_talk:
            return Reading(current, ignored=[line])
        if len(lines) == 1 or _stands_alone(lines[1][1], view, current):
            raise
        joined = f"{line} {lines[1][1]}"
        try:
            reading = read_line(joined, view, current)
        except Refusal:
            raise unfinished from None
        lines[:2] = [(number, joined)]
        return reading


def _stands_alone(line: str, view: PrivateView, current: int) -> bool:
    try:
        read_line(line, view, current)
    except Refusal:
        return False
    return True


def _is_preamble(line: str, view: PrivateView) -> bool:
    return bool(_SENDER.match(line)) or fold(line) == fold(view.player)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that may hold orders. A spreadsheet's row is put into words by its headings."""
    columns: tuple[str, list[str]] | None = None
    for number, line in enumerate(text.splitlines(), 1):
        bare = line.strip()
        if _SIGNATURE.match(bare):
            return
        if not fold(bare) or (_NOT_ORDERS.match(bare.lstrip('"')) and not _CELL_ERROR.match(bare)):
            continue
        if heading := _heading(line):
            columns = heading
        elif columns and columns[0] in line:
            cells = [
                (word, cell.strip())
                for word, cell in zip(columns[1], _cells(line, columns[0]), strict=False)
                if fold(cell) and word != "#"
            ]
            yield from ((number, f"{word} {cell}") for word, cell in cells if word == "player:")
            yield number, ", ".join(f"{w} {cell}" for w, cell in _in_order(cells) if w != "player:")
        else:
            yield number, _DATE.sub("", _LIST_NUMBER.sub("", bare))


def _in_order(cells: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Each team before its score, and the event before its team, whatever the columns' order."""
    words = [word for word, _ in cells]
    if words.count("home") == 2 or "on" in words:
        ranks = {"home": 1, "away": 2, "event": 3, "on": 4}
        return sorted(cells, key=lambda cell: (ranks.get(cell[0], 0), cell[1][0].isdigit()))
    return cells


def _heading(line: str) -> tuple[str, list[str]] | None:
    """The separator and each column's word, if this is a row of headings."""
    if any(character.isdigit() for character in line):
        return None
    for separator in "\t;,|":
        cells = [fold(cell) for cell in _cells(line, separator)]
        words = [
            next((word for title, word in _COLUMNS.items() if re.fullmatch(title, cell)), None)
            for cell in cells
        ]
        known = sum(word is not None for word in words)
        if known >= 2 and known >= sum(map(bool, cells)) - 1:
            return separator, ["#" if word is None else word for word in words]
    return None


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:MAX_CHARACTERS]], delimiter=separator, skipinitialspace=True), [])
