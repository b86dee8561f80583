"""A first night in a real browser: the set-up, the practice attack, and the games played."""

from playwright.sync_api import expect

from tests.games.match.test_setting_up import NAMES
from tests.support.browser import assert_accessible, assert_fits
from tests.support.served import served

ATTACK = ["Try an attack", "Got it", "Captain Kazoo", "Wave", "PASS", "Bobbin", "SHOOT", "Roll"]


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name).last.click()


def test_from_the_set_up_to_the_league_table(visit, home, whisper):
    with served(lan=True) as table:
        host = visit(table.url)
        dialog = host.get_by_role("dialog")
        tap(host, "HysteriCoach")
        expect(host.get_by_text("Give each coach a phone")).to_be_visible()
        host.get_by_label("People").first.fill("<i>Ana and Ben")
        host.get_by_label("People").last.fill("Cy & Di")
        host.get_by_label("Goals").fill("1")
        host.get_by_label("We roll").check()
        host.get_by_label("Nation").first.select_option("file")
        tap(host, "Start the match")
        expect(host.locator(".toast")).to_contain_text("Red's card file: give its path")
        host.get_by_label("Nation").first.select_option("builtin:italy")

        tap(host, "Type in a card")
        dialog.get_by_label("Nation").fill("Pru")
        for number, name in enumerate(NAMES, 1):
            dialog.get_by_label(f"Number {number}").fill(name)
        host.reload()
        tap(host, "Keep this card", "Check names")
        expect(dialog).to_contain_text('Lefty (Pru, senior 7) sounds like "left')
        assert_fits(host)
        tap(host, "Correct Pru")
        dialog.get_by_label("Nation").fill("Peru")
        tap(host, "Keep this card")
        expect(dialog.get_by_role("heading", name="Peru")).to_be_visible()
        tap(host, "Close", "Start the match")

        lesson = host.get_by_role("region", name="Practice attack")
        tap(host, *ATTACK[:3], "Go left")
        expect(lesson).to_contain_text("Foul! No directions.")
        assert_fits(host)
        assert_accessible(host)
        tap(host, *ATTACK[3:], "We are ready", "Rules")
        expect(dialog).to_contain_text("A 6 scores whatever happens")
        assert_fits(host)
        assert not table.host.view["has_begun"]
        host.reload()
        expect(host.get_by_role("button", name="Learn it in a minute")).to_be_visible()
        expect(lesson).to_have_count(0)
        hearing = table.host.state["hearing"]
        assert (hearing["state"] == "off", hearing["channels"]) == (False, [])
        expect(host.get_by_text("Sound check")).to_have_count(0)

        for line in ("kick off", "red shoots", "correct", "roll 6"):
            table.host.act({"say": line})
        table.host.leave()
        tap(host, "Games played")
        league = host.get_by_role("region", name="League table")
        expect(league.get_by_role("rowheader")).to_have_text(["1. <i>Ana", "2. Cy"])
        tap(host, "Italy 1–0 Peru")
        expect(dialog).to_contain_text("Goal for Italy!")
        tap(host, "Overrule red's goal")
        expect(host.locator(".headline")).to_contain_text("red's goal is taken back")

        table.host.leave()
        tap(host, "Games played")
        # Until then, the lobby has a button of the same name, which resumes the match.
        expect(league).to_be_visible()
        tap(host, "Italy 0–0 Peru", "Delete", "Keep", "Delete")
        assert list((home / "matches").iterdir())
        tap(host, "Delete for good")
        expect(host.get_by_text("Each game that you play is kept here")).to_be_visible()
        assert not list((home / "matches").iterdir())
        assert visit.leave() == []
