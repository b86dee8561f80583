"""What the real server refuses, and that it goes on serving afterwards. All on loopback."""

import http.client
import json
import random
import socket
import ssl
import struct
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest
from cryptography import x509

from tests.support import PATIENCE_SECONDS, until
from tests.support.served import served
from tests.support.toy.spec import SPEC as TOY
from voicecoach.table import certificate, limits
from voicecoach.table.messages import Message, read_message
from voicecoach.table.network import ranked
from voicecoach.table.page import Page

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
}


@pytest.fixture
def table():
    with served(games=[TOY], lan=True) as table:
        table.host.start("toy")
        yield table
        table.host.act({"text": "Still serving."})


def fetch(table, path, headers=None, body=None, address="127.0.0.1"):
    with closing(http.client.HTTPConnection(address, table.port, PATIENCE_SECONDS)) as web:
        web.request("GET" if body is None else "POST", path, body, headers or {})
        return web.getresponse()


def connect(table, address="127.0.0.1", **options):
    return socket.create_connection((address, table.port), PATIENCE_SECONDS, **options)


def certificate_shown(table):
    """By a client that checks it against the address, as strictly as it can."""
    trust = ssl.create_default_context(cafile=table.certificate)
    trust.verify_flags |= ssl.VERIFY_X509_STRICT
    with trust.wrap_socket(connect(table, "127.0.0.2"), server_hostname="127.0.0.2") as secure:
        return x509.load_der_x509_certificate(secure.getpeercert(binary_form=True))


def test_foreign_hosts_and_origins_are_refused_on_every_route(table):
    own, port = f"127.0.0.1:{table.port}", table.port
    foreign = [
        {"Host": host} for host in (f"evil.test:{port}", "127.0.0.1", f"{own}.evil.test", "")
    ]
    origins = ("http://evil.test", "null", f"https://{own}", "http://127.0.0.1:1", "")
    foreign += [{"Origin": origin} for origin in origins]
    routes = [("/", {}, None, 200), ("/socket", UPGRADE, None, 101), ("/relay/out", {}, b"", 200)]
    for path, headers, body, status in routes:
        assert {fetch(table, path, headers | each, body).status for each in foreign} == {403}
        for host in (own, f"localhost:{port}"):
            welcome = {"Host": host, "Origin": f"http://{host}"}
            assert fetch(table, path, headers | welcome, body).status == status


def test_only_the_pages_files_are_served_and_with_a_strict_policy(table):
    script = fetch(table, "/static/connection.js")
    assert script.getheader("Content-Type").startswith("text/javascript")
    assert script.getheader("Content-Security-Policy").startswith("default-src 'none'")
    assert script.getheader("Referrer-Policy") == "no-referrer"
    for path in ("/static/../site.py", "/static/%2e%2e/site.py", "/static/", "/table.json"):
        assert fetch(table, path).status == 404


def test_other_devices_are_sent_to_the_secure_address(table):
    for path, headers in (("/", {}), ("/socket", UPGRADE)):
        response = fetch(table, path, headers, address="127.0.0.2")
        assert (response.status, response.getheader("Location")) == (307, f"{table.address}/")


def test_the_certificate_suits_phones_and_outlives_a_restart(table):
    shown = certificate_shown(table)
    assert shown.not_valid_after_utc - shown.not_valid_before_utc <= timedelta(days=825)
    purposes = shown.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert list(purposes) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    assert not shown.extensions.get_extension_for_class(x509.BasicConstraints).value.ca
    assert table.certificate.stat().st_mode & 0o077 == 0
    table.page("ann")
    table.restart()
    assert certificate_shown(table) == shown
    assert table.page("ann").state["seat"] == "ann"


def test_a_certificate_is_made_again_only_if_it_will_not_do(tmp_path):
    path = tmp_path / "certificate.pem"

    def changes(address):
        before = path.read_bytes()
        certificate.secure_context(path, address)
        return path.read_bytes() != before

    good = certificate.new_certificate(["127.0.0.2"], datetime.now(UTC))
    old = certificate.new_certificate(["127.0.0.2"], datetime.now(UTC) - timedelta(days=799))
    for useless in (b"", good[:-100], old):
        path.write_bytes(useless)
        assert changes("127.0.0.2")
    assert [changes(f"127.0.0.{last}") for last in (2, 3, 2, 3)] == [False, True, False, False]


def test_phones_are_given_the_wi_fi_address():
    adapters = {"lo": ["127.0.0.1"], "docker0": ["172.17.0.1"], "eth0": ["169.254.3.3"]}
    adapters |= {"utun3": ["10.8.0.2"], "eth1": ["10.0.0.4"], "wlan0": ["192.168.1.5"]}
    assert ranked(adapters) == ["192.168.1.5", "10.0.0.4", "169.254.3.3", "10.8.0.2", "172.17.0.1"]


def test_a_malformed_or_long_message_cuts_only_its_own_line(table):
    def padded(size):
        return '{"do": "act", "action": {"text": "Hi"}}'.ljust(size)

    deep = '{"do": "act", "action": {"text": ' + "[" * 8000
    bad = ["", "null", '{"do": "fly"}', '{"do": "act"}', '{"do": "leave", "id": -1}', deep, b"odd"]
    for message in [*bad, padded(limits.MESSAGE_BYTES + 1)]:
        ann = table.page("ann")
        ann.send("microphone", on=True)
        line = ann.client.socket
        table.wait((line.send_str if isinstance(message, str) else line.send_bytes)(message))
        ann.until(lambda state: state["status"] == "lost")
    table.wait(table.page("ann").client.socket.send_str(padded(limits.MESSAGE_BYTES)))
    table.host.until(lambda state: state["view"]["said"] == ["Hi"])


