"""Ted Lasso, the drills and the reader at the real table server, without a browser."""

import pytest

from tests.support import run
from tests.support.served import served
from voicecoach.errors import VoicecoachError
from voicecoach.games.drills.session.history import History, history_file


@pytest.fixture
def table():
    with served() as table:
        yield table


def say(page, *lines):
    for line in lines:
        page.act({"say": line})
    return page.view


@pytest.mark.parametrize(
    ("game", "choices", "reason"),
    [
        ("lasso", {"players": "7"}, "The players: give 2 to 6"),
        ("lasso", {"deck": '"no such.toml"'}, "no such.toml"),
        ("lasso", {"wake_word": "a b"}, "The wake word"),
        ("eurologica", {"players": "Ana, ana"}, "two players are called"),
        ("drills", {"profile": " "}, "The coach: the name"),
        ("drills", {"profile": "Mia", "team": "atlantis"}, "atlantis"),
        ("drills", {"profile": "Mia", "team": "~nobody-here"}, "nobody-here"),
        ("reader", {"schemes": "box"}, "Scheme cards"),
    ],
)
def test_a_bad_choice_is_refused_with_its_reason_and_nothing_is_kept(table, game, choices, reason):
    with pytest.raises(VoicecoachError, match=reason):
        table.host.start(game, choices)
    assert (table.host.state["game"], table.host.state["saved"]) == (None, [])
    assert table.host.ask("drills")["profiles"] == []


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


def test_a_drill_waits_for_its_coach_and_keeps_each_attempt_when_it_is_left(table):
    table.host.start("drills", {"profile": "Mia", "drill": "names", "side": "junior"})
    phone = table.page("trainee")
    assert not phone.view["has_begun"]
    drill = say(phone, "ready")["drill"]
    assert say(phone, drill["names"][str(drill["question"]["number"])])["outcome"]["is_good"]
    assert not say(phone, "number four")["outcome"]["is_good"]
    table.host.leave()
    with History(history_file()) as history:
        [mia] = history.profiles()
        assert (mia.name, mia.side, len(history.attempts(mia))) == ("Mia", "junior", 2)
    assert table.host.ask("drills", {"profile": "mia"})["facts"][0] == "1 right out of 2."


def test_the_reader_keeps_a_scheme_off_the_television_once_headphones_are_chosen(table, home):
    (home / "settings.toml").write_text('format = 1\nheadphones = "Earbuds"\n')
    television = table.page("screen")
    table.host.start("reader")
    television.until(lambda state: state["view"]["deck"] == "team")
    title = say(table.host, "scheme 7")["cards"][6][1]
    assert title in table.host.view["sentences"][0]
    say(table.host, "rules")
    television.until(lambda state: state["view"]["deck"] == "rules")
    assert not any(title in frame for frame in television.received)
