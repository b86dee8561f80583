"""`voicecoach table` itself, with no sound device and no model."""

import json
import socket
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from tests.support import Running, run, until
from tests.support.served import attached
from voicecoach.errors import VoicecoachError
from voicecoach.table.network import LOOPBACK, Network


@pytest.fixture
def browser(tmp_path, monkeypatch):
    """The file to which the user's browser writes the link that it was opened with."""
    program, opened = tmp_path / "browser", tmp_path / "opened"
    program.write_text(f'#!/bin/sh\nprintf %s "$1" > {opened}\n')
    program.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(program))
    return opened


def says(table, words):
    table.host.until(lambda state: words in state["notices"][0])


def test_a_first_run_serves_on_loopback_alone_and_has_the_same_link_after_a_kill(browser, hub):
    stalling = hub.always = {"cut_at": 0, "stalls": True}
    hub.body = b"a model"
    with Running("table", "--json", "--port", 0) as running, attached(running) as table:
        url = table.url
        assert json.loads(running.lines[0]) == {"kind": "serving", "url": url}
        with build_opener(ProxyHandler({})).open(url) as page:
            assert b"<!doctype html>" in page.read().lower()
        listening = [each for each in psutil.net_connections() if each.status == "LISTEN"]
        port = urlsplit(url).port
        assert {each.laddr.ip for each in listening if each.laddr.port == port} == {LOOPBACK}

        says(table, "Fetching the speech model")
        table.host.start("match")
        until(lambda: hub.starts)
        hub.always = {"status": 404}
        hub.hang_up.set()
        says(table, "the server answered 404")
        hub.always = stalling
        hub.hang_up.clear()

        second = run("table", "--json")
        assert (second.status, second.out) == (1, "")
        assert "already open" in second.err
    assert not browser.exists()

    with Running("table") as running:
        assert url in running.wait_for("The big screen")
        until(lambda: browser.exists() and browser.read_text() == url)
        running.wait_for("Fetching")
        assert running.interrupt() == 0


def test_a_port_in_use_is_an_error_only_if_it_was_asked_for(monkeypatch):
    with socket.create_server((LOOPBACK, 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(VoicecoachError, match=f"port {port}: another program is using it"):
            Network().listen(port, None)
        monkeypatch.setattr("voicecoach.table.network.USUAL_PORT", port)
        [listener] = Network().listen(None, last_time=port)
        with listener:
            assert listener.getsockname()[1] != port
