"""Ted Lasso at the real table server, without a browser."""

import pytest

from tests.support import run
from tests.support.served import served
from voicecoach.errors import VoicecoachError


@pytest.fixture
def table():
    with served() as table:
        yield table


def say(page, *lines):
    for line in lines:
        page.act({"say": line})
    return page.view


def test_a_lasso_game_passes_between_the_terminal_and_the_table_and_outlasts_a_restart(table):
    first_round = "start\ndone\nscore 7\nnext round\n"
    run("lasso", "--players", 3, "--cards", "box", "--typed", "--json", typed=first_round)
    table.restart()
    [saved] = table.host.state["saved"]
    assert saved["label"] == "Round 2 of 4, Morale 7"
    table.host.resume("lasso", saved["journal"])
    assert say(table.host, "start")["verbs"][:2] == ["pause", "done"]

    table.restart()
    assert table.host.view["game"]["phase"] == "paused"
    say(table.page("remote"), "resume", "done", "score 38", "next round")
    table.host.leave()
    assert table.host.state["saved"] == []
    assert run("lasso", "--replay", "--json").events[-1]["won"]


def test_the_built_in_lasso_game_is_played_to_its_end_by_tapping(table):
    host = table.host
    host.start("lasso", {"players": "2", "seed": 1})
    while (game := host.view["game"])["phase"] != "game_over":
        if game["phase"] != "playing":
            say(host, host.view["verbs"][0])
            continue
        [hand] = [hand["cards"] for hand in game["hands"] if hand["to_play"]]
        cards = [{"colour": card} for card in hand if card in (hand[0], "pink")]
        host.act({"cards": cards})
        after = host.view["game"]
        assert after["self_care"] == game["self_care"] + len(cards), host.view["captions"]
    assert game["round"] == 4


def test_a_tapped_play_is_judged_by_the_rules(table):
    host = table.host
    host.start("lasso", {"players": "2", "seed": 1, "events": False})
    game = say(host, "start")["game"]
    hand, far = game["hands"][0]["cards"], game["places"][4]["location"]
    cards = [{"colour": card, "place": far} for card in hand if card == hand[0]]
    host.act({"cards": cards})
    assert "listens only to Beard" in host.view["captions"][0]["text"]
    with pytest.raises(VoicecoachError, match="not of this game"):
        host.act({"cards": [cards[0] | {"coach": "Nobody"}]})
    host.act({"cards": [cards[0] | {"coach": "Beard"}, *cards[1:]]})
    place = host.view["game"]["places"][4]
    assert (place["coaches"], len(place["cards"])) == (["Beard"], len(cards) - 1)
