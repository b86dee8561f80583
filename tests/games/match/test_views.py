"""The match at the table, with no server: its set-up form, each seat's view, and its buttons."""

import random
from dataclasses import replace

import msgspec
import pytest

from voicecoach import load_team
from voicecoach.cards.team import save_team
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.page.lobby import Entry
from voicecoach.games.match.session.saves import SAVES
from voicecoach.games.match.setup import Setup
from voicecoach.loop import Tick
from voicecoach.session.devices import Devices

BRAZIL, ITALY = load_team("brazil"), load_team("italy")
TEAMS = {"red": {"nation": "brazil"}, "blue": {"nation": "italy"}, "seed": 1}
ENTRY = Entry(Devices())


class Seated:
    def __init__(self, page):
        self.page = page
        page.session.begin()

    def act(self, action, seat="host"):
        self.page.session.take(self.page.act(seat, action, self.page.loop.now + 0.01))

    def say(self, *lines, seat="host"):
        for line in lines:
            self.act({"say": line}, seat)

    def wait(self, seconds):
        self.page.loop.take(Tick(*[self.page.loop.now + seconds] * 2))

    def view(self, seat="screen"):
        return msgspec.json.decode(msgspec.json.encode(self.page.view(seat)))


@pytest.fixture
def start():
    started = []

    def start(**choices):
        started.append(ENTRY.start(TEAMS | choices))
        return Seated(started[-1])

    yield start
    for page in started:
        page.close()


def test_the_form_sets_all_that_the_flags_do(start):
    red = {"nation": "builtin:brazil", "side": "junior", "people": "Ana, Bo", "directions": True}
    match = start(
        **{"red": red, "blue": {"people": 2}, "minutes": " 2,5", "dice": "box", "printed": True},
        **{"yellow_line": True, "strictness": "strict", "people": "Cy", "language": "Italian"},
        **{"wake_word": "Umpire", "timers": "2", "board": True},
    )
    setup = match.page.session.setup
    red, blue = setup.benches.values()
    assert (red.card, red.side, red.coach, red.may_direct) == (BRAZIL, "junior", "Ana", True)
    assert (blue.players, blue.may_direct) == (("Seat A", "Seat B"), False)
    assert blue.card != BRAZIL
    assert setup == Setup(
        setup.benches,
        **{"half_seconds": 150, "schemes": setup.schemes, "printed_schemes": True, "own_die": True},
        **{"yellow_line": True, "strictness": "strict", "people": ("Cy", "Ana", "Bo"), "seed": 1},
        **{"language": "it", "wake_word": "umpire", "timers": 2, "on_screen_board": True},
    )


def test_a_bad_choice_is_explained_and_starts_nothing(start, home):
    for choices, why in [
        ({"blue": {"nation": "builtin:brazil"}}, "Both teams are Brazil"),
        ({"red": {"nation": "nowhere.toml"}}, "nowhere.toml"),
        ({"red": {"people": "Ana"}}, "Red's people: give the coach and then"),
        ({"goals": 0}, "Goals: .* 1 to 99"),
        ({"minutes": "nan"}, "Minutes: "),
        ({"goals": 1, "minutes": 1}, "not both"),
        ({"board": True, "schemes": ""}, "needs Scheme cards that I know"),
        ({"wake_word": "shoot"}, "a word of the game"),
        ({"seed": "9" * 30}, "Seed: "),
    ]:
        with pytest.raises(VoicecoachError, match=why):
            start(**choices)
    assert not list(home.rglob("*.sqlite"))


