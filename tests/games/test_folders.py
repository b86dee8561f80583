"""A game is its folder and one line. These tests add one, and take one away, in a copy."""

import json
import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, Running, run
from tests.support.served import attached

# Python looks in the working folder first, so from there this runs the copy.
COMMAND = [sys.executable, "-m", "voicecoach"]


@pytest.fixture
def games(tmp_path, monkeypatch, whisper):
    shutil.copytree(ROOT / "voicecoach", tmp_path / "voicecoach", symlinks=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "voicecoach" / "games"


def edit_the_list(games, old, new):
    text = (games / "registry.py").read_text()
    assert old in text
    (games / "registry.py").write_text(text.replace(old, new))


def output(*arguments, typed=""):
    result = run(*arguments, typed=typed, command=COMMAND)
    assert result.status == 0, result.err
    return result.out


def test_a_new_folder_is_played_in_the_terminal_and_at_the_table(games, visit):
    shutil.copytree(ROOT / "tests" / "support" / "toy", games / "toy")
    edit_the_list(games, '    "drills",\n', '    "toy",\n    "drills",\n')

    assert output("toy", "--typed", typed="Hi\nHo").splitlines() == ["Hi", "Ho", "2 said."]
    browsing = output("read", "--typed", "--no-speak", typed="toy\nrules toy")
    assert "The Joker.\nIt does nothing." in browsing
    assert "How to play Toy.\nSay anything" in browsing

    with Running("table", "--json", "--port", 0) as running, attached(running) as table:
        page = visit(table.url)
        expect(page.get_by_role("button", name="Counts what is said.")).to_be_visible()
        page.get_by_role("button", name="2 said").click()
        page.get_by_role("button", name="Say hello").click()
        expect(page.get_by_text("3 said")).to_have_css("font-style", "italic")
        assert visit.leave() == []

    assert output("toy", "--typed", "--resume").splitlines() == ["We are back.", "3 said."]


def test_without_ted_lasso_the_rest_works_and_nothing_speaks_of_it(games, visit):
    shutil.rmtree(games / "lasso")
    edit_the_list(games, '    "lasso",\n', "")

    tour = "help\n" + "next deck\nlist\n" * 5
    browsing = output("read", "--typed", "--no-speak", typed=tour)
    assert "Card 2 is Eurologica." in browsing
    for text in (browsing, output("--help"), output("read", "--help")):
        assert "lasso" not in text.lower()
    match = ("match", "--red", "brazil", "--blue", "italy", "--typed", "--json")
    last = output(*match, typed="kick off\nred: go left").splitlines()
    assert "foul" in [json.loads(line)["kind"] for line in last]

    with Running("table", "--json", "--port", 0) as running, attached(running) as table:
        page = visit(table.url)
        for label, then in (("Card reader", "Open the reader"), ("Open the reader", "Eurologica")):
            page.get_by_role("button", name=label).click()
            expect(page.get_by_role("button", name=then)).to_be_visible()
            assert "lasso" not in page.content().lower()
        assert visit.leave() == []
