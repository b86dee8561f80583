"""Ted Lasso in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.served import served
from tests.support.steps import MARKUP, assert_sound, choose, press


@pytest.fixture
def table():
    with served() as table:
        yield table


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
