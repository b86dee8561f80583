"""`voicecoach cards`, and the cards that it keeps being used in play."""

import json
import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

from tests.support import DATA, labels, run
from voicecoach import Referee, VoicecoachError, load_team, nations
from voicecoach.cards.collection import find_team, own_schemes
from voicecoach.cards.schemes import Board
from voicecoach.cli.cards.command import cards

TEAM, DECK = DATA / "cards" / "team-1.toml", DATA / "cards" / "schemes-1.toml"
NAMES = ("Empanado", "Chimichurro", "Alfajorge", "Matecito", "Provoleto", "Milanesio", "Asadini")
LIST = "".join(f"{name}\n" for name in NAMES)


def command(*arguments, typed=""):
    result = CliRunner().invoke(cards, [*map(str, arguments)], typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def events(*arguments):
    return [json.loads(line) for line in command(*arguments, "--json").stdout.splitlines()]


def listed(tmp_path, names, name="list.txt"):
    (tmp_path / name).write_text("\n".join(names), encoding="utf-8")
    return tmp_path / name


def test_the_guided_prompt_forgives_slips():
    slips = "\n!?\nEmpanadx\nback\n1. Empanado (say em-pa-NAH-doe)\nEMPANADO\n"
    result = command("add", typed="argentina\n" + slips + LIST.partition("\n")[2] + "n\n")
    card = find_team("Argentina")
    assert (card.nation, card.senior, card.junior) == ("Argentina", NAMES, ())
    assert card.pronunciation("Empanado") == "em-pa-NAH-doe"
    assert "has no letters" in result.stderr
    assert "already on the card, as number 1" in result.stderr


def test_a_finished_side_outlives_an_unfinished_one():
    with pytest.raises(VoicecoachError, match="input ended"):
        command("add", "peru", typed=LIST + "y\nCeviche\n")
    assert (find_team("peru").senior, find_team("peru").junior) == (NAMES, ())


def test_the_owners_card_comes_before_the_built_in_one(tmp_path):
    command("add", listed(tmp_path, NAMES, "brazil.txt"))
    assert (find_team("brazil").senior, find_team("brazil").language) == (NAMES, "pt")
    assert find_team("builtin:brazil") == load_team("brazil")
    (call,) = run("listen", "--team", "brazil", "--typed", "--json", typed="Matecito!").calls()
    assert call["number"] == 4
    command("remove", "brazil", typed="y\n")
    assert find_team("brazil") == load_team("brazil")


def test_sides_are_added_apart_and_never_replaced_unasked(tmp_path):
    command("add", TEAM)
    names = listed(tmp_path, NAMES)
    command("add", names, "--nation", "CAFE", "--side", "junior")
    with pytest.raises(VoicecoachError, match="senior side, and it is unchanged"):
        command("add", names, "--nation", "cafe")
    assert find_team("café") == replace(load_team(TEAM), junior=NAMES)
    command("add", names, "--nation", "cafe", "--yes")
    assert (find_team("café").senior, find_team("café").pronunciations) == (NAMES, ())


def test_a_card_keeps_its_language_until_another_is_stated(tmp_path):
    command("add", listed(tmp_path, ("Language: English", *NAMES), "brazil.txt"))
    assert find_team("brazil").language == "en"
    command("add", "brazil", "--side", "junior", typed=LIST)
    assert find_team("brazil").language == "en"


def test_a_damaged_card_is_reported_before_any_name_is_typed(home):
    (home / "cards").mkdir()
    (home / "cards" / "peru.toml").write_text("[senior")
    with pytest.raises(VoicecoachError, match=r"peru\.toml"):
        command("add", "peru")


def test_a_kept_file_that_is_a_link_stays_one(home, tmp_path):
    (home / "schemes.toml").symlink_to(tmp_path / "synced.toml")
    command("add", DECK)
    assert "The Long Ball" in (tmp_path / "synced.toml").read_text()


def test_a_tilde_is_the_home_folder_or_part_of_a_name(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    shutil.copy(DECK, "~deck.toml")
    assert len(events("show", "~/~deck.toml")) == len(events("show", "~deck.toml")) == 4


def test_printing_replaces_its_own_pdf_but_not_a_scan_named_like_a_card(tmp_path):
    printing, path = ("print", "--only", "guide"), tmp_path / "brazil.pdf"
    path.write_bytes(b"%PDF scan")
    with pytest.raises(VoicecoachError, match="did not make it"):
        command(*printing, path)
    assert path.read_bytes() == b"%PDF scan"
    command(*printing, "--output", path)
    command(*printing, path)


def test_listing_and_showing(home):
    command("add", TEAM)
    command("add", DECK)
    (home / "cards" / "broken.toml").write_text("[senior")
    found = [(each["source"], each.get("name") or each["cards"]) for each in events("list")]
    assert found == [*(("builtin", n) for n in [*nations(), 25]), ("box", "cafe"), ("box", 4)]
    assert "broken.toml" in command().stderr
    assert "  1 Crème Brûlée (say krem broo-LAY)\n" in command("show", "cafe").stdout
    assert events("show", "italy", "--side", "junior")[0]["junior"][0] == "Spaghetti"
    assert "The Long Ball: 1 to E2, 7 to E11; 7 shoots" in command("show", "schemes").stdout


def test_checking_warns_of_what_could_be_misheard(tmp_path):
    names = ("Lefty Gomez", "Marco", "Mirko", "Ronaldo", "Ronaldo Gaucho", "Kipper", "Sinistra")
    *warnings, verdict = events("check", listed(tmp_path, names))
    assert {(each["name"], each["other"]) for each in warnings} == {
        ("Marco", "Mirko"),
        ("Ronaldo", "Ronaldo Gaucho"),
        ("Lefty Gomez", "left"),
        ("Kipper", "keeper"),
        ("Sinistra", "sinistra"),
    }
    assert verdict["warnings"] == 5


def test_checking_compares_cards_and_passes_good_ones(tmp_path):
    assert events("check", "brazil", "russia", listed(tmp_path, NAMES))[0]["warnings"] == 0
    warning, _ = events("check", "brazil", listed(tmp_path, ("Tapioka", *NAMES[1:])))
    assert (warning["name"], warning["other"]) == ("Tapioca", "Tapioka")


def test_a_first_line_that_may_be_a_title_is_asked_about(tmp_path):
    path = listed(tmp_path, ("Chad", *NAMES[:6]))
    with pytest.raises(VoicecoachError, match="looks like a title"):
        command("add", path)
    command("add", path, "--nation", "one", typed="y\n")
    command("add", path, "--nation", "two", typed=f"n\n{NAMES[6]}\n")
    assert (find_team("one").senior, find_team("two").senior) == (("Chad", *NAMES[:6]), NAMES)


def test_a_name_whose_sound_is_unknown_is_asked_about(tmp_path):
    path = listed(tmp_path, ("חומוס", "天丼", "كنافة", "R2D2", "おにぎり", "Борщов", "Empanado"))
    *warnings, _ = events("check", path)
    assert [each["name"] for each in warnings] == ["חומוס", "天丼", "كنافة", "R2D2"]
    added = command("add", path, typed="hoo-moos\n天\ntendon\n\n")
    assert ("How is R2D2 said?" in added.stdout, "How is 天丼" in added.stdout) == (True, False)
    referee = Referee(find_team("list"))
    assert "tendon" in referee.vocabulary.names
    assert labels(referee.judge("tendon")) == "name:2"


def test_signs_and_abbreviations_are_said_as_words(tmp_path):
    referee = Referee(load_team(listed(tmp_path, ("Mr. Pie", "Mac & Jo", "Dr Bun", *NAMES[3:]))))
    assert labels(referee.judge("mister pie, mac and jo, doctor bun")) == "name:1 name:2 name:3"


def test_schemes_are_typed_in_over_several_sittings():
    result = command("add", "schemes", typed="9 by 12\n2:B3 4:J1\n2:B3 4:I12\n3:A1\nback\n\n")
    assert "J1 is off the board" in result.stderr
    assert "card 1 again" in command("add", "schemes", typed="2b3 4i12\n5 to H6\n").stderr
    assert [(each.shooter, each.board) for each in own_schemes()] == [
        (4, Board(9, 12)),
        (5, Board(9, 12)),
    ]
    with pytest.raises(VoicecoachError, match="another board, and it is unchanged"):
        command("add", "schemes", "--board", "7x10")


def test_the_scheme_drill_plays_the_owners_schemes():
    command("add", DECK)
    played = run("drill", "scheme", "--schemes", "box", "--level", 2, "--typed", "--no-speak")
    assert any(f"Your scheme: {scheme.title}" in played.out for scheme in own_schemes())


def test_a_match_deals_the_owners_schemes_on_their_board():
    command("add", DECK)
    arguments = "--red brazil --blue italy --schemes box --typed --seed 1 --no-speak"
    played = run("match", *arguments.split(), typed="referee kick off\nreferee show red\n")
    assert "A B C D E F G H I" in played.out
    assert any(f"{scheme.number}. {scheme.title}" in played.out for scheme in own_schemes())