def test_a_card_that_is_typed_in_is_kept_and_a_broken_one_hides_no_other(start, home):
    card = {"nation": "peru", "side": "junior", "names": list(ITALY.junior)}
    with pytest.raises(VoicecoachError, match="names 1 and 2 are both"):
        ENTRY.answer({"keep": card | {"names": ["Pepe"] * 7}})
    kept = ENTRY.answer({"keep": card})
    (home / "cards" / "broken.toml").write_text("[senior")
    offer = ENTRY.answer({})
    assert (offer.nations[0], kept.nation, kept.sides) == (kept, "Peru", ["junior"])
    assert "broken.toml" in offer.problems[0]
    match = start(red={"nation": kept.card, "side": "junior"})
    assert match.view("red")["names"] == card["names"]
    assert "Both cards have a name like" in match.view()["warning"]


def test_no_other_seat_can_tell_reds_scheme_or_who_wears_which_shirt(start, tmp_path):
    """Two matches differ in just those, and all but red's views of them must be the same."""
    save_team(replace(BRAZIL, senior=BRAZIL.senior[::-1]), tmp_path / "turned.toml")
    matches = [start(), start(red={"nation": str(tmp_path / "turned.toml")}, seed=2)]
    assert matches[0].view("red")["scheme"]["number"] != matches[1].view("red")["scheme"]["number"]
    calls = [f"red: {call}" for call in (*BRAZIL.senior, "pass", "pass", "pass")]
    chance = random.Random(1)
    for line in ["kick off", *chance.choices([*calls, "score"], k=20), "red: go left", "pause"]:
        views = []
        for match in matches:
            match.say(line)
            views.append([match.view(seat) for seat in ("host", "screen", "blue")])
            # Blue's own card comes from the same deck.
            assert views[-1][2].pop("scheme")["places"][0]["name"] in ITALY.senior
        assert views[0] == views[1]
    assert {"NAME", "PASS", "FOUL"} <= {entry["label"] for entry in views[0][1]["feed"]}


def test_a_coach_studies_the_card_that_the_kick_off_deals(start):
    match = start()
    coming = match.view("red")["scheme"]
    match.say("kick off")
    assert match.view("red")["scheme"] == coming
    match.say("foul against red")
    assert match.view("red")["scheme"] != coming
    match.say("overrule")
    assert match.view("red")["scheme"] == coming
    assert start(schemes="").view("red")["scheme"] is None


def test_a_scheme_is_shown_on_the_hosts_screen_only_for_a_coach_with_no_phone(start):
    match = start()
    match.page.taken = frozenset({"blue"})
    match.say("show blue")
    assert match.view("host")["peek"] is None
    assert match.view()["answer"]["text"] == "Blue's scheme is on their phone."
    match.say("show red")
    assert match.view("host")["peek"]["scheme"] == match.view("red")["scheme"]
    assert "peek" not in match.view("screen") | match.view("blue")
    match.wait(10)
    assert match.view("host")["peek"] is None


def test_what_was_read_out_does_not_stay_on_the_screen(start):
    match = start()
    match.say("kick off", "who is number 3")
    assert all(card.senior[2] in match.view()["answer"]["text"] for card in (BRAZIL, ITALY))
    assert ITALY.senior[2] not in str(match.view("red"))
    match.wait(30)
    assert ITALY.senior[2] not in str(match.view())

    match.say("red: shoot")
    places = [(place["name"], place["square"]) for place in match.view("red")["scheme"]["places"]]
    assert not any(name in str(match.view("blue")) for name, _ in places)
    match.say("check", seat="blue")
    assert [(spot["name"], spot["square"]) for spot in match.view()["check"]["spots"]] == places
    assert match.view()["check"]["text"].endswith(f"the squares. {places[-1][0]} shoots.")
    match.say("play on")
    assert not any(name in str(match.view()) for name, _ in places)


def test_a_coach_makes_only_their_own_calls_and_judges_only_the_other_teams_shot(start):
    match = start(dice="box")
    match.say("kick off")
    match.say("shoot", seat="red")
    for line in ("correct", "referee, correct", "referee, penalty against blue", "overrule", ""):
        with pytest.raises(VoicecoachError, match="not a call"):
            match.say(line, seat="red")
    match.say("correct", seat="blue")
    assert match.view()["phase"] == "rolling"


