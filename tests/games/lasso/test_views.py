"""Ted Lasso at the real table server, without a browser."""

import pytest

from tests.support import run
from tests.support.served import say
from voicecoach.errors import VoicecoachError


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


def refused_as_stale(page, action, moment):
    before = page.view["game"]
    with pytest.raises(VoicecoachError, match="moved on"):
        page.act(action, moment)
    assert page.view["game"] == before


def test_a_tap_that_was_aimed_before_the_whistle_or_a_report_does_nothing(table):
    host = table.host
    host.start("lasso", {"cards": "box", "seconds": 1})
    say(host, "start", "pause")
    in_play = host.moment
    say(host, "resume")
    host.until(lambda state: state["view"]["game"]["phase"] == "round_over")
    for words in ("red one", "next round", "overrule"):
        refused_as_stale(host, {"say": words}, in_play)
    host.act({"say": "repeat"}, in_play)

    for words in ("red one", "score 4", "overrule", "roll 5"):
        aimed = host.moment
        say(host, words)
        refused_as_stale(host, {"say": words}, aimed)
    # Somebody else's different report is no reason to refuse this one.
    table.page("remote").act({"say": "bonus 2"}, aimed)
    assert say(host, "next round")["game"]["morale"] == 8
    refused_as_stale(host, {"say": "start"}, aimed)


def test_a_double_tap_on_a_correction_adds_no_report(table):
    table.host.start("lasso", {"cards": "box"})
    say(table.host, "start", "done", "score 4")
    aimed = table.host.moment
    table.host.act({"say": "change score 4 to bonus 4", "report": 0}, aimed)
    refused_as_stale(table.host, {"say": "score 4"}, aimed)


def test_a_phone_from_another_game_is_a_remote_control_and_keeps_its_seat(table):
    season = {"players": "Ana"}
    table.host.start("eurologica", season)
    phone, camera = table.page("player-Ana"), table.page("camera")
    table.host.start("lasso", {"cards": "box"})
    phone.until(lambda state: state["game"] == "lasso")
    assert say(phone, "start")["game"]["phase"] == "playing"
    camera.until(lambda state: state["game"] == "lasso")
    with pytest.raises(VoicecoachError, match="no part"):
        say(camera, "pause")
    table.host.start("eurologica", season)
    phone.until(lambda state: state["view"].get("sheet"))


def test_two_phones_that_send_one_play_spend_only_one_players_cards(table):
    table.host.start("lasso", {"players": "2", "seed": 1, "events": False})
    first, second = (hand["cards"] for hand in say(table.host, "start")["game"]["hands"])
    colour = next(card for card in first if card in second)
    play = {"say": f"{colour} to self care"}
    aimed = table.host.moment
    table.host.act(play, aimed)
    refused_as_stale(table.page("remote"), play, aimed)
    refused_as_stale(table.host, {"cards": [{"colour": colour}] * second.count(colour)}, aimed)


def test_a_correction_from_the_page_is_of_the_report_that_was_pressed(table):
    table.host.start("lasso", {"cards": "box"})
    say(table.host, "start", "done", "roll 3", "red one", "roll 3")
    table.host.act({"say": "cancel roll 3", "report": 0})
    game = table.host.view["game"]
    assert (game["reports"], game["rolls_owed"]) == (["red one", "roll 3"], 0)
