"""Ted Lasso in a real browser."""

from playwright.sync_api import expect

from tests.support.steps import MARKUP, assert_sound, choose, press


def assert_in_view(page, *selectors):
    for selector in selectors:
        for each in page.locator(selector).all() or [page.locator(selector)]:
            expect(each).to_be_in_viewport(ratio=0.99)


def test_with_the_box_and_then_on_a_phone(table, visit):
    page = visit(table.url)
    choose(page, "Ted Lasso")
    press(page, "Play", "Start")
    # The focus stays on the one button that starts, pauses and resumes.
    expect(page.get_by_role("button", name="Pause")).to_be_focused()
    page.keyboard.press("Space")
    expect(page.get_by_role("region", name="Timer")).to_contain_text("Paused")
    done = page.get_by_role("button", name="Done")
    place_of_done = done.bounding_box()
    press(page, "Done", "Score 12", "Red one", "Roll 4")
    reports = page.get_by_role("list", name="Reports")
    expect(reports.get_by_role("button")).to_have_text(["Score 12", "Red one", "Roll 4"])
    assert done.bounding_box() == place_of_done
    press(reports, "Score 12")
    press(page, "Score 7")
    expect(reports).to_contain_text("Score 7")
    press(reports, "Red one")
    press(page, "Remove")
    expect(page.get_by_role("region", name="Morale")).to_contain_text("about to be 11")
    assert_sound(page)
    page.get_by_label("Type a command").fill("bonus 34")
    press(page, "Send", "Next round")
    expect(page.get_by_role("region", name="Result")).to_contain_text("You all win!")

    page.set_viewport_size({"width": 390, "height": 720})
    table.host.start("lasso", {"players": f"{MARKUP}, Bo, Cy, Di, Ed, Flo", "seed": 1})
    expect(page.get_by_role("group", name="Locations")).to_be_visible()
    press(page, "Start", "1 Biscuit")
    # The Goalkeeper takes no Biscuits, and the Veteran listens only to Beard.
    gifts = page.get_by_role("button", name="One to")
    expect(gifts).to_have_count(2)
    press(page, "Move Lasso to Veteran")
    expect(page.get_by_role("button", name="End turn")).to_be_enabled()
    press(page, "2 red")
    expect(gifts).to_have_count(2)
    press(page, "Move Beard to Veteran")
    expect(page.get_by_role("button", name="1 purple")).to_be_disabled()
    table.host.act({"say": "red to captain"})
    expect(page.get_by_role("group", name="The host says")).to_contain_text("No coach is with")
    assert_in_view(page, ".lasso-timer", ".to-play", ".lasso-place", ".captions p")
    assert_sound(page)
    press(page, "One to Veteran")
    expect(page.get_by_role("region", name="Bo to play")).to_be_visible()
    veteran = table.host.until(lambda state: state["view"]["game"]["places"][4]["cards"])
    assert veteran["view"]["game"]["places"][4]["coaches"] == ["Lasso", "Beard"]