def test_buttons_are_enabled_as_the_rules_allow(start):
    match = start(dice="box")
    changing = {"kick off", "pause", "play on", "correct", "roll", "overrule", "penalty against"}
    for line, allowed in [
        ("score", {"kick off"}),
        ("kick off", {"pause", "penalty against"}),
        ("red: shoot", {"correct", "play on"}),
        ("correct", {"roll", "overrule"}),
    ]:
        match.say(line)
        assert changing.intersection(match.view("host")["commands"]) == allowed


def test_each_button_says_what_it_will_take_back(start):
    match = start(dice="box")
    match.say("kick off", "red: go left", "blue: shoot", "correct", "roll 6")
    assert match.view("host")["overrulings"] == {
        "overrule": "Overrule blue's goal",
        "overrule red": "Overrule the foul against red",
        "overrule blue": "Overrule blue's goal",
        "allow that": 'Allow "go left"',
    }


def test_a_phrase_is_kept_for_later_matches_and_a_broken_list_is_left_alone(start, home):
    match = start()
    match.say("kick off", "red: there and back again", "allow that", "yes")
    later = start()
    later.say("kick off", "blue: There and back again!", "blue: go back")
    assert [each["text"] for each in later.view()["feed"] if each["label"] == "FOUL"] == [
        'Foul, blue! "back" is a direction.'
    ]
    (kept := home / "words" / "allowed" / "en.toml").write_text("legal = [")
    later.say("allow that", "yes")
    assert "could not keep that" in later.view()["answer"]["text"]
    assert kept.read_text() == "legal = ["


def test_a_fouls_reason_outlasts_the_next_call(start):
    match = start()
    match.say("kick off", "red: go left", f"blue: {ITALY.senior[1]}")
    assert '"left" is a direction' in match.view()["headline"]["text"]
    match.wait(7)
    assert match.view()["headline"]["text"] == f"Blue calls {ITALY.senior[1]}."


def test_a_no_pass_hides_neither_behind_an_old_foul_nor_under_the_next_name(start):
    match = start(board=True)
    match.say("kick off", "blue: go left", "red: Abracacao", "red: pass")
    assert match.view()["headline"]["kind"] == "no_pass"
    match.say(f"blue: {ITALY.senior[1]}")
    assert match.view()["headline"]["kind"] == "no_pass"
    match.wait(7)
    match.say(f"blue: {ITALY.senior[2]}")
    assert match.view()["headline"]["text"] == f"Blue calls {ITALY.senior[2]}."


def test_players_see_the_names_on_their_cards(start):
    match = start(red={"nation": "brazil", "people": "Ana, Bo, Cy"})
    assert match.view()["teams"]["red"]["names"] == list(BRAZIL.senior)
    match.say("kick off")
    red = match.view()["teams"]["red"]
    assert red["names"] == []
    shirts = {each["number"]: each["name"] for each in match.view("red-2")["hand"]["shirts"]}
    assert shirts == {number: BRAZIL.senior[number - 1] for number in (1, *red["hands"]["Cy"])}


def test_the_clock_ends_a_timed_match(start):
    match = start(minutes=1)
    for title, seconds in (("Half time", 60), ("Full time", 120)):
        match.say("kick off")
        match.wait(70)
        assert (match.view()["headline"]["title"], match.view()["clock"]) == (title, seconds)
    assert match.view()["result"]["winner"] is None
    assert SAVES.is_finished(match.page.loop.state)


def test_a_resumed_match_looks_as_it_did(start):
    match = start(dice="box")
    match.say("kick off", "red: shoot", "correct", "roll 5", "kick off", "blue: shoot")
    before = match.view("blue")
    match.page.close()
    with SAVES.open(match.page.session.journal.path) as checkpoint:
        assert Seated(ENTRY.open(checkpoint)).view("blue") == before
