"""A phone belongs to a person, and goes wherever that person plays."""

import random

import pytest

from tests.support.served import seat_in, served
from voicecoach.storage.table import Remembered
from voicecoach.table.keyring import Keyring
from voicecoach.table.seats import Seat


def line_up(red, blue="Di, Ed"):
    teams = {
        "red": {"nation": "brazil", "people": red},
        "blue": {"nation": "italy", "people": blue},
    }
    return teams | {"seed": 1, "board": True}


@pytest.fixture
def table():
    with served() as table:
        table.host.start("match", line_up("Ana, Bo, Cy"))
        yield table


def sits(page, seat):
    return page.until(lambda state: state["seat"] == seat)["view"]


def test_phones_change_roles_with_an_exoneration_and_back_with_its_overrule(table):
    ana, cy = table.page("red"), table.page("red-2")
    table.host.act({"say": "kick off"})
    ana.stream()
    table.host.act({"say": "exonerate red for Cy"})
    assert "scheme" not in sits(ana, "red-2")
    assert sits(cy, "red")["scheme"]
    assert cy.state["label"] == "Red coach Cy"
    assert table.host.state["hearing"]["awaited"] == []
    table.host.act({"say": "overrule"})
    assert sits(ana, "red")["scheme"]
    assert "scheme" not in sits(cy, "red-2")


def test_a_new_coach_with_no_phone_gets_a_code_and_the_change_outlasts_a_restart(table):
    ana = table.page("red")
    table.host.act({"say": "exonerate red for Bo"})
    assert seat_in(table.host.state, "red")["code"]
    table.restart()
    assert table.join(f"{table.address}/#", ana.state["token"]).state["label"] == "Ana, for red"


def test_a_changed_line_up_moves_each_phone_and_benches_whoever_sits_out(table):
    ana, bo, cy = (table.page(seat) for seat in ("red", "red-1", "red-2"))
    table.host.start("match", line_up("Flo, CY", "Di, Aná"))
    sits(cy, "red-1")
    sits(ana, "blue-1")
    assert bo.until(lambda state: state["view"] is None)["label"] == "Bo"
    assert seat_in(table.host.state, "red")["code"]
    table.host.start("match", line_up("Bo, Ana"))
    assert sits(bo, "red")["scheme"]


def test_players_who_were_only_counted_keep_their_chairs(table):
    table.host.start("match", line_up(2, 2))
    red, blue = table.page("red-1"), table.page("blue-1")
    table.host.start("match", line_up(3, 1))
    for page, seat in (red, "red-1"), (blue, "blue-1"):
        assert page.until(lambda state: state["sitting"] == 3)["seat"] == seat


def test_over_any_evening_no_phone_is_lost_or_given_another_persons_seat():
    chance, people = random.Random(1), ["Ana", "Bo", "Cy", "Di", "Ed", None, None]
    for _ in range(60):
        ring, phones = Keyring(Remembered(host_token="h" * 43), lambda: None), {}
        for _ in range(8):
            playing = chance.sample(people, chance.randint(1, 5))
            seats = [Seat(f"chair-{n}", "Chair", person=each) for n, each in enumerate(playing)]
            ring.follow(seats)
            for seat in seats:
                if (code := ring.keys(seat).code) and chance.random() < 0.5:
                    ring.admit(code, "", "phone", seats)
                    ring.follow(seats)
                    phones[ring.token(seat.id)] = None
            person_in = {seat.id: seat.person for seat in seats}
            for token, owner in phones.items():
                assert ring.holder(token)
                there = person_in.get(ring.holder(token))
                if owner and (there or owner in playing):
                    assert there == owner
                phones[token] = owner or there