def test_any_json_is_a_message_or_is_refused():
    chance, outcomes = random.Random(1), set()
    kinds = ["hello", "act", "microphone", "start", "new_code", "use_microphones", 7]
    values = [None, True, -1, 2**70, 1.5, float("nan"), "", "\ud800", "x" * 201, ["a"], {"a": {}}]
    for _ in range(2000):
        names = chance.sample(["id", "key", "action", "on", "game", "names"], 2)
        message = {"do": chance.choice(kinds)} | {name: chance.choice(values) for name in names}
        try:
            outcomes.add(isinstance(read_message(json.dumps(message)), Message))
        except ValueError as error:
            outcomes.add(str(error))
    assert outcomes == {True, "not a message"}


def test_a_flood_is_cut_off(table):
    ann = table.page("ann")

    async def flood():
        with suppress(ConnectionError):
            for _ in range(20 * limits.MESSAGES_A_SECOND * limits.BURST_SECONDS):
                await ann.client.socket.send_bytes(b"no microphone is on")

    table.wait(flood())
    ann.until(lambda state: state["status"] == "lost")


def test_the_allowance_is_a_burst_and_then_a_steady_rate():
    now = [0.0]
    allowance = limits.Allowance(lambda: now[0])
    now[0] = 1000
    assert all(allowance.spend() for _ in range(360))
    now[0] += 1
    assert [allowance.spend() for _ in range(121)] == [True] * 120 + [False]


def test_nothing_is_sent_or_done_without_a_seat(table):
    async def without_hello():
        async with aiohttp.ClientSession() as session:
            line = await session.ws_connect(f"http://127.0.0.1:{table.port}/socket")
            await line.send_json({"do": "leave"})
            return [json.loads(frame.data) async for frame in line]

    assert [list(message) for message in table.wait(without_hello()) if message] == [["unseated"]]


def test_pages_and_connections_are_limited_and_loiterers_make_room(table, monkeypatch):
    monkeypatch.setattr(limits, "PAGES", 1)
    assert fetch(table, "/socket", UPGRADE).status == 503
    assert fetch(table, "/relay/out", body=b"").status == 503
    with ExitStack() as stack:
        greedy = [
            stack.enter_context(connect(table, "127.0.0.2", source_address=("127.0.0.3", 0)))
            for _ in range(limits.CONNECTIONS_A_DEVICE + 1)
        ]
        assert greedy.pop().recv(1) == b""
        assert fetch(table, "/").status == 200
        with monkeypatch.context() as patch:
            patch.setattr(limits, "CONNECTIONS", len(greedy))
            assert stack.enter_context(connect(table)).recv(1) == b""
        greedy[0].sendall(b"GET / HTTP/1.1\r\n")
        monkeypatch.setattr(limits, "UNSEATED_SECONDS", 0)
        assert {each.recv(1) for each in greedy} == {b""}


def test_bytes_that_are_no_request_do_no_harm(table):
    for junk in (b"\x16\x03\x01 not a handshake", b"\x00\xff\r\n\r\n", b"GET /\r\n\r\n", b""):
        with connect(table) as connection, suppress(ConnectionResetError):
            connection.sendall(junk)
            connection.shutdown(socket.SHUT_WR)
            assert b" 200 " not in connection.recv(100)


def open_relay(table, stack):
    web = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", table.port)))
    web.timeout = PATIENCE_SECONDS
    web.request("POST", "/relay/out")
    stream = web.getresponse()

    def post(batch):
        return fetch(table, "/relay/in", {"Relay": stream.getheader("Relay")}, batch).status

    return stream, post


def framed(**message):
    text = json.dumps(message).encode()
    return struct.pack("<?H", True, len(text)) + text


def test_the_relay_carries_a_line_and_refuses_bad_batches(table):
    assert fetch(table, "/relay/in", {"Relay": "guess"}, b"").status == 404
    hello = framed(do="hello", key=table.link("board").split("#")[1])
    long = framed(do="act", action={"text": "x" * limits.MESSAGE_BYTES})
    for count, bad in enumerate((b"\x01", hello[:-1], b"\x01\x01\x00\xff", long), 1):
        with ExitStack() as stack:
            stream, post = open_relay(table, stack)
            assert post(hello + framed(do="act", action={"text": "Hi"})) == 204
            next(line for line in stream if json.loads(line).get("view", {}).get("count") == count)
            assert (post(bytes(limits.BATCH_BYTES + 1)), post(bad)) == (413, 400)
            stream.read()
            assert post(b"") == 404


def test_a_page_that_reads_nothing_holds_up_nobody_and_is_let_go(table, monkeypatch):
    monkeypatch.setattr(limits, "STALLED_SECONDS", 1000)
    with ExitStack() as stack:
        _, post = open_relay(table, stack)
        post(framed(do="hello", key=table.link("bob").split("#")[1]))
        table.host.until(lambda state: state["seats"][1]["connected"])
        # Far more than the system's buffers hold.
        for size in range(8):
            table.host.act({"padding": 2_000_000 + size})
        assert len(table.host.view["padding"]) == 2_000_007
        table.host.act({"padding": 0})
        monkeypatch.setattr(limits, "STALLED_SECONDS", 0.5)
        post(b"")
        until(lambda: not table.host.state["seats"][1]["connected"])


def test_a_page_keeps_only_the_latest_of_what_it_has_not_been_sent():
    page = Page("", lambda: None)
    for number in range(100):
        page.show({"view": b"%d" % number, "table": b"0"})
    assert page.collect() == ('{"view":99,"table":0}', 0, False)
    page.show({"view": b"99", "table": b"0"})
    assert page.collect() == ("{}", 0, False)
