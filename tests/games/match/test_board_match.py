"""A whole match at the real `voicecoach table`, in Chromium, through the real recogniser.

Each coach's microphone is a synthetic voice that says the same things again and again, so speech
that a busy machine skips only makes the test wait for the next time round.
"""

import json
import re
import time
from contextlib import ExitStack, suppress
from urllib.parse import urljoin, urlsplit

import numpy as np
import pytest
from playwright.sync_api import Error, expect

from tests.games.match.typed_board import CHOICES, squares
from tests.support import PATIENCE_SECONDS, Running, clip, save, silence
from tests.support.browser import PHONE, TABLET
from tests.support.served import attached, seat_in
from tests.support.touch import Touch
from voicecoach.cards.schemes import built_in_schemes

pytestmark = [pytest.mark.live, pytest.mark.usefixtures("whisper")]

# "Shoot!" and "Melanzano Pallonetto! Pass!", among seconds of silence. Red calls no name: from
# identical copies of one, the referee would learn a voice too narrow for any other word.
RECORDINGS = {
    "red": (1, "benchmark/04", 5),
    "blue": (0.5, "benchmark/27", 1, "benchmark/29", 14),
}


class Device:
    """A page, with everything that the server has sent it."""

    def __init__(self, visit, link, size, **options):
        self.state, self.frames, self.responses = {}, [], []
        # It starts from a picture, so as to be listening before the page loads.
        self.page = visit(urljoin(link, "/static/favicon.svg"), size, **options)
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._take))
        self.page.on("requestfinished", self._keep)
        # The other way to the table is one endless response, which could not be read here.
        self.page.route("**/relay/*", lambda route: route.abort("connectionrefused"))
        self.page.goto(link)
        self.wait_until_drawn()

    @property
    def view(self):
        return self.state.get("view")

    @property
    def places(self):
        team, spots = self.view["team"], self.view["scheme"]["places"]
        return {(team, spot["number"]): spot["square"] for spot in spots}

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def until(self, is_so):
        give_up = time.monotonic() + PATIENCE_SECONDS
        while not ("seats" in self.state and is_so(self.view)):
            assert time.monotonic() < give_up, f"It never came to that: {self.view}"
            self.page.wait_for_timeout(200)

    def told(self, line):
        self.until(lambda view: any(line in entry["text"] for entry in view["feed"]))

    def reload(self):
        self.state.clear()
        self.page.reload()
        self.wait_until_drawn()

    def wait_until_drawn(self):
        self.until(lambda view: view)
        self.page.wait_for_selector(".scorebug")

    def titles(self):
        """Of the schemes that are in any frame or response."""
        everything = "\n".join(self.frames + self.responses)
        return {scheme.title for scheme in built_in_schemes() if scheme.title in everything}

    def squares_named(self):
        """In any frame. A seat's token is random, and could look like one."""
        frames = "\n".join(self.frames).replace(self.state["you"]["token"], "")
        return set(re.findall(r"\b[A-G](?:10|[1-9])\b", frames))

    def _take(self, frame):
        self.frames.append(frame)
        message = json.loads(frame)
        self.state |= message.pop("table", {}) | message

    def _keep(self, request):
        # The page may be closing.
        with suppress(Error):
            self.responses.append(request.response().body().decode(errors="replace"))


def microphone(team, folder):
    parts = [clip(part) if isinstance(part, str) else silence(part) for part in RECORDINGS[team]]
    recording = save(folder / f"{team}.wav", np.concatenate(parts))
    fakes = "--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"
    return *fakes, f"--use-file-for-fake-audio-capture={recording}"


def put(tablet, places):
    """One at a time. One that is there already goes away and comes back."""
    tablet.until(lambda view: view["phase"] == "play")
    expect(tablet.page.locator(".halted")).to_have_count(0)
    touch = Touch(tablet.page)
    for token, square in places.items():
        touch.hold(token)
        for step in ["A1"] * (squares(tablet.view)[token] == square) + [square]:
            touch.slide({token: step})
            tablet.until(lambda view, token=token, step=step: squares(view)[token] == step)
        touch.lift()


