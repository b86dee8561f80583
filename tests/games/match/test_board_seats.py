"""Who may move what on the on-screen board, as the real server decides it."""

import sqlite3
from contextlib import closing

import pytest

from tests.games.match.typed_board import CHOICES, squares
from tests.support import DATA
from tests.support.served import served
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.inputs import MatchInput, Moved
from voicecoach.storage.journal import Journal, journals


@pytest.fixture
def table():
    with served() as table:
        table.host.start("match", CHOICES)
        table.host.act({"say": "kick off"})
        yield table


def hand(page):
    [own] = page.view["board"]["hands"]
    return [shirt["number"] for shirt in own["shirts"]]


def movable(page):
    """Tries every token on the pitch."""
    moved = []
    for (team, number), square in squares(page.view).items():
        try:
            page.act({"steps": [[team, number, "A7" if square != "A7" else "A8"]]})
        except VoicecoachError:
            assert squares(page.view)[team, number] == square
        else:
            assert squares(page.view)[team, number] != square
            moved.append((team, number))
    return moved


def test_each_seat_moves_its_own_tokens_and_no_others(table):
    dealt = table.host.view["teams"]["red"]["hands"]
    for seat, player in ("red-1", "Bo"), ("red-2", "Cy"):
        page = table.page(seat)
        assert hand(page) == [1, *dealt[player]]
        assert movable(page) == [("red", number) for number in hand(page)]
    assert movable(table.page("blue-players")) == [("blue", number) for number in range(1, 8)]
    assert len(movable(table.page("board"))) == 14
    for seat in "red", "screen", "host":
        assert movable(table.page(seat)) == []


def test_one_token_that_is_not_yours_spoils_the_whole_message(table):
    page = table.page("red-1")
    before = squares(page.view)
    with pytest.raises(VoicecoachError, match="Blue 2 is not your token"):
        page.act({"steps": [["red", 1, "A1"], ["blue", 2, "A1"]]})
    assert squares(page.view) == before


def test_a_board_gives_no_commands_and_takes_no_nonsense(table):
    page = table.page("board")
    steps = [["red", 9, "A1"]], [["red", 2, "1A"]], [["red", 2]], [["red", 2, "A1"]] * 15, None
    for action in {"say": "overrule"}, {}, *({"steps": each} for each in steps):
        with pytest.raises(VoicecoachError, match="did not understand"):
            page.act(action)


def test_an_exonerated_coachs_phone_moves_the_tokens_that_they_are_dealt(table):
    page = table.page("red")
    table.host.act({"say": "exonerate red for Cy"})
    page.until(lambda state: state["label"] == "Ana, for red")
    assert hand(page) == [1, *page.view["teams"]["red"]["hands"]["Ana"]]
    assert movable(page) == [("red", number) for number in hand(page)]


def test_a_move_that_comes_to_nothing_is_not_journalled(table, home):
    page = table.page("board")
    page.act({"steps": [["red", 2, "G9"], ["blue", 2, "G9"]]})
    page.act({"steps": [["red", 2, "G9"], ["red", 3, "Z1"], ["red", 4, "A11"]]})
    table.host.act({"say": "pause"})
    page.act({"steps": [["red", 2, "A1"]]})
    assert squares(page.view)["red", 2] == "G9"
    table.stop()
    with Journal(journals(home / "matches")[0]) as journal:
        [moved] = [each for each in journal.inputs(MatchInput) if isinstance(each, Moved)]
    assert len(moved.steps) == 2


def test_a_match_on_a_real_board_has_no_tokens_to_move():
    with served() as table:
        table.host.start("match", CHOICES | {"board": False})
        assert "board" not in [seat["id"] for seat in table.host.state["seats"]]
        assert table.host.view["board"] is None
        with pytest.raises(VoicecoachError, match="tokens are on the table"):
            table.page("red-1").act({"steps": [["red", 2, "A1"]]})


def test_a_kept_journal_of_format_1_goes_on_from_its_checked_shot(home):
    (home / "matches").mkdir()
    with closing(sqlite3.connect(home / "matches" / "kept.sqlite")) as database:
        database.executescript((DATA / "board" / "journal-1.sql").read_text(encoding="utf-8"))
    with served() as table:
        table.host.resume("match", "kept.sqlite")
        table.host.act({"say": "roll 6"})
        view = table.host.view
    assert (view["teams"]["red"]["goals"], squares(view)["red", 4]) == (1, "D9")
    assert "Red, no pass: wrong square." in [entry["text"] for entry in view["feed"]]
