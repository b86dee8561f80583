"""A tap means what was on the screen when it was aimed, as the real server decides it."""

import pytest

from tests.support.served import served
from voicecoach.errors import VoicecoachError

CHOICES = {"red": {"nation": "brazil"}, "blue": {"nation": "italy"}, "seed": 1, "dice": "box"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with served(tmp_path_factory.mktemp("home")) as table:
        yield table


@pytest.fixture
def table(server):
    server.host.start("match", CHOICES)
    server.host.act({"say": "kick off"})
    return server


def say(table, *lines):
    for line in lines:
        table.host.act({"say": line})


def assert_stale(table, page, line, aimed):
    before = table.host.view["feed"]
    with pytest.raises(VoicecoachError, match="moved on"):
        page.act({"say": line}, aimed)
    table.host.act({})
    assert table.host.view["feed"] == before


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ([], "foul against red"),
        ([], "penalty against blue"),
        ([], "exonerate red"),
        ([], "red shoots"),
        ([], "pause"),
        (["foul against red", "foul against blue"], "overrule"),
        (["pause"], "play on"),
        (["red shoots"], "correct"),
        (["red shoots", "correct"], "roll 6"),
    ],
)
def test_a_double_click_counts_once(table, before, line):
    say(table, *before)
    aimed = table.host.moment
    table.host.act({"say": line}, aimed)
    assert_stale(table, table.host, line, aimed)


@pytest.mark.parametrize(
    ("seat", "before", "meanwhile", "line"),
    [
        ("red", [], "blue shoots", "wrong"),
        ("red", [], "red: go left", "pass"),
        ("red", [], "red: go left", "shoot"),
        ("host", ["foul against red"], "blue: go left", "overrule"),
        ("host", [], "red: go left", "foul against red"),
        ("host", ["pause"], "red shoots", "play on"),
    ],
)
def test_a_tap_is_refused_once_what_it_was_aimed_at_has_gone(table, seat, before, meanwhile, line):
    say(table, *before)
    aimed = table.host.moment
    say(table, meanwhile)
    assert_stale(table, table.page(seat), line, aimed)


@pytest.mark.parametrize(
    ("seat", "before", "meanwhile", "line", "told"),
    [
        ("red", [], "blue: go left", "Abracacao", "Abracacao"),
        ("red", [], "red: Abracacao", "pass", "Abracacao"),
        ("red", ["blue shoots"], "foul against red", "wrong", "No shot"),
        ("host", [], "blue: go left", "foul against red", "Foul, red"),
        ("host", ["blue: go left"], "red: Abracacao", "overrule", "taken back"),
        ("host", [], "blue: go left", "pause", "Paused"),
    ],
)
def test_a_fair_tap_outlasts_what_has_nothing_to_do_with_it(
    table, seat, before, meanwhile, line, told
):
    say(table, *before)
    aimed = table.host.moment
    say(table, meanwhile)
    assert table.host.moment != aimed
    seen, page = table.host.view["feed"][-1]["number"], table.page(seat)
    page.act({"say": line}, aimed)
    assert told in " ".join(each["text"] for each in page.view["feed"] if each["number"] > seen)


def test_nothing_that_was_aimed_at_one_game_reaches_the_next(table):
    table.host.leave()
    in_the_lobby = table.host.moment
    table.host.send("start", game="match", choices=CHOICES, moment=in_the_lobby)
    sitting, in_the_first = table.host.state["sitting"], table.host.moment
    with pytest.raises(VoicecoachError, match="moved on"):
        table.host.send("start", game="match", choices=CHOICES, moment=in_the_lobby)
    assert table.host.state["sitting"] == sitting
    table.host.start("match", CHOICES)
    assert_stale(table, table.host, "kick off", in_the_first)
    with pytest.raises(VoicecoachError, match="moved on"):
        table.host.send("leave", moment=in_the_first)
