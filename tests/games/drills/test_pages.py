"""The drills in a real browser."""

from playwright.sync_api import expect

from tests.support.steps import MARKUP, assert_sound, choose, press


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
    expect(page.locator(".drill-verdict.good")).to_be_visible()
    assert_sound(page)

    table.host.start("drills", {"profile": MARKUP, "drill": "scheme", "level": 2})
    press(page, "Ready")
    page.locator(".drill-team button:has(.drill-square)").first.click()
    expect(page.locator(".token.running")).to_be_visible()
    assert_sound(page)

    table.host.leave()
    choose(page, "Training")
    press(page, "Rename")
    page.get_by_label("New name").fill("Mia")
    press(page, "Save the name")
    expect(page.get_by_label("Progress of Mia")).to_contain_text("1 right out of 1.")
    page.get_by_role("radio", name="Duel").check()
    page.get_by_label("The other coach").fill("MIA")
    press(page, "Start the duel")
    expect(page.locator(".toast")).to_contain_text("already a coach called Mia")
    page.get_by_label("The other coach").fill("Dad")
    assert_sound(page)
    press(page, "Start the duel", "Ready")
    expect(page.locator(".drill-scene .duel-score")).to_have_text("Mia 0Dad 0")
