"""What every game's browser test does on a page."""

from tests.support.browser import assert_accessible, assert_fits

MARKUP = "<i>Ana</i>"


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def choose(page, game):
    page.get_by_role("button", name=game).click()


def assert_sound(page):
    assert_fits(page)
    assert_accessible(page)
    assert page.locator("main i").count() == 0
