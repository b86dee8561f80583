"""The drills at the real table server, without a browser."""

import pytest

from tests.support.served import served
from voicecoach.games.drills.session.history import History, history_file


@pytest.fixture
def table():
    with served() as table:
        yield table


def say(page, *lines):
    for line in lines:
        page.act({"say": line})
    return page.view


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
