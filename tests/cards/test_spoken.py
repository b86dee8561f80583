"""Cards in words."""

import re
from itertools import product

import pytest

from voicecoach.cards import spoken
from voicecoach.cards.schemes import Board, built_in_schemes
from voicecoach.cards.spoken import Edge
from voicecoach.cards.team import Side, load_team

BRAZIL = load_team("brazil")


def test_a_team_card_is_a_heading_and_seven_shirts():
    heading, *shirts = spoken.team_card(BRAZIL, Side.JUNIOR)
    assert (heading, len(shirts)) == ("Brazil, junior side.", 7)
    assert shirts[1] == "Number 2: Coco Loco."


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        ("Coco Loco", "C, O, C, O. Next word: L, O, C, O."),
        ("D'Or-e\u0301", "D, apostrophe, O, R, hyphen, É."),
        ("Fuß", "F, U, ß."),
    ],
)
def test_spelling(name, letters):
    assert spoken.spelling(name) == letters


def test_a_player_card_gives_the_name_to_listen_for():
    assert spoken.player_card(3) == ["Player card 3: you move token 3."]
    assert spoken.player_card(3, BRAZIL)[-1] == "Your coach will call you Toninho Topinho."


def test_a_scheme_is_read_from_behind_the_other_team():
    assert spoken.scheme_card(built_in_schemes()[0], BRAZIL, Side.JUNIOR) == [
        "Scheme 1: The Pancake Flip.",
        "You stand behind the other team, so your team attacks towards you.",
        "Number 2, Coco Loco: square B3, 3rd row from the far edge, 2nd square from your right.",
        "Number 4, Limonada: square D5, 5th row from the far edge, 4th square from your left.",
        "Number 6, Papaya: square F7, 4th row from you, 2nd square from your left.",
        "Number 7, Jujuba: square D9, 2nd row from you, 4th square from your left.",
        "The order is Coco Loco, then Limonada, then Papaya, then Jujuba.",
        "The shooter is Jujuba.",
    ]


@pytest.mark.parametrize(("columns", "rows"), [("ABCDEFG", 10), ("ABCDEFGH", 25)])
def test_a_finger_that_follows_the_words_finds_every_square_from_every_edge(columns, rows):
    # As the listener has it: the nearest row first, each from their left.
    board = [[f"{column}{row + 1}" for column in columns] for row in range(rows)]
    for edge in (Edge.OWN_GOAL, Edge.RIGHT_WING, Edge.FAR_GOAL, Edge.LEFT_WING):
        for square in (f"{column}{row + 1}" for column, row in product(columns, range(rows))):
            words = spoken.by_touch(square, edge, Board(len(columns), rows))
            away, across = map(int, re.findall(r"\d+", words))
            row = board[-away if "far edge" in words else away - 1]
            assert row[-across if "your right" in words else across - 1] == square
        # The listener walks round the corner on their right.
        board = list(zip(*board, strict=True))[::-1]
