"""Asking an owner for what is printed on their cards."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import click

from voicecoach.cards.collection import next_scheme
from voicecoach.cards.files.draft import Draft, Entry, SchemeDraft
from voicecoach.cards.scheme_files import MAX_SCHEMES, read_board, read_moves, written_moves
from voicecoach.cards.schemes import BUILT_IN_BOARD, Board, Scheme
from voicecoach.cards.team import (
    MAX_NAME_LENGTH,
    SHIRT_NUMBERS,
    Side,
    TeamCard,
    card_from,
    labelled_name,
    name_and_pronunciation,
)
from voicecoach.cli.asking import Asker
from voicecoach.errors import VoicecoachError
from voicecoach.notes import printable
from voicecoach.phonetics import can_sound_out, fold

_BACK = "back"
# They would end "(say ...)" early when the card is read again.
_NO_BRACKETS = str.maketrans("", "", "()[]")


def explain(asker: Asker, *lines: str) -> None:
    """Beside the questions, and heard out before the next one cuts in."""
    for line in lines:
        click.echo(line, err=True)
        asker.terminal.narrate(line.strip())
    asker.terminal.devices.finish_speaking()


def ask_nation(asker: Asker, default: str | None = None) -> str:
    return asker.ask("Which nation is it?", partial(labelled_name, "that nation"), default)


def ask_which_side(asker: Asker) -> Side:
    return asker.ask("Senior or junior side?", _side, Side.SENIOR)


def ask_side(asker: Asker, card: TeamCard, side: Side) -> TeamCard:
    """`card`, with seven new names on `side`."""
    explain(
        asker,
        f"Type or paste {card.nation}'s {side} names, one a line. "
        f'"{_BACK}" returns to the last; "Xuxu (say shoo-shoo)" says how one sounds.',
    )
    names: dict[int, str] = {}
    while len(names) < len(SHIRT_NUMBERS):
        if name := _ask_name(asker, len(names) + 1, names):
            names[len(names) + 1] = name
        elif names:
            names.popitem()
    return _with_names(card, side, names)


def correct_side(asker: Asker, card: TeamCard, side: Side, entries: Sequence[Entry]) -> TeamCard:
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
        shown = {n: name + "  (check this one)" * (n in doubtful) for n, name in names.items()}
        explain(
            asker,
            f"{card.nation}, {side} side, as I have it:",
            *(f"  {n} {shown.get(n, '(I could not read this one)')}" for n in SHIRT_NUMBERS),
        )
        wrong = [number for number in SHIRT_NUMBERS if number not in names] or asker.ask(
            "Which numbers are wrong? (Enter if all are right)", _numbers, ""
        )
        if not wrong:
            return _with_names(card, side, names)
        for number in wrong:
            if name := _ask_name(asker, number, names):
                names[number] = name
                doubtful.discard(number)


def correct_scheme(asker: Asker, draft: SchemeDraft) -> SchemeDraft:
    """The drawing in a photo, once the owner has put it right."""
    drawing = Scheme(0, "", draft.moves, draft.board).drawing()[1:]
    explain(asker, "A Scheme card, as I have it:", *drawing, *draft.doubts)
    board = ask_board(asker, draft.board) if draft.doubts else draft.board
    question, as_read = "Its tokens, ending with the shooter", written_moves(draft.moves)
    return SchemeDraft(board, asker.ask(question, lambda text: read_moves(text, board), as_read))


def ask_if_title(asker: Asker, draft: Draft) -> Draft:
    """`draft` without its doubt about a title. With nobody there to answer, the doubt stays."""
    if not (first := draft.possible_title):
        return draft
    with suppress(VoicecoachError):
        shown = printable(str(first.name)[:MAX_NAME_LENGTH])
        if asker.confirm(f'"{shown}" may be a title. Is it player 1?', default=False):
            return replace(draft, possible_title=None)
        explain(asker, "Then there are only six names, which I have as numbers 1 to 6.")
        last = asker.ask("  Number 7", lambda text: _name(text, len(SHIRT_NUMBERS), {}))
        entries = [entry for entry in draft.entries if entry is not first]
        entries.append(Entry(first.side, None, last))
        return replace(draft, entries=entries, possible_title=None)
    return draft


def ask_sounds(asker: Asker, card: TeamCard) -> TeamCard:
    """`card`, with as many of its unsayable names' sounds as the owner gives."""

    def read(text: str) -> str:
        if text and not can_sound_out(text := labelled_name("that", text), card.language):
            raise ValueError("spell it in English letters, with any number as a word")
        return text

    explain(asker, 'I cannot tell how some names sound. Spell each in English, like "shoo-shoo".')
    said = dict(card.pronunciations)
    with suppress(VoicecoachError):
        for name in card.unsayable():
            if answer := asker.ask(f"  How is {name} said? (Enter to skip)", read, ""):
                said[name] = answer.translate(_NO_BRACKETS)
    return replace(card, pronunciations=tuple(said.items()))


def ask_board(asker: Asker, usual: Board = BUILT_IN_BOARD) -> Board:
    size = f"{usual.columns} x {usual.rows}"
    return asker.ask(
        "How many squares has the board, across and from goal to goal?", read_board, size
    )


def ask_schemes(
    asker: Asker, deck: tuple[Scheme, ...], board: Board
) -> Iterator[tuple[Scheme, ...]]:
    """The deck after each card that is added, or taken back."""
    explain(
        asker,
        f"Hold each card with its team's own goal nearest you. Columns run from A on the left to "
        f"{board.letters[-1]}, and rows from 1 at that goal to {board.rows}.",
        'Type the tokens along the yellow line, ending with the shooter, like "2:B3 4:C5".',
        f'"{_BACK}" takes back the last card, and an empty line finishes.',
    )

    def read(text: str) -> Scheme | str:
        if text.lower() in ("", _BACK):
            return text.lower()
        return next_scheme(deck, read_moves(text, board), board)

    # The end of the input finishes too.
    with suppress(VoicecoachError):
        while len(deck) < MAX_SCHEMES and (answer := asker.ask(f"Card {len(deck) + 1}", read, "")):
            if isinstance(answer, Scheme):
                deck += (answer,)
                yield deck
            elif deck:
                moves = written_moves(deck[-1].moves)
                explain(asker, f"Card {len(deck)} was {moves}. It is taken back.")
                deck = deck[:-1]
                yield deck


def _ask_name(asker: Asker, number: int, names: Mapping[int, str]) -> str | None:
    """None to go back."""

    def read(text: str) -> str | None:
        # A pasted list brings its numbers with it.
        text = re.sub(rf"^{number}\s*[.):,;\t -]\s*", "", text)
        return None if text.lower() == _BACK else _name(text, number, names)

    return asker.ask(f"  Number {number}", read)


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


def _side(text: str) -> Side:
    for side in Side:
        if text and side.startswith(text.lower()):
            return side
    raise ValueError("answer senior or junior")


def _numbers(text: str) -> list[int]:
    if not re.fullmatch(r"[1-7, ]*", text):
        raise ValueError('give numbers from 1 to 7, like "2 5", or just press Enter')
    return [int(digit) for digit in text if digit.isdigit()]
