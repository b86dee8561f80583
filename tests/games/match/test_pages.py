"""The lobby and the match's pages, in a real browser, played with no microphone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    LAPTOP,
    SMALL_PHONE,
    TV,
    assert_accessible,
    assert_fits,
    double_click,
)
from tests.support.served import served

NATION = "<b>Peru</b> & co"
NAMES = [
    "<img src=x onerror=alert(1)>",
    "<script>throw Error()</script>",
    "</li><i>Marzipan",
    "&amp; Quesadillo",
    "Wolfeschlegelsteinhausenbergerdorff Llanfairpwllgwyngyllgog",
    '"><u>Chimichurro',
    "${Guacamolo}",
]
TEAMS = {"red": {"nation": "brazil"}, "blue": {"nation": "italy"}, "seed": 1}


@pytest.fixture
def table():
    with served(lan=True) as table:
        yield table


def button(page, name):
    return page.get_by_role("button", name=name).last


def check(*pages):
    for page in pages:
        assert_fits(page)
        assert_accessible(page)
        assert not page.locator("img[src=x], body script, i, u").count()


def news(page):
    return page.locator("body > * > .news p").all_text_contents()


def test_a_match_from_the_lobby_to_full_time_with_a_card_whose_names_are_html(table, visit):
    host = visit(table.url)
    expect(host.get_by_text("No speech model is installed")).to_be_visible()
    check(host)
    button(host, "HysteriCoach").click()
    host.get_by_role("button", name="Type in a card").first.click()
    card = host.get_by_role("dialog")
    card.get_by_label("Nation").fill(NATION)
    for number, name in enumerate(NAMES, 1):
        card.get_by_label(f"Number {number}").fill(name)
    button(host, "Keep this card").click()
    expect(card).to_have_count(0)
    host.get_by_label("People").first.fill("<i>Ana")
    host.get_by_label("We roll").check()
    host.get_by_label("Goals").fill("1")
    button(host, "Start the match").click()
    expect(host.locator(".toast")).to_contain_text("Red's people: give the coach and then")
    check(host)
    host.get_by_label("People").first.fill("<i>Ana, <u>Bo")
    button(host, "Start the match").click()

    expect(host.get_by_alt_text("QR code for Red coach")).to_be_visible()
    red = visit(table.link("red"), SMALL_PHONE)
    expect(red.locator(".team-card li")).to_contain_text(NAMES)
    expect(host.get_by_role("region", name="Red team")).to_contain_text("Joined")
    check(host)

    button(host, "Kick off").click()
    # Before the phone has been told of the kick-off, a name is only a warm-up.
    expect(button(red, "Pass")).to_be_enabled()
    for call in (NAMES[4], "Pass", NAMES[0]):
        button(red, call).click()
    expect(host.locator(".move.red b")).to_have_text(["Goalie", NAMES[4], NAMES[0]])
    expect(host.locator(".nation").first).to_have_text(NATION)
    button(host, "Foul against blue").click()
    expect(host.locator(".headline")).to_contain_text("Foul, blue!")
    check(host, red)
    button(host, "Overrule the foul against blue").click()
    expect(host.locator(".headline")).to_contain_text("the foul against blue is taken back")

    host.set_viewport_size(TV)
    button(host, "Blue shoots").click()
    button(red, "Show the squares").click()
    expect(host.locator(".spots li")).not_to_have_count(0)
    check(host)
    button(red, "Correct").click()
    button(host, "Roll 6").click()
    expect(host.get_by_role("img", name="The die shows 6")).to_be_visible()
    expect(red.get_by_role("heading", name="win!")).to_be_visible()
    check(host)

    button(host, "New match").click()
    expect(host.get_by_label("People").first).to_have_value("<i>Ana, <u>Bo")
    expect(red.get_by_text("Waiting for a game")).to_be_visible()


def test_by_keyboard_and_screen_reader_nothing_is_lost_or_said_twice(table, visit):
    host = visit(table.url)
    for name in ("HysteriCoach", "Start the match", "Kick off"):
        button(host, name).press("Enter")
    expect(host.get_by_role("region", name="The referee")).to_be_focused()
    host.keyboard.press("p")
    expect(button(host, "Play on")).to_be_visible()

    button(host, "More").press("Enter")
    line = host.get_by_label("Type a call or a command")
    line.fill("over")
    table.host.act({"say": "foul against red"})
    expect(host.locator("dialog .news")).to_contain_text("Foul, red!")
    check(host)
    host.keyboard.type("rule")
    expect(line).to_have_value("overrule")
    host.keyboard.press("Enter")
    expect(host.locator(".headline")).to_contain_text("Overruled")
    expect(button(host, "More")).to_be_focused()
    told = news(host)
    assert "Kick-off! New schemes." in told
    assert len(told) == len(set(told))
    assert not any("Foul, red!" in text for text in told)

    host.reload()
    expect(host.locator(".headline")).to_contain_text("Overruled")
    assert news(host) == []
    host.set_viewport_size(SMALL_PHONE)
    assert_fits(host)
    host.set_viewport_size(LAPTOP)
    button(host, "Leave").click()
    button(host, "Leave the game").click()
    button(host, "Resume").click()
    expect(host.locator(".headline")).to_contain_text("Overruled")


def test_a_kept_form_still_opens_and_a_small_television_gets_the_big_screen(table, visit):
    kept = '{"format":1,"value":{"goals":"5","red":{"nation":"gone.toml","people":"Ana, Bo"}}}'
    size = {"width": 960, "height": 540}
    host = visit(table.url, size, screen=size, is_mobile=True)
    host.evaluate("(kept) => localStorage.setItem('voicecoach-match', kept)", kept)
    button(host, "HysteriCoach").click()
    button(host, "Start the match").click()
    expect(host.get_by_role("region", name="Score")).to_contain_text(re.compile("Ana.*First to 5"))
    assert host.evaluate("document.documentElement.scrollHeight") == 720


def test_a_scheme_is_drawn_where_its_words_say_from_every_edge(table, visit):
    table.host.start("match", TEAMS)
    phone = visit(table.link("blue").partition("#")[0], SMALL_PHONE)
    expect(phone.get_by_label("Code")).to_be_visible()
    check(phone)
    phone.get_by_label("Code").fill(table.link("blue").partition("#")[2].lower())
    button(phone, "Join").click()
    button(phone, "In words").click()
    place = r"Number (\d).* (\d+).. row from (you|the far edge), (\d+).. square from your (\w+)"
    for _ in range(4):
        width, height = (10, 7) if phone.locator(".scheme.wide").count() else (7, 10)
        spoken = {
            number: (
                int(across) - 0.5 if side == "left" else width - int(across) + 0.5,
                height - int(away) + 0.5 if origin == "you" else int(away) - 0.5,
            )
            for number, away, origin, across, side in re.findall(
                place, phone.locator(".words").inner_text()
            )
        }
        drawn = phone.locator(".token").evaluate_all(
            "(all) => all.map((each) => [each.textContent, each.style.transform])"
        )
        assert len(spoken) >= 3
        assert spoken == {n: tuple(map(float, re.findall(r"[\d.]+", at))) for n, at in drawn}
        button(phone, "Turn").click()
    button(phone, "Hide").click()
    expect(phone.locator(".token")).to_have_count(0)

    visit.allow("WebSocket|ERR_")
    table.stop()
    expect(phone.get_by_text("Connection lost")).to_be_visible()
    phone.locator(".team-card button").first.click()
    expect(phone.locator(".toast")).to_contain_text("cannot be reached")
    table.start()
    expect(phone.locator(".toast")).to_have_count(0)


def test_a_coach_shares_the_laptop_and_the_host_clicks_twice(table, visit):
    table.host.start("match", TEAMS | {"goals": 1})
    host = visit(table.url, aims=True)
    link = host.get_by_role("link", name="Open a window for Red coach")
    with host.context.expect_page() as opened:
        link.click()
    window = opened.value
    expect(window.get_by_role("heading", name="Red coach only")).to_be_visible()
    expect(window.locator(".scheme")).to_have_count(0)
    button(window, "Show my page").click()
    expect(window.locator(".scheme")).to_be_visible()
    with window.expect_event("close"):
        button(window, "Back to the table").evaluate("(it) => setTimeout(() => it.click())")
    expect(link).to_be_visible()
    # What a new tab would open with.
    assert host.evaluate("localStorage['voicecoach-token']") == table.host.state["token"]

    table.host.act({"say": "kick off"})
    double_click(button(host, "Foul against red"), host.get_by_text("Foul, red!").first)
    table.host.act({"say": "red shoots"})
    point = double_click(button(host, "Correct"), button(host, "New match"))
    assert (
        host.evaluate("({x, y}) => document.elementFromPoint(x, y).textContent", point)
        == "New match"
    )
    table.host.act({})
    labels = [entry["label"] for entry in table.host.view["feed"]]
    assert (labels.count("FOUL"), table.host.view["phase"]) == (1, "full_time")
    expect(host.locator(".toast")).to_have_count(0)

    # Nor does a second click change a choice in the form that the first one opened.
    table.host.leave()
    tile = host.get_by_role("button", name="Ted Lasso The timer")
    choice = host.get_by_role("radio", name="Only the timer")
    tile.press("Enter")
    box = choice.bounding_box()
    button(host, "Games").press("Enter")
    double_click(tile, choice, box)
    expect(host.get_by_role("radio", name="With our box")).to_be_checked()
