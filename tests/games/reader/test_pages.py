"""The reader in a real browser."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.steps import assert_sound, choose, press


def test_the_reader_by_keyboard_and_by_touch(table, visit):
    page = visit(table.url, PHONE, has_touch=True)
    choose(page, "Card reader")
    press(page, "Open the reader")
    card = page.get_by_role("region", name="The card")
    expect(card).to_be_focused()
    expect(page.get_by_role("log", name="News", exact=True)).to_contain_text("Brazil, senior side.")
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
    card.press("q")
    expect(page.get_by_role("heading", name="Enjoy the game.")).to_be_visible()
