"""A bug, a full disk or a page that sends too much, against the real server."""

import errno
import os
import time

import pytest

from tests.support.served import seat_in, served
from tests.support.toy.page.lobby import ToyPage
from tests.support.toy.rules import Counting, Say, Told
from tests.support.toy.session import Dictation
from tests.support.toy.spec import SPEC as TOY
from tests.support.toy.terminal.command import toy
from voicecoach.errors import VoicecoachError
from voicecoach.games.game import Deadline, TimeUp
from voicecoach.table import limits


@pytest.fixture
def table():
    with served(games=[TOY]) as table:
        table.host.start("toy")
        yield table


def break_on(monkeypatch, kind, method, is_bad):
    sound = getattr(kind, method)
    monkeypatch.setattr(kind, method, lambda *all: [][0] if is_bad(*all[1:]) else sound(*all))


def assert_reported(table):
    table.host.until(lambda state: any("went wrong" in each for each in state["notices"]))
    fault = table.faults.pop().exc_info[1]
    assert isinstance(fault.__cause__ or fault, IndexError | TypeError)


@pytest.mark.parametrize("is_spoken", [True, False])
def test_an_input_that_meets_a_bug_is_reported_and_the_game_goes_on(table, monkeypatch, is_spoken):
    break_on(monkeypatch, Counting, "step", lambda _, it: getattr(it, "text", "") == "Bad.")
    if is_spoken:
        table.hear(Say(0, "Bad."))
    else:
        with pytest.raises(VoicecoachError, match="went wrong"):
            table.host.act({"text": "Bad."})
    assert_reported(table)
    table.host.act({"text": "Good."})
    assert (table.host.view["count"], table.host.view["said"]) == (1, ["Good."])


@pytest.mark.parametrize(("kind", "method"), [(Counting, "step"), (Dictation, "typed")])
def test_the_terminal_reports_a_bug_and_reads_on(
    monkeypatch, caplog, capfd, tmp_path, kind, method
):
    break_on(monkeypatch, kind, method, lambda line, it: getattr(it, "text", line) == "Bad.")
    (tmp_path / "script").write_text("One.\nBad.\nTwo.\n")
    with (tmp_path / "script").open() as script:
        monkeypatch.setattr("sys.stdin", script)
        toy.main(["--typed", "--no-speak"], standalone_mode=False)
    assert "2 said." in capfd.readouterr().out
    fault = caplog.records[-1].exc_info[1]
    assert isinstance(fault.__cause__ or fault, IndexError)


def test_an_event_that_cannot_be_shown_does_not_close_the_game(table, monkeypatch):
    break_on(monkeypatch, ToyPage, "show", lambda event, _: event == Told("Bad."))
    table.hear(Say(0, "Bad."))
    assert_reported(table)
    table.host.act({"text": "Good."})
    assert table.host.view["count"] == 2


def test_a_view_that_cannot_be_made_is_reported_once_and_comes_back(table):
    table.host.act({"padding": "makes the view fail"})
    assert (table.host.state["game"], table.host.view) == ("toy", None)
    table.host.act({"text": "One."})
    table.host.act({"padding": 0})
    assert table.host.view["count"] == 1
    assert_reported(table)


def test_a_game_that_cannot_pass_its_deadline_is_left_and_saved(table, monkeypatch):
    table.host.act({"text": "One."})
    break_on(monkeypatch, Counting, "step", lambda _, it: isinstance(it, TimeUp))
    monkeypatch.setattr(Counting, "deadline", lambda self, state: Deadline(0))
    assert len(table.host.until(lambda state: state["game"] is None)["saved"]) == 1
    assert_reported(table)


def test_on_a_full_disk_phones_still_come_and_go(table, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    ann = table.page("ann")
    monkeypatch.setattr("voicecoach.storage.table.write_private", full)
    ann.close()
    table.host.until(lambda state: not seat_in(state, "ann")["connected"])
    # The notice can come in a later state than the empty seat.
    table.host.until(lambda state: "No space left" in " ".join(state["notices"]))
    table.page("bob").act({"text": "Still here."})
    table.host.leave()


def test_a_page_with_a_backlog_keeps_nobody_waiting_and_takes_it_along(table, monkeypatch):
    ann, count = table.page("ann"), limits.UNANSWERED - 60
    step = Counting.step
    monkeypatch.setattr(Counting, "step", lambda *all: time.sleep(0.03) or step(*all))

    async def flood():
        for _ in range(count):
            await ann.client.socket.send_json({"do": "act", "action": {"text": "Long."}})

    table.wait(flood())
    ann.until(lambda state: state["view"]["count"] > 2)
    table.host.act({"text": "Me."})
    assert table.host.view["said"].index("Me.") < count / 2
    ann.close()
    table.host.until(lambda state: not seat_in(state, "ann")["connected"])
    assert table.host.view["count"] < count / 2
