"""The print-and-play PDF, read back by another library than the one that wrote it."""

import pypdfium2
import pytest

from tests.cli.test_cards import DECK, TEAM, command
from voicecoach import TeamCard, load_team, nations
from voicecoach.cards.printing import fonts
from voicecoach.cards.printing.kit import make_kit
from voicecoach.cards.printing.parts import Part
from voicecoach.cards.schemes import built_in_schemes

NAMES = ("Crème Brûlée", "Żółć", "Пельмени", "Σουβλάκι", "(a) \\ **b**", "W" * 60, "Phở")
CARD = TeamCard("Świat", NAMES)
POINTS_A_MM = 72 / 25.4


def texts(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def test_everything_that_the_game_needs(tmp_path):
    command("print", tmp_path / "kit.pdf")
    text = "\n".join(texts(tmp_path / "kit.pdf"))
    for card in map(load_team, nations()):
        assert [text.count(name) >= 2 for name in card.senior + card.junior] == [True] * 14
    for scheme in built_in_schemes():
        moves = [f"{move.number} to {move.square}" for move in scheme.moves]
        assert "\r\n".join([scheme.title, *moves, f"{scheme.shooter} shoots"]) in text
    assert [text.count(f"Player card {number}") for number in range(1, 8)] == [0] + [2] * 6


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_large_print_is_18_points_or_more_and_inside_the_margins(paper):
    parts = set(Part) - {Part.BOARD}
    kit = make_kit([load_team("france")], built_in_schemes()[:2], parts, paper, large=True)
    for page in pypdfium2.PdfDocument(kit.pdf):
        text, margin = page.get_textpage(), 8 * POINTS_A_MM
        letters = [i for i in range(text.count_chars()) if text.get_text_range(i, 1).strip()]
        assert min(pypdfium2.raw.FPDFText_GetFontSize(text, i) for i in letters) >= 18
        for left, bottom, right, top in (each.get_bounds() for each in page.get_objects()):
            assert min(left, bottom, page.get_width() - right, page.get_height() - top) > margin


def test_other_scripts_and_awkward_names_are_printed_as_written():
    kit = make_kit([CARD], built_in_schemes(), [Part.TEAMS])
    (text,) = texts(kit.pdf)
    assert kit.respelled == {}
    assert [name for name in NAMES if name not in text.replace("\r\n", "")] == []


def test_with_no_font_a_name_is_printed_in_latin_letters(monkeypatch):
    monkeypatch.setattr(fonts, "_FOLDERS", ())
    kit = make_kit([CARD], built_in_schemes(), [Part.TEAMS])
    assert kit.respelled["Пельмени"] == "Pel'meni"
    assert "Pel'meni" in texts(kit.pdf)[0]
    assert "Crème Brûlée" in texts(kit.pdf)[0]


def test_the_owners_cards_and_board(tmp_path):
    only = "--only", "board", "--only", "teams"
    command("print", TEAM, "--schemes", DECK, *only, "-o", tmp_path / "own.pdf")
    *board, teams = texts(tmp_path / "own.pdf")
    assert {"I", "12"} <= set(" ".join(board).split())
    assert teams.count("Jalapeño Grande") == 2