def turn_on_microphones(*coaches):
    for coach in coaches:
        coach.press("Use this microphone")
        seat = coach.view["team"]
        coach.until(lambda view, coach=coach, seat=seat: seat_in(coach.state, seat)["streaming"])


def standing(device):
    """All but the warm-up, since voices are not kept."""
    view = device.view
    teams = [team | {"warmed_up": None} for team in view["teams"].values()]
    tokens = squares(view), [token["has_ball"] for token in view["board"]["tokens"]]
    return device.state["you"], teams, tokens, view.get("scheme")


def serve(stack, port):
    """The real command, and a host's page for it that needs no browser."""
    server = stack.enter_context(Running("table", "--json", "--port", port))
    table = stack.enter_context(attached(server))
    return server, table.url, table.host


def is_listening(state):
    return state["hearing"]["state"] == "on"


def test_two_coaches_and_a_board_play_to_a_goal(visit, launch, tmp_path):
    visit.allow("ERR_CONNECTION_|WebSocket connection|favicon.ico")
    browsers = {team: launch(*microphone(team, tmp_path)) for team in RECORDINGS}
    with ExitStack() as stack:
        server, url, host = serve(stack, 0)
        host.start("match", CHOICES)
        links = {seat["id"]: seat["link"] for seat in host.state["seats"]}
        red, blue = (Device(visit, links[t], PHONE, browser=browsers[t]) for t in RECORDINGS)
        tablet = Device(visit, links["board"], TABLET, browser=browsers["blue"], has_touch=True)
        devices = red, blue, tablet

        # A pass to the right square stands, and a shot with one token astray does not.
        host.until(is_listening)
        host.act({"say": "kick off"})
        for coach in red, blue:
            coach.until(lambda view: view["phase"] == "play")
        refused, blues = red.view["scheme"], blue.view["scheme"]
        astray, receiver = refused["places"][0], blues["places"][0]
        put(tablet, {**red.places, ("blue", receiver["number"]): receiver["square"]})
        put(tablet, {("red", astray["number"]): "G1"})
        turn_on_microphones(blue)
        tablet.told(f"Blue, pass to {receiver['name']}.")
        turn_on_microphones(red)
        tablet.told(f"No shot, red: {astray['name']} was out of position.")
        for coach in red, blue:
            coach.press("Turn off the microphone")
        tablet.until(lambda view: view["phase"] == "play")
        host.act({"say": "pause"})
        for device in devices:
            device.until(lambda view: view["phase"] == "paused")
        scored = red.view["scheme"]
        assert scored != refused
        assert tablet.view["teams"]["red"]["goals"] == 0

        # Nothing is lost to a reload, or to a server that is killed and started again.
        before = list(map(standing, devices))
        for device in red, tablet:
            device.reload()
        assert list(map(standing, devices)) == before
        server.process.kill()
        for device in devices:
            expect(device.page.locator(".lost")).to_be_visible()
            device.state.clear()
        server, same_url, host = serve(stack, urlsplit(url).port)
        assert same_url == url
        for device in devices:
            device.wait_until_drawn()
        assert list(map(standing, devices)) == before

        host.until(is_listening)
        host.act({"say": "play on"})
        put(tablet, red.places)
        turn_on_microphones(red)
        for device in devices:
            device.told("Goal for Brazil!")
            expect(device.page.locator(".scorebug .red .goals")).to_have_text("1 goal")

    # Each coach was sent their own cards and no others, and the board none.
    assert {refused["title"], scored["title"]} <= red.titles()
    assert blues["title"] in blue.titles()
    assert any("<!doctype html>" in response for response in blue.responses)
    assert not red.titles() & blue.titles()
    own = [scheme for scheme in built_in_schemes() if scheme.title in blue.titles()]
    assert blue.squares_named() == {move.square for scheme in own for move in scheme.moves}
    assert not tablet.titles() | tablet.squares_named()
