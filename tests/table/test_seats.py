"""Seats, secrets and memory, against the real server."""

import json
import shutil
import stat

import pytest

from tests.support import DATA
from tests.support.served import seat_in, served
from tests.support.toy.spec import SPEC as TOY
from voicecoach.errors import VoicecoachError
from voicecoach.storage.table import Remembered
from voicecoach.table import keyring, limits
from voicecoach.table.seating import SEAT_TAKEN
from voicecoach.table.seats import Seat


@pytest.fixture
def table():
    with served(games=[TOY]) as table:
        table.host.start("toy")
        yield table


def test_a_code_works_once_and_the_token_is_never_on_the_big_screen(table):
    television, link = table.page("screen"), table.link("ann")
    assert seat_in(television.state, "ann")["link"] == link
    ann = table.join(link)
    assert ann.state["seat"] == "ann"
    for screen in (table.host, television):
        seat = seat_in(screen.until(lambda state: seat_in(state, "ann")["connected"]), "ann")
        assert (seat["taken"], seat["code"], seat["link"], seat["qr"]) == (True, None, None, None)
        assert ann.state["token"] not in "".join(screen.received)
    assert table.join(link).state == {"status": "unseated", "problem": keyring.WRONG_CODE}
    assert table.join(link, ann.state["token"]).state["seat"] == "ann"


def test_a_phone_is_sent_no_other_seats_code_token_or_secret(table):
    ann, bob, television = table.page("ann"), table.page("bob"), table.page("screen")
    table.host.act({"text": "Your word is walrus.", "to": "ann"})
    table.host.act({"text": "Begin."})
    for page in (ann, bob, television, table.host):
        page.until(lambda state: state["view"]["count"] == 2)
        assert ("walrus" in "".join(page.received)) == (page is ann)
    assert ann.view["said"] == ["Your word is walrus.", "Begin."]
    keys = [seat_in(table.host.state, "board")["code"], ann.state["token"], table.url.split("#")[1]]
    assert not [key for key in keys if key in "".join(bob.received)]


def test_a_shared_seat_takes_many_devices_and_a_code_may_be_typed_carelessly(table):
    code = seat_in(table.host.state, "board")["code"]
    for typed in (code, code.lower().replace("-", " "), f" {code.replace('-', '')}."):
        assert table.join(f"{table.address}/#{typed}").state["seat"] == "board"


def test_a_new_code_throws_the_device_out(table):
    ann = table.page("ann")
    table.host.send("new_code", seat="ann")
    assert ann.until(lambda state: state["status"] == "unseated")["problem"] == keyring.OLD_TOKEN
    assert table.join(f"{table.address}/#", ann.state["token"]).state["status"] == "unseated"
    assert table.join(table.link("ann")).state["token"] != ann.state["token"]
    with pytest.raises(VoicecoachError, match="no such seat"):
        table.host.send("new_code", seat="host")


def test_only_the_host_has_the_controls_and_a_television_has_none(table):
    ann, television = table.page("ann"), table.page("screen")
    orders = [("leave", {}), ("start", {"game": "toy"}), ("ask", {"game": "toy"})]
    orders += [("new_code", {"seat": "bob"}), ("resume", {"game": "toy", "journal": "x"})]
    for do, fields in orders:
        with pytest.raises(VoicecoachError, match="Only the host"):
            ann.send(do, **fields)
    for do, fields in [*orders, ("act", {"action": {"text": "Hi"}}), ("microphone", {"on": True})]:
        with pytest.raises(VoicecoachError, match="only watches"):
            television.send(do, **fields)
    assert (table.host.state["sitting"], table.host.view["count"]) == (1, 0)


def test_guessing_is_barred_for_a_minute_but_a_token_still_works():
    now, seats = [0.0], [Seat("ann", "Ann"), Seat("bob", "Bob")]
    ring = keyring.Keyring(Remembered(host_token="h" * 43), lambda: None, lambda: now[0])
    ann, bob = (ring.keys(seat).code for seat in seats)
    for _ in range(limits.WRONG_CODES_A_MINUTE):
        with pytest.raises(VoicecoachError, match="wrong"):
            ring.admit("AAAA-AAAA-AAAÄ", "", "guesser", seats)
    with pytest.raises(VoicecoachError, match="Wait a minute"):
        ring.admit(ann, "", "guesser", seats)
    assert ring.admit("h" * 43, "", "guesser", seats) == "host"
    assert ring.admit(bob, "", "another", seats) == "bob"
    now[0] = 61
    assert ring.admit(ann, "", "guesser", seats) == "ann"


