"""Scheme cards' drawings, and advice on aim, on synthetic photos."""

import random
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter, ImageFont

from tests.cli.test_cards import command
from tests.support.photos import photographed
from tests.support.pitches import STYLES, drawn, random_scheme
from voicecoach.cards.collection import own_schemes
from voicecoach.cards.scheme_files import read_moves
from voicecoach.cards.vision.aim import fault_in_aim
from voicecoach.cards.vision.player import large_number_in
from voicecoach.cards.vision.scheme import scheme_in

PLAIN = STYLES["plain"]
SCHEME = random_scheme(PLAIN.board, random.Random(4))
CARD = drawn(SCHEME, PLAIN, height=600)


def test_a_drawing_is_kept_from_a_tilted_photo(tmp_path):
    style = STYLES["mown"]
    scheme, path = random_scheme(style.board, random.Random(1)), tmp_path / "card.jpg"
    photographed(drawn(scheme, style, 750), turn=115, blur=1, lean=0.15, size=1000).save(path)
    command("add", path, "--yes")
    assert [(kept.board, kept.moves) for kept in own_schemes()] == [(style.board, scheme.moves)]


def test_a_token_under_a_thumb_is_not_silently_left_out():
    shooter, card = SCHEME.moves[-1], CARD.copy()
    square = card.height / (PLAIN.board.rows + 2 * PLAIN.margin)
    x = (PLAIN.margin + shooter.column - 0.5) * square
    y = card.height - (PLAIN.margin + shooter.row - 0.5) * square
    ImageDraw.Draw(card).circle((x, y), square, "tan")
    draft = scheme_in(card)
    assert set(draft.moves) == set(SCHEME.moves[:-1])
    assert "Glare or a finger may be hiding a token." in draft.doubts


def test_a_pitch_that_runs_out_of_the_picture_is_said_to():
    assert scheme_in(CARD.crop((0, 0, CARD.width, 505))).is_cut_off


def test_tokens_along_the_goal_line_do_not_shorten_the_pitch():
    scheme = replace(SCHEME, moves=read_moves("3:D5 2:D9 5:D10 6:B10", PLAIN.board))
    draft = scheme_in(drawn(scheme, PLAIN, height=600))
    assert (draft.board, draft.moves) == (PLAIN.board, scheme.moves)


@pytest.mark.parametrize(("mark", "number"), [("7", 7), ("A", None)])
def test_a_large_number_is_read_any_way_up(mark, number):
    card = Image.new("RGB", (400, 400), "navy")
    ImageDraw.Draw(card).text((200, 200), mark, "white", ImageFont.truetype(PLAIN.font, 200), "mm")
    assert large_number_in(card.rotate(140, fillcolor="navy")) == number


def frame(left=170, top=40, scale=0.65):
    picture = Image.new("RGB", (640, 480), (120, 85, 55))
    picture.paste(CARD.resize([round(side * scale) for side in CARD.size]), (left, top))
    return picture


@pytest.mark.parametrize(
    ("picture", "fault"),
    [
        (frame(), None),
        (frame(left=700), "empty"),
        (ImageEnhance.Brightness(frame()).enhance(0.15), "dark"),
        (frame(scale=0.25), "small"),
        (frame().filter(ImageFilter.GaussianBlur(3)), "blurred"),
        (frame(left=-90), "left"),
        (frame(left=450), "right"),
        (frame(top=-90), "top"),
        (frame(top=200), "bottom"),
    ],
)
def test_advice_on_aim(picture, fault):
    assert fault_in_aim(picture) == fault
