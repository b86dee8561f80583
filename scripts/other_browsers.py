"""Plays a match in Firefox or WebKitGTK, which the tests do not use. See docs/table.md.

xvfb-run -s "-screen 0 1920x1600x24" python -m scripts.other_browsers firefox|webkit SCREENSHOTS
"""

import os
import shutil
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from aiohttp import web
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from tests.games.match.typed_board import CHOICES, squares
from tests.support.pulse import Pulse
from tests.support.served import seat_in, served

LAPTOP, PHONE = (1280, 800), (390, 800)
# Longer than a tap takes to aim.
AIM_SECONDS = 0.7
NOTE_ERRORS = """
window.errors ??= [];
onerror = (text) => errors.push(text);
onunhandledrejection = (event) => errors.push(String(event.reason));
"""
FIND = """
const [selector, words] = arguments;
const front = document.querySelector("dialog[open]") ?? document;
return [...front.querySelectorAll(selector)].find((each) =>
  (each.getAttribute("aria-label") ?? each.textContent).includes(words)
  && each.getAttribute("aria-disabled") !== "true");
"""


def firefox(environment: dict[str, str]) -> webdriver.Remote:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or "firefox"
    options.accept_insecure_certs = True
    options.set_preference("media.navigator.streams.fake", True)
    options.set_preference("media.navigator.permission.disabled", True)
    service = webdriver.FirefoxService(shutil.which("geckodriver"), env=environment)
    return webdriver.Firefox(options, service)


def webkit(environment: dict[str, str]) -> webdriver.Remote:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.accept_insecure_certs = True
    for flag in "automation", "enable-media-stream=true", "enable-mock-capture-devices=true":
        options.add_argument(f"--{flag}")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(options, service)


class Window:
    def __init__(self, driver: webdriver.Remote, url: str, size: tuple[int, int]) -> None:
        driver.switch_to.new_window("window")
        self._driver, self._handle = driver, driver.current_window_handle
        # With no window manager, one that lies under another is not painted.
        driver.set_window_rect(0 if size == LAPTOP else LAPTOP[0], LAPTOP[1], *size)
        driver.get(url)
        driver.execute_script(NOTE_ERRORS)

    @property
    def driver(self) -> webdriver.Remote:
        self._driver.switch_to.window(self._handle)
        return self._driver

    def find(self, selector: str, words: str = "") -> webdriver.remote.webelement.WebElement:
        wait = WebDriverWait(self.driver, 30, 0.1, [StaleElementReferenceException])
        return wait.until(lambda it: it.execute_script(FIND, selector, words), f"No {words!r}")

    def press(self, words: str, selector: str = "button") -> None:
        self.find(selector, words)
        time.sleep(AIM_SECONDS)
        self.find(selector, words).click()

    def check(self, screenshot: Path) -> None:
        time.sleep(1)
        self.driver.save_screenshot(screenshot)
        is_wide = "return document.documentElement.scrollWidth > innerWidth"
        assert not self.driver.execute_script(is_wide), f"{screenshot.name} scrolls sideways"
        assert self.driver.execute_script("return errors") == []


def play(driver: webdriver.Remote, table, shots: Path) -> None:
    host = Window(driver, table.url, LAPTOP)
    host.find("button", "HysteriCoach")
    host.check(shots / "lobby.png")
    host.press("HysteriCoach")
    host.press("We roll", "label")
    host.check(shots / "set-up.png")
    host.press("Start the match")
    host.find("button", "Kick off")
    phone = Window(driver, table.link("red"), PHONE)
    phone.find("section", "Scheme card")
    print("A phone joined, over the table's own certificate.")

    phone.press("Use this microphone")
    table.host.until(lambda state: seat_in(state, "red")["streaming"])
    level = table.host.until(lambda state: state["levels"]["red"] > -50)["levels"]["red"]
    print(f"Its fake microphone reached the table, at {level} dB.")
    host.check(shots / "warm-up.png")

    host.press("Kick off")
    foul = host.find("button", "Foul against blue")
    time.sleep(AIM_SECONDS)
    webdriver.ActionChains(host.driver, 0).click(foul).pause(0.15).click().perform()
    host.press("Overrule the foul")
    host.find(".headline", "taken back")
    assert [entry["label"] for entry in table.host.view["feed"]].count("FOUL") == 1
    print("A double click gave one foul.")

    phone.press("", ".steps button")
    phone.press("Shoot", ".cues button")
    host.find("button", "Correct")
    phone.check(shots / "coach.png")
    host.press("Correct")
    host.press("Roll 6")
    host.find(".headline", "Goal")
    host.check(shots / "goal.png")
    assert table.host.view["teams"]["red"]["goals"] == 1
    assert seat_in(table.host.state, "red")["streaming"]
    print("Red scored, with its microphone still on.")

    with patch.object(web.WebSocketResponse, "prepare", side_effect=web.HTTPForbidden):
        rival = Window(driver, table.link("blue"), PHONE)
        rival.press("Use this microphone")
    table.host.until(lambda state: state["levels"]["blue"] > -50)
    table.host.send("new_code", seat="blue")
    rival.find("h2", "Join the table")
    print("A phone that was refused a WebSocket, as an iPhone may be, was heard too.")

    table.host.start("match", CHOICES)
    table.host.act({"say": "kick off"})
    player = Window(driver, table.link("red-1"), PHONE)
    goalie, mate = (player.find(f'[data-token="red {number}"] .disc') for number in (1, 7))
    player.find(".token.free")
    webdriver.ActionChains(player.driver).drag_and_drop(goalie, mate).perform()
    table.host.until(lambda state: squares(state["view"])["red", 1] == "D5")
    player.check(shots / "board.png")
    print("A token was dragged.")

    others = set(driver.window_handles)
    host.press("Join")
    host.press("Open a window for Blue coach", "a")
    WebDriverWait(driver, 30).until(lambda it: set(it.window_handles) - others)
    table.host.until(lambda state: seat_in(state, "blue")["connected"])
    [opened] = set(driver.window_handles) - others
    driver.switch_to.window(opened)
    driver.execute_script(
        "setTimeout(() => arguments[0].click())", driver.execute_script(FIND, "button", "Back to")
    )
    table.host.until(lambda state: not seat_in(state, "blue")["connected"])
    print("A window stood in for a phone, and gave the seat back.")


def main() -> None:
    name, shots = sys.argv[1], Path(sys.argv[2])
    shots.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as home,
        served(home, lan=True) as table,
        # Firefox runs no sound graph on a computer that has no speaker.
        Pulse() as pulse,
        {"firefox": firefox, "webkit": webkit}[name](os.environ | pulse.environment) as driver,
    ):
        print(driver.capabilities["browserName"], driver.capabilities["browserVersion"])
        play(driver, table, shots)


if __name__ == "__main__":
    main()
