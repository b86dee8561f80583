"""Fetching a model from a real server on this machine, which fails as real ones do."""

import hashlib
import io
import re
import ssl
import sys
import time
import zipfile
from dataclasses import replace
from datetime import UTC, datetime
from email.utils import formatdate

import pytest

from tests.support import CLIPS, Running, run, until
from tests.support.hub import Hub
from voicecoach import VoicecoachError
from voicecoach.fetch import Download
from voicecoach.hearing.catalogue import find_offer
from voicecoach.hearing.store import ModelStore
from voicecoach.table.certificate import new_certificate

ENGLISH = "vosk-model-small-en-us-0.15"
LISTEN = ("listen", "--team", "brazil", CLIPS / "role.flac")


def zipped(*names):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "weights" * 100_000)
    return buffer.getvalue()


ARCHIVE = zipped(f"{ENGLISH}/am/final.mdl")
NEARLY_ALL = len(ARCHIVE) * 97 // 100


@pytest.fixture(autouse=True)
def _short_waits_and_a_model_to_fetch(hub, monkeypatch):
    monkeypatch.setattr("voicecoach.fetch._WAITS_SECONDS", (0.01, 0.01))
    hub.body = ARCHIVE


def get(hub, models, archive=ARCHIVE):
    """Returns the warnings."""
    download = Download(f"{hub.url}/m.zip", hashlib.sha256(archive).hexdigest(), len(archive))
    offer, progress, warnings = replace(find_offer("vosk"), downloads=(download,)), [], []
    model = ModelStore(models).get(offer, progress.append, warnings.append)
    assert (model.name, sum(progress)) == (ENGLISH, len(archive))
    return warnings


def contents(models):
    return [path.name for path in models.iterdir() if path.name != ".lock"]


def test_get_list_and_remove(hub, models):
    assert get(hub, models) == []
    assert contents(models) == [ENGLISH]
    assert (models / ENGLISH / "am" / "final.mdl").read_text() == "weights" * 100_000
    listed = {event["name"]: event["installed"] for event in run("models", "list", "--json").events}
    assert (listed[ENGLISH], listed["whisper-base"]) == (True, False)
    assert run("models", "remove", "vosk").status == 0
    assert contents(models) == []


@pytest.mark.parametrize("ignores_range", [False, True])
def test_any_number_of_cuts_is_survived_so_long_as_more_comes(hub, models, ignores_range):
    cuts = [10, 1000, 2000, 300_000, NEARLY_ALL]
    hub.faults = [{"cut_at": cut, "ignores_range": ignores_range} for cut in cuts]
    warnings = get(hub, models)
    assert hub.starts == [0, *cuts]
    assert ["the connection was cut" in warning for warning in warnings] == [True] * 5


def test_the_next_run_carries_on_from_a_cut_even_through_a_redirect(hub, models):
    hub.always = {"cut_at": NEARLY_ALL}
    with pytest.raises(VoicecoachError, match="carry on where it stopped"):
        get(hub, models)
    assert (hub.starts, ModelStore(models).installed()) == ([0, NEARLY_ALL, NEARLY_ALL], [])
    hub.faults, hub.always = [{"status": 302, "headers": {"Location": "/elsewhere"}}], {}
    get(hub, models)
    assert (hub.starts[3:], contents(models)) == ([NEARLY_ALL, NEARLY_ALL], [ENGLISH])


def test_a_stalled_connection_is_made_again(hub, models, monkeypatch):
    monkeypatch.setattr("voicecoach.fetch._TIMEOUT_SECONDS", 1)
    hub.faults = [{"cut_at": 5000, "stalls": True}]
    get(hub, models)
    assert hub.starts[:2] == [0, 5000]


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_obeyed(hub, models, as_date):
    due = int(time.time()) + 2
    header = formatdate(due, usegmt=True) if as_date else "1"
    hub.faults = [{"status": 429, "headers": {"Retry-After": header}}]
    [warning] = get(hub, models)
    assert "answered 429" in warning
    assert hub.times[1] >= (due if as_date else hub.times[0] + 1)


