"""Eurologica in a real browser. The voice is synthetic."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support import DATA, PATIENCE_SECONDS, save, silence
from tests.support.browser import PHONE
from tests.support.steps import MARKUP, assert_sound, press
from voicecoach.audio.files import read_whole


def speak(phone, read_back):
    press(phone, "Speak instead")
    expect(phone.get_by_role("region", name="Is that right?")).to_contain_text(read_back)
    press(phone, "Stop listening")


@pytest.mark.live
def test_eurologica_with_one_order_spoken_and_one_tapped(
    whisper, table, visit, launch, tmp_path, monkeypatch
):
    monkeypatch.setattr("voicecoach.hearing.pace.STALE_SECONDS", PATIENCE_SECONDS)
    order = np.concatenate([silence(0.5), read_whole(DATA / "eurologica/order.flac"), silence(1)])
    browser = launch(
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={save(tmp_path / 'order.wav', order)}%noloop",
    )
    table.host.start("eurologica", {"players": f"{MARKUP}, Ben", "seed": 1})
    table.page("player-Ben").act({"team": "Wolverhampton Wanderers"})
    television = visit(table.url, browser=browser)
    phone = visit(table.link(f"player-{MARKUP}"), PHONE, browser)
    phone.get_by_role("button", name="Keep").click()
    expect(television.get_by_text("Team chosen")).to_have_count(2)
    press(television, "Draw the fixtures")

    table.host.until(lambda state: state["hearing"]["state"] == "on")
    speak(phone, "Legia Warsaw 2, Napoli 0, Hat-trick hero on Juventus.")
    press(phone, "Yes")
    teams = phone.get_by_role("region", name="Set 2").get_by_role("group")
    expect(teams).to_have_count(2)
    for team in teams.all():
        team.get_by_role("radio", name="3 1 left").check()
    assert_sound(phone)
    press(phone, "Give the order", "Yes")
    expect(television.get_by_role("list", name="Players")).to_contain_text(f"{MARKUP}: ready")
    assert not any("Hat-trick" in frame for frame in table.host.received)

    press(television, "Play the turn", "Play anyway", "Skip the reading")
    expect(television.get_by_role("radio", name="Report")).to_be_visible()
    for width, height in ((1920, 1080), (1280, 720)):
        television.set_viewport_size({"width": width, "height": height})
        expect(television.locator(".scoreline").nth(7)).to_be_in_viewport(ratio=0.99)
    expect(television.locator(".scoreline b").first).to_have_css("display", "block")
    television.get_by_role("radio", name="Report").check()
    expect(television.get_by_label("Matches")).to_contain_text("Hat-trick hero for Juventus")
    assert_sound(television)
