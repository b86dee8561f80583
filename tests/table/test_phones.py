"""A coach's phone in a real match: in Chromium, and beside the laptop."""

import json
import wave

import numpy as np
import pytest

from tests.support import Running, until
from tests.support.browser import PHONE
from tests.support.served import attached, seat_in, served
from voicecoach.audio.sound import RATE, decibels, pcm16
from voicecoach.audio.track import Track
from voicecoach.errors import VoicecoachError
from voicecoach.storage.table import TableFolder

TEAMS = {"red": {"nation": "brazil"}, "blue": {"nation": "italy"}}
# As an iPhone may be, with a wake lock that can be watched.
NO_SOCKETS = """
window.WebSocket = class { constructor() { setTimeout(() => this.onclose()); } close() {} };
navigator.wakeLock.request = async () => (window.lock = { released: false, release() {} });
"""


def phase_becomes(table, *phases):
    return table.host.until(lambda state: state["view"]["phase"] in phases)


@pytest.mark.live
def test_a_phone_without_websockets_streams_and_comes_back_by_itself(
    launch, visit, tmp_path, monkeypatch
):
    # The higher tone cannot be carried at 16 kHz, and must not fold down to 5 kHz.
    tones = sum(np.sin(2 * np.pi * hz * np.arange(48_000) / 48_000) for hz in (1000, 11_000)) / 4
    microphone = tmp_path / "tones.wav"
    with wave.open(str(microphone), "wb") as file:
        file.setparams((1, 2, 48_000, 0, "NONE", ""))
        file.writeframes(pcm16(tones))
    browser = launch(
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={microphone}",
    )
    packets, add = [], Track.add
    monkeypatch.setattr(Track, "add", lambda *given: (packets.append(given[2]), add(*given)))
    visit.allow("Failed to load resource")
    with served(lan=True) as table:
        table.host.start("match", TEAMS)
        phone = visit(f"{table.address}/static/favicon.svg", PHONE, browser)
        phone.add_init_script(NO_SOCKETS)
        certificate = phone.goto(table.link("red")).security_details()
        phone.get_by_role("button", name="Use this microphone").click()
        table.host.until(lambda state: state["hearing"]["channels"] == ["Red coach's phone"])
        assert phone.url == f"{table.address}/"
        assert phone.evaluate("window.lock.released") is False

        until(lambda: len(packets) > 20)
        spectra = np.abs(np.fft.rfft(np.array(packets[10:]) * np.hanning(640)))
        spectrum = np.median(spectra, axis=0)
        assert np.median([decibels(packet) for packet in packets]) == pytest.approx(-15, abs=1)
        assert spectrum.argmax() * RATE / 640 == 1000
        assert spectrum[5000 * 640 // RATE] < spectrum.max() / 300

        table.host.act({"say": "kick off"})
        phone.goto(f"{table.address}/static/favicon.svg")
        assert phase_becomes(table, "paused")["hearing"]["awaited"] == ["red"]
        phone.goto(table.address)
        phase_becomes(table, "countdown", "play")

        table.restart()
        table.host.until(lambda state: seat_in(state, "red")["streaming"])
        assert certificate["validFrom"]
        assert phone.reload().security_details() == certificate
        phone.get_by_text("Team card: Brazil").wait_for()


@pytest.mark.live
def test_a_silent_line_pauses_the_match_and_a_new_code_stops_the_wait():
    with served() as table:
        table.host.start("match", TEAMS)
        red, blue = table.page("red"), table.page("blue")
        red.stream()
        blue.stream()
        table.host.until(lambda state: len(state["hearing"]["channels"]) == 2)
        table.host.act({"say": "kick off"})
        blue.stall()
        table.host.until(lambda state: state["hearing"]["awaited"] == ["blue"])
        phase_becomes(table, "paused")
        table.host.send("new_code", seat="blue")
        assert phase_becomes(table, "countdown", "play")["hearing"]["awaited"] == []


def test_the_laptops_microphone_is_chosen_in_the_lobby_and_stands_in_for_a_phone(
    whisper, pulse, home
):
    with Running("table", "--json", "--port", 0) as running, attached(running) as table:
        with pytest.raises(VoicecoachError, match="not plugged in"):
            table.host.send("use_microphones", names=["a tin can"])
        table.host.send("use_microphones", names=["mic_a"])
        assert table.host.state["microphones"]["chosen"] == ["mic_a"]
        assert TableFolder(home / "table").load().microphones.names == ["mic_a"]
        table.host.start("match", TEAMS)
        table.host.until(lambda state: state["hearing"]["channels"] == ["This computer"])
        table.page("blue").stream()
        both = ["This computer", "Blue coach's phone"]
        table.host.until(lambda state: state["hearing"]["channels"] == both)
        pulse.play("a", np.sin(np.arange(2 * RATE) / 4) / 2)
        levels = [json.loads(message).get("levels", {}) for message in table.host.received]
        assert max(level.get("room", -120) for level in levels) == pytest.approx(-9, abs=1)
        assert running.interrupt() == 0


def test_each_of_the_laptops_two_microphones_has_its_own_level(whisper, pulse):
    with Running("table", "--json", "--port", 0) as running, attached(running) as table:
        table.host.send("use_microphones", names=["mic_a", "mic_b"])
        table.host.start("match", TEAMS)
        table.host.until(lambda state: len(state["hearing"]["channels"]) == 2)
        pulse.play("b", np.sin(np.arange(2 * RATE) / 4) / 2)
        levels = [json.loads(message).get("levels", {}) for message in table.host.received]
        assert max(level.get("room-blue", -120) for level in levels) == pytest.approx(-9, abs=1)
        assert max(level.get("room", -120) for level in levels) < -60
