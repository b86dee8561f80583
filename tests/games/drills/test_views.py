"""The drills at the real table server, without a browser."""

import pytest

from tests.games.drills.trainee import BRAZIL
from tests.support.served import say
from voicecoach import paths
from voicecoach.cards.collection import own_schemes_file
from voicecoach.cards.scheme_files import save_schemes
from voicecoach.cards.schemes import Move, Scheme
from voicecoach.errors import VoicecoachError
from voicecoach.games.drills.session.history import History, Profile, history_file


def test_a_drill_waits_for_its_coach_and_keeps_each_attempt_when_it_is_left(table):
    table.host.start("drills", {"profile": "Mia", "drill": "names", "side": "junior"})
    phone = table.page("trainee")
    assert not phone.view["has_begun"]
    drill = say(phone, "ready")["drill"]
    assert say(phone, drill["names"][str(drill["question"]["number"])])["outcome"]["is_good"]
    assert not say(phone, "go left")["outcome"]["is_good"]
    table.host.leave()
    with History(history_file()) as history:
        [mia] = history.profiles()
        assert (mia.name, mia.side, len(history.attempts(mia))) == ("Mia", "junior", 2)
    assert table.host.ask("drills", {"profile": "mia"})["facts"][0] == "1 right out of 2."


def right_name(page):
    drill = page.view["drill"]
    return drill["names"][str(drill["question"]["number"])]


def test_a_double_tap_on_the_right_name_is_no_miss_for_the_next(table):
    host = table.host
    host.start("drills", {"profile": "Mia", "drill": "names"})
    say(host, "ready")
    tap, aimed = {"say": right_name(host)}, host.moment
    host.act(tap, aimed)
    with pytest.raises(VoicecoachError, match="moved on"):
        host.act(tap, aimed)
    host.act({"say": "quit"}, aimed)
    assert host.view["record"]["facts"][0] == "1 right out of 1."


def test_a_verified_scheme_opens_the_next_level_before_the_drill_ends(table):
    moves = (Move(2, "B2"), Move(4, "D3"))
    save_schemes([Scheme(1, "Standing", moves)], own_schemes_file())
    choices = {"profile": "Mia", "drill": "scheme", "level": 2, "schemes": "box"}
    table.host.start("drills", choices)
    assert not say(table.host, "ready", "Abracacao, shoot")["record"]
    with History(history_file()) as history:
        assert history.profile("Mia").level == 3


def test_a_name_in_use_is_refused_for_someone_new_and_a_nation_keeps_its_spelling(table):
    paths.kept_card("South Korea").parent.mkdir()
    shirts = "".join(f'{n} = "{name}"\n' for n, name in enumerate(BRAZIL.senior, 1))
    paths.kept_card("South Korea").write_text(f'nation = "South Korea"\n[senior]\n{shirts}')
    with History(history_file()) as history:
        history.keep(Profile("Zoë", team="South Korea"))
    with pytest.raises(VoicecoachError, match="already a coach called Zoë"):
        table.host.ask("drills", {"new": [" ZOË "]})
    with pytest.raises(VoicecoachError, match="needs two people"):
        table.host.start("drills", {"profile": "Zoë", "against": "zoë"})
    offer = table.host.ask("drills")
    assert offer["nations"][offer["profiles"][0]["team"]] == "South Korea"
    assert offer["profiles"][0]["team"] in offer["teams"]


def test_only_a_damaged_history_is_set_aside_and_it_is_kept(table, home):
    history_file().write_text("Dear diary")
    assert "is damaged" in table.host.ask("drills")["problem"]
    for _ in range(2):
        table.host.ask("drills", {"start_afresh": True})
    assert [path.read_text() for path in home.glob("history-*")] == ["Dear diary"]
    assert table.host.ask("drills")["profiles"] == []
