"""Reading a card with a seat's camera: a real server, recogniser, voice and browser."""

import json
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import expect

from tests.cards.test_vision import SCHEME, frame
from tests.cli.test_cards import NAMES
from tests.support.browser import PHONE
from tests.support.steps import assert_sound, press
from voicecoach.cards.collection import find_team, own_schemes
from voicecoach.table.camera.routes import TEXT_BYTES


def post(table, job, body, token=None):
    headers = {"Authorization": f"Bearer {table.host.state['token'] if token is None else token}"}
    request = Request(f"{table.address}/camera/{job}", json.dumps(body).encode(), headers)
    try:
        with build_opener(ProxyHandler({})).open(request) as response:
            return json.load(response)
    except HTTPError as refusal:
        with refusal:
            return refusal.code


def test_a_phone_hears_a_scheme_alone_and_keeps_it(table, visit, launch, home, tmp_path):
    # Chromium plays a file of JPEGs as its camera.
    frame(left=130, top=12, scale=0.76).save(video := tmp_path / "card.mjpeg", "JPEG", quality=95)
    browser = launch(
        *("--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"),
        f"--use-file-for-fake-video-capture={video}",
    )
    table.host.start("reader")
    page = visit(table.link("camera"), PHONE, browser)
    page.evaluate("void (speechSynthesis.speak = () => console.error('It may be online'))")
    expect(page.locator(".camera-page")).to_be_visible()
    files, first = set(home.rglob("*")), SCHEME.moves[0]
    square = f"Number {first.number}: square {first.square}"

    with page.expect_response(lambda r: "A Scheme card" in str(r.request.post_data_buffer)) as said:
        page.locator(".camera-page button").click()
    assert said.value.headers["content-type"] == "audio/wav"
    expect(page.get_by_role("dialog").get_by_role("log")).to_contain_text(square)
    assert not any(square in message for message in table.host.received)
    assert set(home.rglob("*")) == files
    assert_sound(page)

    press(page, "Keep this card", "Keep it")
    expect(page.get_by_role("dialog").get_by_role("log")).to_contain_text("Kept as Scheme 1.")
    assert [scheme.moves for scheme in own_schemes()] == [SCHEME.moves]


def test_a_seat_adds_cards_but_replaces_none(table):
    team = {"type": "team", "nation": "Peru", "side": "junior", "names": NAMES}
    assert post(table, "keep", team, token="") == 403
    assert post(table, "keep", team | {"nation": "P" * TEXT_BYTES}) == 413
    assert "Kept" in post(table, "keep", team)["said"]
    assert "other names" in post(table, "keep", team | {"names": NAMES[::-1]})["problem"]
    assert find_team("peru").junior == tuple(NAMES)

    scheme = {"type": "scheme", "board": "7 x 10", "moves": "2:B3 5:D9"}
    assert "Scheme 1" in post(table, "keep", scheme)["said"]
    assert "card 1 again" in post(table, "keep", scheme)["problem"]
    assert "7 by 10 squares" in post(table, "keep", scheme | {"board": "8 x 10"})["problem"]
    assert len(own_schemes()) == 1
