"""Asking an owner for what is printed on their cards."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import count
from typing import TypeVar

import click

from voicecoach.cards.files.draft import Draft, Entry
from voicecoach.cards.scheme_files import MAX_SCHEMES, read_board, read_moves, written_moves
from voicecoach.cards.schemes import BUILT_IN_BOARD, Board, Scheme
from voicecoach.cards.team import (
    SHIRT_NUMBERS,
    Side,
    TeamCard,
    card_from,
    clean_name,
    name_and_pronunciation,
)
from voicecoach.cli.screen import note
from voicecoach.errors import VoicecoachError
from voicecoach.phonetics import fold

Answer = TypeVar("Answer")

_BACK = "back"


class InputEndedError(VoicecoachError):
    """A question was asked of a pipe or a file that had no more lines."""


def tell(text: str) -> None:
    """Beside the questions, and apart from the results."""
    click.echo(text, err=True)


def ask(question: str, read: Callable[[str], Answer], default: str | None = None) -> Answer:
    """Until `read` takes the answer."""
    while True:
        with _answered():
            answer = click.prompt(question, default=default, show_default=bool(default), err=True)
        try:
            return read(answer.strip())
        except (ValueError, VoicecoachError) as error:
            note(f"  Try again: {error}")


def confirm(question: str, default: bool = False) -> bool:
    with _answered():
        return click.confirm(question, default=default, err=True)


def offer(question: str) -> bool:
    """For a step that may be left out, so the end of the input is a no."""
    try:
        return confirm(question)
    except InputEndedError:
        return False


def ask_nation(default: str | None = None) -> str:
    return ask("Which nation is it?", _nation, default)


def ask_which_side() -> Side:
    return ask("Senior or junior side?", _side, Side.SENIOR)


def ask_side(card: TeamCard, side: Side) -> TeamCard:
    """`card`, with seven new names on `side`."""
    tell(
        f"Type or paste {card.nation}'s {side} names, one a line. "
        f'"{_BACK}" returns to the last; "Xuxu (say shoo-shoo)" says how one sounds.'
    )
    names: dict[int, str] = {}
    while len(names) < len(SHIRT_NUMBERS):
        if name := _ask_name(len(names) + 1, names):
            names[len(names) + 1] = name
        elif names:
            names.popitem()
    return _with_names(card, side, names)


def correct_side(card: TeamCard, side: Side, entries: Sequence[Entry]) -> TeamCard:
    """`card`, with the names from a photo on `side` once the owner has put them right."""
    names: dict[int, str] = {}
    for entry in entries:
        number = int(entry.number or 0)
        try:
            names[number] = _name(str(entry.name), number, names)
        except ValueError:
            continue
    doubtful = {int(entry.number or 0) for entry in entries if entry.is_doubtful}
    while True:
        tell(f"{card.nation}, {side} side, as I have it:")
        for number in SHIRT_NUMBERS:
            remark = "  (check this one)" if number in doubtful and number in names else ""
            tell(f"  {number} {names.get(number, '(I could not read this one)')}{remark}")
        wrong = [number for number in SHIRT_NUMBERS if number not in names] or ask(
            "Which numbers are wrong? (Enter if all are right)", _numbers, ""
        )
        if not wrong:
            return _with_names(card, side, names)
        for number in wrong:
            if name := _ask_name(number, names):
                names[number] = name
                doubtful.discard(number)


def ask_board() -> Board:
    size = f"{BUILT_IN_BOARD.columns} x {BUILT_IN_BOARD.rows}"
    return ask("How many squares has the board, across and from goal to goal?", read_board, size)


def ask_schemes(deck: tuple[Scheme, ...], board: Board) -> Iterator[tuple[Scheme, ...]]:
    """The deck after each card that is added, or taken back."""
    tell(
        f"Hold each card with its team's own goal nearest you. Columns run from A on the left to "
        f"{board.letters[-1]}, and rows from 1 at that goal to {board.rows}.\n"
        'Type the tokens along the yellow line, ending with the shooter, like "2:B3 4:C5".\n'
        f'"{_BACK}" takes back the last card, and an empty line finishes.'
    )

    def read(text: str) -> Scheme | str:
        if text.lower() in ("", _BACK):
            return text.lower()
        number, moves = len(deck) + 1, read_moves(text, board)
        if twin := next((scheme for scheme in deck if scheme.moves == moves), None):
            raise ValueError(f"that is card {twin.number} again")
        # A title is the card's key in the file, so it must be one of a kind.
        titles = (f"Scheme {each}" for each in count(number))
        title = next(each for each in titles if all(each != scheme.title for scheme in deck))
        return Scheme(number, title, moves, board)

    with suppress(InputEndedError):
        while len(deck) < MAX_SCHEMES and (answer := ask(f"Card {len(deck) + 1}", read, "")):
            if isinstance(answer, Scheme):
                deck += (answer,)
                yield deck
            elif deck:
                tell(f"Card {len(deck)} was {written_moves(deck[-1])}. It is taken back.")
                deck = deck[:-1]
                yield deck


@contextmanager
def _answered() -> Iterator[None]:
    """click takes the end of the input for Ctrl-C, which would stop without a word."""
    try:
        yield
    except click.Abort as abort:
        if not isinstance(abort.__context__, EOFError):
            raise
        tell("")
        raise InputEndedError(
            "The input ended before that was answered. Run this in a terminal, or see --help."
        ) from None


def _ask_name(number: int, names: Mapping[int, str]) -> str | None:
    """None to go back."""

    def read(text: str) -> str | None:
        # A pasted list brings its numbers with it.
        text = re.sub(rf"^{number}\s*[.):,;\t -]\s*", "", text)
        return None if text.lower() == _BACK else _name(text, number, names)

    return ask(f"  Number {number}", read)


def _name(written: str, number: int, names: Mapping[int, str]) -> str:
    try:
        name, _ = name_and_pronunciation(written)
    except ValueError as error:
        raise ValueError(f"that name {error}") from None
    for other, taken in names.items():
        if other != number and fold(name_and_pronunciation(taken)[0]) == fold(name):
            raise ValueError(f"that name is already on the card, as number {other}")
    return written


def _with_names(card: TeamCard, side: Side, names: Mapping[int, str]) -> TeamCard:
    draft = Draft([Entry(side, str(number), name) for number, name in names.items()])
    return card.updated(replace(card_from(draft, card.nation), language=card.language))


def _nation(text: str) -> str:
    try:
        return clean_name(text)
    except ValueError as error:
        raise ValueError(f"that nation {error}") from None


def _side(text: str) -> Side:
    for side in Side:
        if text and side.startswith(text.lower()):
            return side
    raise ValueError("answer senior or junior")


def _numbers(text: str) -> list[int]:
    if not re.fullmatch(r"[1-7, ]*", text):
        raise ValueError('give numbers from 1 to 7, like "2 5", or just press Enter')
    return [int(digit) for digit in text if digit.isdigit()]
