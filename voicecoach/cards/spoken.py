"""HysteriCoach's cards in words, for someone who cannot see them.

A card is a list of short sentences, so that a listener can stop after any one or hear it again.
"""

import unicodedata
from enum import StrEnum

from voicecoach.cards.schemes import BUILT_IN_BOARD, GOALIE, Board, Scheme
from voicecoach.cards.team import SHIRT_NUMBERS, Side, TeamCard

PLAYER_CARDS = tuple(number for number in SHIRT_NUMBERS if number != GOALIE)

_MARKS = {"-": "hyphen", "'": "apostrophe", "’": "apostrophe", ".": "dot"}
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


class Edge(StrEnum):
    """Where the listener is at the board. Left and right are as their team attacks."""

    FAR_GOAL = "far-goal"
    """A coach's place: behind the other team, facing their own players."""
    OWN_GOAL = "own-goal"
    LEFT_WING = "left-wing"
    RIGHT_WING = "right-wing"


_BEARINGS = {
    Edge.FAR_GOAL: "You stand behind the other team, so your team attacks towards you.",
    Edge.OWN_GOAL: "You are at your own goal, so your team attacks away from you.",
    Edge.LEFT_WING: "You are at the side of the pitch, and your team attacks to your left.",
    Edge.RIGHT_WING: "You are at the side of the pitch, and your team attacks to your right.",
}


def team_card(card: TeamCard, side: Side, spelled: bool = False) -> list[str]:
    """A heading, and then one sentence a shirt."""
    shirts = [shirt(card, side, number, spelled) for number in SHIRT_NUMBERS]
    return [f"{card.nation}, {side} side.", *shirts]


def shirt(card: TeamCard, side: Side, number: int, spelled: bool = False) -> str:
    name = card.name(side, number)
    return f"Number {number}: {name}." + (f" {spelling(name)}" if spelled else "")


def spelling(name: str) -> str:
    """Such as "C, O, C, O. Next word: L, O, C, O."."""
    words = (
        ", ".join(_MARKS.get(letter, _capital(letter)) for letter in _letters(word))
        for word in name.split()
    )
    return ". Next word: ".join(words) + "."


def player_card(number: int, card: TeamCard | None = None, side: Side = Side.SENIOR) -> list[str]:
    """With a Team card, it also gives the name to listen for."""
    name = [f"Your coach will call you {card.name(side, number)}."] if card else []
    return [f"Player card {number}: you move token {number}.", *name]


def scheme_card(
    scheme: Scheme,
    card: TeamCard | None = None,
    side: Side = Side.SENIOR,
    edge: Edge = Edge.FAR_GOAL,
) -> list[str]:
    """The title, the listener's bearings, each square, the order and the shooter.

    With a Team card, the players are named, which saves the coach looking them up.
    """

    def who(number: int) -> str:
        return card.name(side, number) if card else f"number {number}"

    def place(number: int, square: str) -> str:
        name = f", {who(number)}" if card else ""
        return f"Number {number}{name}: square {square}, {by_touch(square, edge, scheme.board)}."

    return [
        f"Scheme {scheme.number}: {scheme.title}.",
        _BEARINGS[edge],
        *(place(move.number, move.square) for move in scheme.moves),
        f"The order is {', then '.join(who(move.number) for move in scheme.moves)}.",
        f"The shooter is {who(scheme.shooter)}.",
    ]


def by_touch(square: str, edge: Edge, board: Board = BUILT_IN_BOARD) -> str:
    """Such as "3rd row from you, 2nd square from your left".

    A finger counts from whichever edge of the board is nearer to the square.
    """
    columns, rows = board.columns, board.rows
    column, row = ord(square[0]) - ord("A") + 1, int(square[1:])
    from_right, from_far_goal = columns + 1 - column, rows + 1 - row
    away, depth, across, width = {
        Edge.OWN_GOAL: (row, rows, column, columns),
        Edge.FAR_GOAL: (from_far_goal, rows, from_right, columns),
        Edge.LEFT_WING: (column, columns, from_far_goal, rows),
        Edge.RIGHT_WING: (from_right, columns, row, rows),
    }[edge]
    return (
        f"{_counted(away, depth, 'row', 'you', 'the far edge')}, "
        f"{_counted(across, width, 'square', 'your left', 'your right')}"
    )


def _counted(place: int, size: int, noun: str, start: str, end: str) -> str:
    backwards = size + 1 - place
    place, origin = (place, start) if place <= backwards else (backwards, end)
    ending = "th" if place in (11, 12, 13) else _ORDINAL_ENDINGS.get(place % 10, "th")
    return f"{place}{ending} {noun} from {origin}"


def _letters(word: str) -> list[str]:
    """Each with the accents and vowel signs that are written on it."""
    letters: list[str] = []
    for character in unicodedata.normalize("NFC", word):
        if letters and unicodedata.category(character).startswith("M"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _capital(letter: str) -> str:
    # The capital of ß is SS, which is another spelling.
    return letter.upper() if len(letter.upper()) == len(letter) else letter