@pytest.mark.parametrize(
    ("fault", "requests", "message"),
    [
        ({"status": 404}, 1, "answered 404"),
        ({"status": 503, "headers": {"Retry-After": "soon"}}, 3, "answered 503"),
        ({"status": 429, "headers": {"Retry-After": "3600"}}, 1, "again in 60 minutes"),
    ],
)
def test_a_refusal_is_retried_only_if_that_may_help(hub, models, fault, requests, message):
    hub.always = fault
    with pytest.raises(VoicecoachError, match=message):
        get(hub, models)
    assert len(hub.starts) == requests


def test_a_wrong_file_is_deleted_so_that_the_next_try_starts_afresh(hub, models):
    hub.body = b"!" + ARCHIVE
    with pytest.raises(VoicecoachError, match="failed its checksum"):
        get(hub, models)
    hub.body = ARCHIVE
    get(hub, models)
    assert hub.starts == [0, 0]


def test_an_archive_cannot_write_outside_the_store(hub, models):
    hub.body = zipped("../../../escaped", f"{ENGLISH}/final.mdl")
    get(hub, models, hub.body)
    assert list(models.parent.rglob("escaped")) == []


def test_a_certificate_is_trusted_only_if_the_system_trusts_it(models, tmp_path, monkeypatch):
    certificate = tmp_path / "certificate.pem"
    certificate.write_bytes(new_certificate(["127.0.0.1"], datetime.now(UTC)))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    hub = Hub()
    hub.socket = context.wrap_socket(hub.socket, server_side=True)
    hub.url, hub.body = hub.url.replace("http", "https"), ARCHIVE
    with hub.serving():
        with pytest.raises(VoicecoachError, match="does not trust the server's certificate"):
            get(hub, models)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert get(hub, models) == []


def test_a_mirror_that_is_no_address_is_named(monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", "mirror")
    result = run(*LISTEN)
    assert (result.status, "Correct HF_ENDPOINT" in result.err) == (1, True)


def test_ctrl_c_in_mid_download_keeps_what_came_and_installs_nothing(hub, models):
    hub.faults, hub.always = [{"cut_at": 500}], {"cut_at": 500, "stalls": True}
    with Running(*LISTEN) as running:
        running.wait_for("Trying again in 1 s")
        until(lambda: len(hub.starts) == 2)
        assert running.interrupt() == 130
    assert ModelStore(models).installed() == []
    hub.always = {"status": 404}
    assert (run(*LISTEN).status, hub.starts) == (1, [0, 500, 500])


@pytest.mark.parametrize(("language", "best"), [("en", "whisper"), ("it", "whisper-base")])
def test_only_the_best_whisper_for_the_language_is_tried(hub, language, best):
    hub.always = {"status": 404}
    result = run(*LISTEN, "--language", language)
    assert re.findall(r"Fetching (\S+)", result.err) == [find_offer(best).folder]
    assert (result.status, len(hub.starts)) == (1, 1)


@pytest.mark.parametrize(("system", "cure"), [("win32", "Visual C++"), ("linux", "again")])
def test_a_library_that_will_not_load_is_named_before_anything_is_fetched(
    hub, models, tmp_path, monkeypatch, system, cure
):
    (tmp_path / "onnxruntime.py").write_text("import ctypes; ctypes.CDLL('MSVCP140.dll')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "onnxruntime", raising=False)
    offer = find_offer("whisper")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        with pytest.raises(VoicecoachError, match=f"onnxruntime would not load.*{re.escape(cure)}"):
            ModelStore(models).get(offer, lambda _: None)
    assert hub.starts == []


def test_any_other_library_that_will_not_load_gets_one_line(tmp_path):
    (tmp_path / "av.so").write_text("not a library")
    result = run("demo", cwd=tmp_path)
    [line] = result.err.splitlines()
    assert (result.status, "av.so would not load" in line) == (1, True)
