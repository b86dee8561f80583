"""One real Chromium for the tests of the table's pages, and what every page must live up to.

Playwright keeps an event loop running on the main thread, so other asyncio code needs a thread.
"""

import re
import shutil
import time
from urllib.parse import urlsplit

import pytest

TV = {"width": 1920, "height": 1080}
LAPTOP = {"width": 1366, "height": 650}
TABLET = {"width": 1024, "height": 768}
PHONE = {"width": 390, "height": 750}
SMALL_PHONE = {"width": 320, "height": 568}
# Tests wait for events. This only ends the wait for one that will never come.
PATIENCE_MS = 60_000

_STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
_NO_TIME_TO_AIM = """try {
  localStorage.setItem("voicecoach-aim-ms", '{"format": 1, "value": 0}');
} catch {}"""
_OVERFLOWING = """() => {
  const isBig = matchMedia("(min-width: 56em) and (min-height: 34em)").matches;
  return [document.documentElement, ...document.querySelectorAll("main, dialog[open]")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1
      || (isBig && box.scrollHeight > box.clientHeight + 1))
    .map((box) => `${box.tagName} holds ${box.scrollWidth} by ${box.scrollHeight}`);
}"""


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as driver:
        yield driver


def _launch(playwright, *arguments):
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "The table's tests need chromium on the PATH: run scripts/setup test."
    return playwright.chromium.launch(executable_path=program, args=["--disable-gpu", *arguments])


@pytest.fixture(scope="session")
def chromium(playwright):
    browser = _launch(playwright)
    yield browser
    browser.close()


@pytest.fixture
def launch(playwright):
    """Starts a browser of the test's own, since a fake microphone is a whole browser's."""
    browsers = []

    def start(*arguments):
        browsers.append(_launch(playwright, *arguments))
        return browsers[-1]

    yield start
    for browser in browsers:
        browser.close()


class Visitor:
    """Opens each page as a separate device, and notes whatever goes wrong on it."""

    def __init__(self, shared_browser):
        self._shared_browser = shared_browser
        self._contexts, self._problems, self._allowed = [], [], []

    def __call__(self, url, size=LAPTOP, browser=None, aims=False, **options):
        """A test sees a change and clicks at once. One that `aims` is taken to be a person."""
        options = {"reduced_motion": "reduce", "ignore_https_errors": True} | options
        context = (browser or self._shared_browser()).new_context(viewport=size, **options)
        context.set_default_timeout(PATIENCE_MS)
        if not aims:
            context.add_init_script(_NO_TIME_TO_AIM)
        self._contexts.append(context)
        page = context.new_page()

        def check_stays_home(request):
            address = urlsplit(request.url)
            if address.scheme not in ("data", "blob") and address.netloc != urlsplit(url).netloc:
                self._problems.append(f"A request left the server: {request.url}")

        def check_is_no_error(message):
            if message.type == "error":
                self._problems.append(f"{message.text} ({message.location['url']})")

        context.on("request", check_stays_home)
        page.on("websocket", check_stays_home)
        page.on("console", check_is_no_error)
        page.on("pageerror", lambda error: self._problems.append(error.stack or error.message))
        page.goto(url)
        return page

    def allow(self, pattern):
        self._allowed.append(pattern)

    def leave(self):
        """Closes every page, and gives the problems that were not allowed."""
        problems = [p for p in self._problems if not any(re.search(a, p) for a in self._allowed)]
        while self._contexts:
            self._contexts.pop().close()
        self._problems.clear()
        return problems


@pytest.fixture
def visit(request, launch):
    visitor = Visitor(lambda: request.getfixturevalue("chromium"))
    yield visitor
    assert visitor.leave() == []


def double_click(target, outcome, box=None):
    """For a page that `aims`. The second click lands once `outcome` of the first is on show.

    Both are dated as a person's would be, however slow the machine is. They are in the bottom
    right corner of `box`, or else of `target`, which is returned.
    """
    from playwright.sync_api import expect

    page = target.page
    expect(target).to_be_enabled()
    page.wait_for_timeout(600)
    box = box or target.bounding_box()
    mouse, began = page.context.new_cdp_session(page), time.time()
    place = {"x": box["x"] + box["width"] - 6, "y": box["y"] + box["height"] - 6, "button": "left"}
    for count, delay in (1, 0.0), (2, 0.2):
        for kind in "mousePressed", "mouseReleased":
            click = {"type": kind, "clickCount": count, "timestamp": began + delay}
            mouse.send("Input.dispatchMouseEvent", place | click)
        expect(outcome).to_be_visible()
    return place


def assert_accessible(page):
    from axe_playwright_python.base import AXE_SCRIPT

    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    options = {"runOnly": _STANDARDS, "resultTypes": ["violations"], "preload": False}
    violations = page.evaluate("async (o) => (await axe.run(o)).violations", options)
    found = [
        f"{violation['id']}: {node['html']} {node['failureSummary']}"
        for violation in violations
        for node in violation["nodes"]
    ]
    assert not found, "\n".join(found)


def assert_fits(page):
    """Nothing scrolls sideways, and on a big screen the page does not scroll at all."""
    overflowing = page.evaluate(_OVERFLOWING)
    assert not overflowing, f"At {page.viewport_size}: {overflowing}"