def test_a_restart_keeps_the_address_the_seats_and_the_game(table, home):
    table.page("ann").act({"text": "Mine.", "to": "ann"})
    url, unused = table.url, table.link("bob")
    table.port = None
    table.restart()
    assert (table.url, table.link("bob")) == (url, unused)
    ann = table.page("ann")
    assert (ann.state["sitting"], ann.view["count"]) == (1, 1)
    assert ann.view["said"] == ["Mine.", "We are back."]
    kept = [home / "table", *(home / "table").iterdir()]
    assert not [path for path in kept if stat.S_IMODE(path.stat().st_mode) & 0o077]


def test_leaving_saves_the_game_and_phones_keep_their_seats(table):
    ann = table.page("ann")
    ann.act({"text": "One."})
    table.host.leave()
    assert ann.until(lambda state: state["game"] is None)["view"] is None
    with pytest.raises(VoicecoachError, match="no part"):
        ann.act({"text": "Two."})
    [saved] = table.host.state["saved"]
    assert saved["label"] == "1 said"
    with pytest.raises(VoicecoachError, match="no longer there"):
        table.host.resume("toy", f"../toys/{saved['journal']}")
    table.host.resume("toy", saved["journal"])
    assert ann.until(lambda state: state["view"])["view"]["count"] == 1


def test_a_new_game_frees_last_weeks_seats_but_a_resumed_one_keeps_them(table, home):
    ann, bob = table.page("ann"), table.page("bob")
    table.stop()
    kept = json.loads((home / "table/table.json").read_text())
    kept["seats"]["ann"]["seen"] -= 7 * 86_400
    (home / "table/table.json").write_text(json.dumps(kept))
    table.start()
    assert seat_in(table.host.state, "ann")["taken"]
    table.host.start("toy")
    back = [table.join(f"{table.address}/#", page.state["token"]) for page in (ann, bob)]
    assert [page.state["status"] for page in back] == ["unseated", "open"]
    assert table.page("ann").state["seat"] == "ann"


def test_a_refusal_leaves_the_game_in_play(table):
    for attempt, why in [
        (lambda: table.host.start("toy", {"colour": "red"}), "nothing to choose"),
        (lambda: table.host.start("chess"), "no such game"),
        (lambda: table.host.act({"text": ""}), "Say something"),
        (lambda: table.host.act({"text": 5}), "did not understand"),
    ]:
        with pytest.raises(VoicecoachError, match=why):
            attempt()
    table.host.act({"text": "Still here."})
    assert (table.host.state["sitting"], table.host.view["count"]) == (1, 1)


def test_the_host_may_stand_in_for_a_seat_until_a_phone_takes_it(table):
    link = table.link("ann")
    table.host.act({"text": "Your word is walrus.", "to": "ann"})
    for _ in range(2):
        window = table.join(table.url, seat="ann")
        assert (window.state["seat"], window.view["said"]) == ("ann", ["Your word is walrus."])
        assert window.state["token"] == table.host.state["token"]
    assert table.join(table.link("board"), seat="ann").state["seat"] == "board"
    assert table.join(link).state["seat"] == "ann"
    assert window.until(lambda state: state["status"] == "unseated")["problem"] == SEAT_TAKEN
    for seat in "ann", "host", "nobody":
        assert table.join(table.url, seat=seat).state["status"] == "unseated"


def test_a_journal_damaged_between_runs_is_explained_in_the_lobby(table, home):
    table.stop()
    [journal] = (home / "toys").iterdir()
    journal.write_bytes(b"not a journal" * 100)
    table.start()
    assert (table.host.state["game"], table.host.state["saved"]) == (None, [])
    assert any("is damaged" in notice for notice in table.host.state["notices"])


def test_the_kept_sample_of_format_1_opens(home):
    (home / "table").mkdir()
    sample = json.loads(shutil.copy(DATA / "table-1.json", home / "table/table.json").read_text())
    with served(games=[TOY]) as table:
        assert table.url.endswith(sample["host_token"])
        ann = table.join(f"{table.address}/#", sample["seats"]["ann"]["token"])
        assert (ann.state["seat"], ann.state["game"], ann.state["sitting"]) == ("ann", "toy", 7)
        assert table.link("bob").endswith(sample["seats"]["bob"]["code"])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (b'{"format": 2}', "Upgrade"),
        (b'{"format": 1, "host_token": ""}', "damaged"),
        (b"", "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_and_left_alone(home, text, why):
    (home / "table").mkdir()
    (home / "table/table.json").write_bytes(text)
    with pytest.raises(VoicecoachError, match=why), served():
        pass
    assert (home / "table/table.json").read_bytes() == text
