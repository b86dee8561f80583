"""The board's pages in a real Chromium: fingers, taps, keys and a screen reader's buttons."""

import re

import pytest
from playwright.sync_api import expect

from tests.games.match.typed_board import CHOICES, squares
from tests.support.browser import PHONE, SMALL_PHONE, TABLET, assert_accessible, assert_fits
from tests.support.served import served
from tests.support.touch import Touch


@pytest.fixture
def table():
    with served() as table:
        table.host.start("match", CHOICES)
        yield table


def reaches(table, wanted):
    """The server has the tokens there."""
    table.host.until(lambda state: wanted.items() <= squares(state["view"]).items())


def say(table, page, command):
    table.host.act({"say": command})
    expect(page.locator(".halted")).to_have_count(int(table.host.view["phase"] != "play"))


def test_both_teams_drag_at_once_on_a_tablet(table, visit):
    tablet = visit(table.link("board"), TABLET, has_touch=True)
    television = visit(table.link("screen"))
    touch = Touch(tablet)
    touch.drag({("red", 2): "A9"})
    reaches(table, {("red", 2): "A5"})

    table.host.act({"say": "kick off"})
    expect(tablet.get_by_text("Listen for your names").first).to_be_visible()
    # Red's B8 is blue's F3, so two of them end on one square.
    places = {("red", 3): "B8", ("red", 4): "G10", ("blue", 2): "F3", ("blue", 7): "A7"}
    touch.hold(*places)
    touch.slide(places)
    reaches(table, places)
    expect(tablet.locator(".token.held")).to_have_count(4)
    shown = re.compile("Red: .*3 on B8, 4 on G10.* Blue: .*2 on F3.*7 on A7")
    expect(television.get_by_role("img", name=shown)).to_be_visible()
    television.close()
    touch.lift()
    expect(tablet.locator(".token.held")).to_have_count(0)
    touch.drag({("blue", 2): "F4"})
    reaches(table, places | {("blue", 2): "F4"})
    assert_accessible(tablet)
    assert_fits(tablet)

    # The whistle takes the token out of the hand.
    touch.hold(("red", 4))
    touch.slide({("red", 4): "E10"})
    reaches(table, {("red", 4): "E10"})
    say(table, tablet, "pause")
    touch.slide({("red", 4): "A1"})
    say(table, tablet, "play on")
    touch.slide({("red", 4): "A2"})
    touch.lift("touchCancel")

    tablet.set_viewport_size({"width": TABLET["height"], "height": TABLET["width"]})
    expect(tablet.locator(".pitch")).to_have_attribute("viewBox", re.compile(r"8\.2 11\.2$"))
    touch.drag({("blue", 5): "C9"})
    reaches(table, {("red", 4): "E10", ("blue", 5): "C9"})
    assert_fits(tablet)


def test_a_phone_moves_its_own_tokens_by_taps_keys_and_buttons(table, visit):
    table.host.act({"say": "kick off"})
    dealt = table.host.view["teams"]["red"]["hands"]
    mine, theirs = ("red", dealt["Bo"][0]), ("red", dealt["Cy"][0])
    before = squares(table.host.view)
    phone = visit(table.link("red-1"), PHONE, has_touch=True, is_mobile=True)
    touch = Touch(phone)
    expect(phone.locator("[data-number]")).to_have_count(4)

    touch.drag({theirs: "A10"})
    touch.tap(touch.token(*mine))
    expect(phone.locator(".token.picked")).to_have_count(1)
    touch.tap(touch.square("red", "F8"))
    reaches(table, before | {mine: "F8"})
    mate = ("red", dealt["Bo"][1])
    touch.tap(touch.token(*mate))
    expect(phone.locator(".token.picked")).to_have_count(1)
    touch.tap(touch.token(*mine))
    reaches(table, (before := before | {mate: "F8"}) | {mine: "F8"})
    expect(phone.locator(".caption", has_text="Feijoaldo")).to_be_visible()

    goalie = phone.get_by_role("button", name="Feijoaldo Luvagrande")
    expect(goalie).to_have_accessible_name(re.compile(r"^1 .* on D1 with the ball$"))
    phone.locator("[data-number]").last.focus()
    for key in "1", "ArrowDown", "ArrowUp", "ArrowUp", "ArrowLeft":
        phone.keyboard.press(key)
    reaches(table, {("red", 1): "C3"})
    expect(goalie).to_be_focused()
    expect(phone.get_by_role("log", name="News", exact=True)).to_contain_text(
        "1 stays on D1.1 to D2.1 to D3.1 to C3."
    )

    phone.keyboard.press("Enter")
    phone.get_by_role("button", name="towards their goal").click()
    reaches(table, {("red", 1): "C4"})
    phone.get_by_role("combobox", name="Square").select_option("G6")
    reaches(table, before | {mine: "F8", ("red", 1): "G6"})
    assert_accessible(phone)
    phone.set_viewport_size(SMALL_PHONE)
    assert_fits(phone)

    pitch = phone.locator(".pitch").bounding_box()
    table.host.act({"say": "red: go left"})
    table.host.act({"say": "overrule"})
    expect(phone.locator(".headline")).to_contain_text("taken back")
    words, box = (phone.locator(each).bounding_box() for each in (".why > span", ".headline"))
    assert box["y"] <= words["y"] < words["y"] + words["height"] <= box["y"] + box["height"]
    assert phone.locator(".pitch").bounding_box() == pitch
