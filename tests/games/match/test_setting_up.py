"""The people of a match, and the Team cards that are typed on the page."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import run
from voicecoach import paths
from voicecoach.cards.collection import own_team_files
from voicecoach.cards.team import load_team
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.page.lobby import Entry
from voicecoach.games.match.session.choices import Choices, settle, team_people
from voicecoach.session.devices import Devices
from voicecoach.session.options import DeviceOptions

NAMES = ["Alpaca", "Ceviche", "Xuxu (say shoo-shoo)", "Marzipan", "Quinoa", "Picarones", "Lefty"]
OTHERS = ["Bambino", "Cusco", "Dorado", "Empanada", "Guanaco", "Humita", "Tamarillo"]
PEOPLE = ["Ana", "Andy", "Sandra", "Mary Ann", "Jean-Luc", "Ana E Silva", "Ben y", "Zoë", "Роланд"]


@pytest.fixture
def entry():
    return Entry(Devices(DeviceOptions(speak=False)))


@given(
    st.lists(st.sampled_from(PEOPLE), min_size=2, max_size=7, unique=True),
    st.lists(st.sampled_from([",", ", ", "; ", ", and ", " & ", "+", " / "]), min_size=6),
)
def test_people_are_parted_however_they_are_joined(people, joins):
    text = "".join(join + name for join, name in zip(["", *joins], people, strict=False))
    assert team_people(text) == tuple(people)


@pytest.mark.parametrize("word", ["and", "AND", "e", "y", "und", "et"])
def test_a_word_for_and_parts_two_names(word):
    assert team_people(f"Ana {word} Ben") == ("Ana", "Ben")


def test_nobody_plays_for_both_teams_but_seats_are_nobody():
    with pytest.raises(VoicecoachError, match="ZOE is on both teams"):
        settle(Choices(red_people=("Ana", "Zoë"), blue_people=("ZOE", "Ben")))
    seats = settle(Choices(red_people=team_people("2"), blue_people=team_people("3")))
    assert [len(bench.players) for bench in seats.benches.values()] == [2, 3]
    refused = run("match", "--red-people", "Ana,Bo", "--blue-people", "Cy,bo", "--typed")
    assert (refused.status, "bo is on both teams" in refused.err) == (1, True)


@pytest.mark.parametrize("text", ["", " \r\n\r\n"])
def test_an_empty_card_or_deck_file_is_refused_by_name(entry, tmp_path, text):
    (path := tmp_path / "blank.txt").write_text(text)
    for choices in ({"red": {"nation": str(path)}}, {"schemes": str(path)}):
        with pytest.raises(VoicecoachError, match=r"blank\.txt"):
            entry.start(choices)


def keep(entry, nation, side, names, /, **was):
    card = {"nation": nation, "side": side, "names": names, "was": was or None}
    return entry.answer({"keep": card}).card


def cards(entry):
    return entry.answer({"list_cards": True})


def test_a_typed_card_is_seen_with_the_terminals_warnings_and_corrected(entry):
    card = keep(entry, "Pru", "senior", NAMES)
    keep(entry, "pru", "junior", OTHERS)
    [shown] = cards(entry)
    assert shown.sides == {"senior": NAMES, "junior": OTHERS}
    warned = run("cards", "check", "--json").events[:-1]
    assert shown.warnings == [each["message"] for each in warned]
    assert any('Lefty (Pru, senior 7) sounds like "left' in each for each in shown.warnings)

    corrected = [*NAMES[:6], "Titicaca"]
    keep(entry, "Peru", "senior", corrected, card=card, side="senior")
    [shown] = cards(entry)
    assert (shown.nation, shown.sides) == ("Peru", {"senior": corrected, "junior": OTHERS})
    assert not any("Lefty" in each for each in shown.warnings)
    assert own_team_files() == [paths.kept_card("peru")]


def test_a_correction_never_overwrites_another_side_or_card(entry):
    peru = keep(entry, "Peru", "senior", NAMES)
    keep(entry, "Peru", "junior", OTHERS)
    keep(entry, "Chile", "senior", OTHERS)
    before = cards(entry)
    for nation, side, names, why in [
        ("chile", "senior", NAMES, "another card called"),
        ("Peru", "junior", NAMES, "has a junior side already"),
        ("Peru", "senior", [*NAMES[:6], " "], "name 7 is empty"),
        (" ", "senior", NAMES, "which nation"),
    ]:
        with pytest.raises(VoicecoachError, match=why):
            keep(entry, nation, side, names, card=peru, side="senior")
    assert cards(entry) == before


def test_a_side_a_card_and_a_damaged_file_are_removed_but_no_other_file(entry, tmp_path):
    peru = keep(entry, "Peru", "senior", NAMES)
    keep(entry, "Peru", "junior", OTHERS)
    entry.answer({"remove": {"card": peru, "side": "senior"}})
    assert (load_team(peru).senior, load_team(peru).pronunciations) == ((), ())
    paths.kept_card("broken").write_text("nation = ")
    broken, _ = cards(entry)
    assert "broken.toml" in broken.problem

    (other := tmp_path / "other.toml").touch()
    with pytest.raises(VoicecoachError, match="no longer there"):
        entry.answer({"remove": {"card": str(other)}})
    entry.answer({"remove": {"card": broken.card}})
    entry.answer({"remove": {"card": peru, "side": "junior"}})
    assert (own_team_files(), other.exists()) == ([], True)
