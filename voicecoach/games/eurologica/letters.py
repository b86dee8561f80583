"""Reading a whole file of orders: a note, an email, a filled-in sheet or a spreadsheet's rows."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NoReturn

from msgspec.structs import replace

from voicecoach.games.eurologica.cards import Card
from voicecoach.games.eurologica.events import Fault, Refusal
from voicecoach.games.eurologica.inputs import Wish
from voicecoach.games.eurologica.quoting import without_quotes
from voicecoach.games.eurologica.reading import Reading, Unfinished, read_line
from voicecoach.games.eurologica.talk import Sifted, sift
from voicecoach.games.eurologica.views import PrivateView
from voicecoach.phonetics import fold

MAX_CHARACTERS = 20_000

SENDER = re.compile(r"\W*(?P<label>player|from|name|manager)\s*[:=,;\t]\s*(?P<name>.*)", re.I)

_TEAM = re.compile(r"\W*(?:my |your )?(?:team|club)(?: name)?(?: is\b|\s*[:=,;\t])(.*)", re.I)
_NOT_ORDERS = re.compile(
    r"""  \#(?!\d|\#*\s*set\s*\d+\s*$) | sep=.$ | sent\ from\b
        | (?:to|cc|date|sent|subject)\s*: | (?:.*\((?:home|away)\)|event|on|team):[\s_]*$""",
    re.IGNORECASE | re.VERBOSE,
)
_CELL_ERROR = re.compile(r"#(?:N/A|[A-Z/0]{3,5}[!?])")
_STRUCK_OUT_OR_LINK = re.compile(r"~~[^~]*~~|https?://\S+")
_ROUND_A_NAME = ' \t,;."“”'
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
    """`passed_over` has what each line says besides orders."""

    wishes: tuple[Wish, ...]
    passed_over: tuple[tuple[str, ...], ...]


@dataclass
class _Line:
    number: int
    sifted: Sifted


def stated_team(line: str) -> str | None:
    """The name in "Team: Honved" or "My team is Honved"."""
    return found[1].strip(_ROUND_A_NAME) if (found := _TEAM.match(line)) else None


def team_in(texts: Sequence[str], player: str) -> str | None:
    """The name in a letter that names a team: the one stated, or else its only line."""
    lines = [line for _, line in _own_lines(texts, player)]
    names = {name for line in lines if (name := stated_team(line))}
    if not names and len(lines) == 1:
        # "Thanks, will do!" is no team.
        names = {name for name in [lines[0].strip(_ROUND_A_NAME)] if not set(name) & {*",!?:"}}
    return names.pop() if len(names) == 1 else None


def read_letter(texts: Sequence[str], view: PrivateView) -> Letter:
    """`texts` are a message and its attachments. Raises `Refusal`.

    Each set that the letter has orders for begins afresh.
    """
    lines = _sifted(_own_lines(texts, view.player), view)
    sets = view.public.sets
    current, has_headings = sets[0], False
    wishes: list[Wish] = []
    spare: list[tuple[_Line, Sequence[int]]] = []
    for at, line in enumerate(lines):
        with _on_line(line.number):
            if line.sifted.doubtful:
                _refuse(line.sifted.doubtful[0], view, current)
            reading = _read(line, lines[at + 1 : at + 2], view, current)
            has_scores = any(wish.scores for wish in reading.wishes)
            if _is_full(current, wishes) and has_scores and not (has_headings or reading.names_set):
                reading = _read(line, [], view, sets[-1])
        current, has_headings = reading.set, has_headings or reading.names_set
        if line.sifted.spare:
            spare.append((line, [current] if has_headings else sets))
        for wish in reading.wishes:
            is_first = all(earlier.set != wish.set for earlier in wishes)
            wishes.append(replace(wish, line=line.number, afresh=is_first))
    for line, its_sets in spare:
        for number in its_sets:
            if not _is_full(number, wishes):
                with _on_line(line.number):
                    _refuse(line.sifted.spare[0], view, number)
    _check_none_denied(lines, wishes)
    if not wishes:
        reason = "There are no orders in it. Write them plainly, above any mail that you quote."
        raise Refusal(Fault.UNCLEAR, reason)
    return Letter(tuple(wishes), tuple(tuple(ln.sifted.talk) for ln in lines if ln.sifted.talk))


def _sifted(written: Sequence[tuple[int, str]], view: PrivateView) -> list[_Line]:
    if sum(len(text) for _, text in written) > MAX_CHARACTERS:
        raise Refusal(
            Fault.UNCLEAR, f"It has over {MAX_CHARACTERS:,} characters. Send only orders."
        )
    lines: list[_Line] = []
    for number, text in written:
        follows_talk = any(ln.sifted.leads_on and ln.number == number - 1 for ln in lines[-1:])
        with _on_line(number):
            if error := _CELL_ERROR.search(text):
                reason = f"A cell shows the error {error[0]}. Type its value in."
                raise Refusal(Fault.UNCLEAR, reason)
            lines.append(_Line(number, sift(text, view, follows_talk)))
    return lines


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.fault, refusal.reason, number) from None


def _read(line: _Line, following: Sequence[_Line], view: PrivateView, current: int) -> Reading:
    """An order that runs on, as "Event: Barn door" into "On: Ajax", is joined up in `line`."""
    try:
        return read_line(line.sifted.orders, view, current)
    except Unfinished as unfinished:
        if not following or _stands_alone(following[0].sifted.orders, view, current):
            raise
        joined = f"{line.sifted.orders} {following[0].sifted.orders}"
        try:
            reading = read_line(joined, view, current)
        except Refusal:
            raise unfinished from None
        line.sifted.orders, following[0].sifted.orders = joined, ""
        return reading


def _stands_alone(line: str, view: PrivateView, current: int) -> bool:
    try:
        read_line(line, view, current)
    except Refusal:
        return False
    return True


def _is_full(set_number: int, wishes: Sequence[Wish]) -> bool:
    return len({team for wish in wishes if wish.set == set_number for team, _ in wish.scores}) == 2


def _refuse(clause: str, view: PrivateView, current: int) -> NoReturn:
    """With what is wrong with it as an order, if anything is."""
    read_line(clause, view, current)
    reason = f'Is "{clause}" an order? If so, give it plainly on a line of its own.'
    raise Refusal(Fault.UNCLEAR, f"{reason} If not, leave it out.")


def _check_none_denied(lines: Sequence[_Line], wishes: Sequence[Wish]) -> None:
    played = {play.card for wish in wishes for play in wish.plays}
    for line in lines:
        for card in played.intersection(line.sifted.denied):
            reason = f"It plays {Card(card).title}, but also seems to hold it back. Say only one."
            raise Refusal(Fault.UNCLEAR, reason, line.number)


def _own_lines(texts: Sequence[str], player: str) -> list[tuple[int, str]]:
    """Without what is quoted, and without the lines that only say whose letter it is."""
    return [
        (number, line)
        for text in texts
        for number, line in lines_of(without_quotes(text))
        if not SENDER.match(line) and fold(line) != fold(player)
    ]


def lines_of(text: str) -> Iterator[tuple[int, str]]:
    """Those that may hold orders. A spreadsheet's row is put into words by its headings."""
    columns: tuple[str, list[str]] | None = None
    for number, line in enumerate(text.splitlines(), 1):
        bare = line.strip()
        if bare == "--":
            return
        if not fold(bare) or (_NOT_ORDERS.match(bare.lstrip('"')) and not _CELL_ERROR.match(bare)):
            continue
        if heading := _heading(line):
            columns = heading
        elif columns and _is_row(line, *columns):
            cells = [
                (word, cell.strip())
                for word, cell in zip(columns[1], _cells(line, columns[0]), strict=False)
                if fold(cell) and word != "#"
            ]
            yield from ((number, f"{word} {cell}") for word, cell in cells if word == "player:")
            yield number, ", ".join(f"{w} {cell}" for w, cell in _in_order(cells) if w != "player:")
        else:
            yield number, _DATE.sub("", _LIST_NUMBER.sub("", _STRUCK_OUT_OR_LINK.sub("", bare)))


def _is_row(line: str, separator: str, words: Sequence[str]) -> bool:
    """A row may be cut short. But a comma does not make one of "Thanks, Ana"."""
    cells = _cells(line, separator)
    has_a_number = any(cell.strip().isdigit() for cell in cells)
    return len(cells) > 1 and (separator != "," or has_a_number or len(cells) >= len(words))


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
