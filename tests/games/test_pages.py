"""Each game but the match, in a real browser. The voices are synthetic."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support import DATA, PATIENCE_SECONDS, save, silence
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.served import served
from voicecoach.audio.files import read_whole

MARKUP = "<i>Ana</i>"


@pytest.fixture
def table():
    with served() as table:
        yield table


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def choose(page, game):
    page.get_by_role("button", name=game).click()


def assert_sound(page):
    assert_fits(page)
    assert_accessible(page)
    assert page.locator("main i").count() == 0


def speak(phone, read_back):
    press(phone, "Speak instead")
    expect(phone.get_by_role("region", name="Is that right?")).to_contain_text(read_back)
    press(phone, "Stop listening")


def test_ted_lasso_with_the_box_and_on_the_screen(table, visit):
    page = visit(table.url)
    choose(page, "Ted Lasso")
    press(page, "Play", "Start")
    # The focus stays on the one button that starts, pauses and resumes.
    expect(page.get_by_role("button", name="Pause")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.get_by_role("region", name="Timer")).to_contain_text("Paused")
    press(page, "Done", "Score 12", "Sixth tile")
    expect(page.get_by_role("region", name="Morale")).to_contain_text("about to be 12")
    assert_sound(page)
    page.get_by_label("Type a command").fill("bonus 33")
    press(page, "Send", "Next round")
    expect(page.get_by_role("region", name="Result")).to_contain_text("You all win!")

    table.host.start("lasso", {"players": f"{MARKUP}, Bo", "seed": 1, "events": False})
    press(page, "Start")
    page.get_by_role("region", name=f"{MARKUP} to play").get_by_role(
        "button", name=re.compile(r"^[2-9] ")
    ).first.click()
    far = page.locator(".lasso-place").nth(4)
    far.get_by_role("button", name="Move Beard").click()
    assert_sound(page)
    far.locator(".primary").last.click()
    expect(page.get_by_role("region", name="Bo to play")).to_be_visible()
    assert table.host.until(lambda state: state["view"]["game"]["places"][4]["cards"])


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
    television = visit(table.url, browser=browser)
    phone = visit(table.link(f"player-{MARKUP}"), PHONE, browser)
    phone.get_by_role("button", name="Keep").click()
    press(television, "Draw the fixtures", "Play anyway")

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
    television.get_by_role("radio", name="Report").check()
    expect(television.get_by_label("Matches")).to_contain_text("Hat-trick hero for Juventus")
    assert_sound(television)


def test_a_drill_ends_with_a_chart_of_progress(table, visit):
    page = visit(table.url)
    choose(page, "Training")
    page.get_by_label("Your name").fill(MARKUP)
    page.get_by_role("radio", name="Names").check()
    press(page, "Train", "Ready")
    number = page.get_by_role("img", name="Number").text_content()
    page.locator(".drill-team button").nth(int(number) - 1).click()
    expect(page.locator(".drill-verdict.good")).to_be_visible()
    press(page, "Quit")
    chart = page.get_by_role("img", name="Per cent right, by day")
    assert chart.get_attribute("aria-label").endswith(": 100.")
    assert_sound(page)

    table.host.start("drills", {"profile": MARKUP, "drill": "scheme", "level": 2})
    press(page, "Ready")
    page.locator(".drill-team button:has(.drill-square)").first.click()
    expect(page.locator(".token.running")).to_be_visible()
    assert_sound(page)


def test_the_reader_by_keyboard_and_by_touch(table, visit):
    page = visit(table.url, PHONE, has_touch=True)
    choose(page, "Card reader")
    press(page, "Open the reader")
    card = page.get_by_role("region", name="The card")
    expect(card).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(card.get_by_role("heading")).to_have_text("England, senior side.")
    card.get_by_text("Number 4").tap()
    expect(card.locator("[aria-current=true]")).to_contain_text("Number 4")
    expect(page.get_by_role("log", name="News", exact=True).locator("p").last).to_have_text(
        "Number 4: Piccalilli Nutmegson."
    )
    page.get_by_role("button", name="Eurologica").tap()
    expect(card).to_contain_text("Stalemate")
    page.get_by_label("Card", exact=True).select_option(label="Dodgy ref")
    expect(card).to_contain_text("swap scores")
    assert_sound(page)
