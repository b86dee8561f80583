"""The games played and the league table, from real journals, in the terminal and at the server."""

import json
import random
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple, replace

from tests.games.eurologica.league import League
from tests.games.match.typed_match import BLUE, BRAZIL, ITALY, RED, Table
from tests.support import DATA, run
from tests.support.served import served
from voicecoach.cli.main import voicecoach
from voicecoach.errors import VoicecoachError
from voicecoach.games.eurologica.session.saves import SAVES as SEASONS
from voicecoach.games.eurologica.state import Setup
from voicecoach.games.match.session.saves import SAVES as MATCHES
from voicecoach.games.match.setup import Bench
from voicecoach.games.registry import SPECS
from voicecoach.session.archive import Archive
from voicecoach.session.league import league_table
from voicecoach.session.summaries import Result

RED_WINS = ("kick off", "red shoots", "correct", "roll 6")
BLUE_WINS = ("kick off", "blue shoots", "correct", "roll 6")


def keep_match(*script, red="Ana Bo", blue="Cy Di", **changes):
    """First to one goal. Gives its journal."""
    benches = {
        team: Bench(card, coach=people[0], players=tuple(people[1:])) if people else Bench(card)
        for team, card, people in ((RED, BRAZIL, red.split()), (BLUE, ITALY, blue.split()))
    }
    table = Table(benches=benches, goals=1, **changes)
    table.play(*script)
    with MATCHES.start(table.setup) as checkpoint:
        for happening, events, state in table.entries:
            checkpoint.journal.add(happening.at, happening, events, state)
    return checkpoint.journal.path


def keep_season(turns):
    with SEASONS.start(Setup(("Ana", "Ben"), 1)) as checkpoint:
        league = League.begun().play_randomly(turns)
        checkpoint.journal.add(0, None, league.events, league.season)
    return checkpoint.journal.path, league.season


def listed():
    return [(each.status, each.label, each.people) for each in Archive(SPECS).listing().played]


def standings():
    return [astuple(each)[:-1] for each in Archive(SPECS).listing().league]


def games(*arguments, typed=""):
    return CliRunner().invoke(voicecoach, ["games", *map(str, arguments)], input=typed)


def test_every_match_of_a_journal_is_listed_but_none_that_never_kicked_off():
    keep_match()
    keep_match(*RED_WINS, "rematch", *BLUE_WINS, "rematch")
    keep_match("kick off", red="", blue="")
    assert listed() == [
        ("unfinished", "Brazil 0–0 Italy", ""),
        ("finished", "Brazil 0–1 Italy", "Ana v Cy"),
        ("finished", "Brazil 1–0 Italy", "Ana v Cy"),
    ]


def test_the_league_counts_the_results_that_stand_for_everyone_who_coached():
    keep_match(*RED_WINS, "overrule", "roll 1", *BLUE_WINS[1:])
    keep_match(*RED_WINS, "overrule")
    keep_match("kick off", "red: go left", "exonerate red", *RED_WINS[1:], red="ANA Bo", blue="")
    keep_match("kick off", "wait 60", "kick off", "wait 60", half_seconds=30, red="Aná Bo")
    assert standings() == [
        ("Cy", 2, 1, 1, 0, 1, 0, 0, 4),
        ("Aná", 3, 1, 1, 1, 1, 1, 1, 4),
        ("Bo", 1, 1, 0, 0, 1, 0, 1, 3),
    ]


@given(st.lists(st.tuples(st.permutations("ABCD"), st.integers(0, 3), st.integers(0, 3))))
def test_a_league_adds_up_and_is_in_order(matches):
    table = league_table(
        result
        for (one, other, *_), scored, conceded in matches
        for result in (Result(one, scored, conceded, 0), Result(other, conceded, scored, 0))
    )
    draws = sum(scored == conceded for _, scored, conceded in matches)
    assert sum(each.points for each in table) == 3 * len(matches) - draws
    assert sum(each.won for each in table) == sum(each.lost for each in table)
    merits = [(each.points, each.scored - each.conceded, each.scored) for each in table]
    assert merits == sorted(merits, reverse=True)
    assert [each.position for each in table] == [
        1 + sum(other > merit for other in merits) for merit in merits
    ]


def test_a_season_keeps_its_owners_secret_until_it_is_over_and_is_deleted_with_its_files():
    SEASONS.start(Setup(("Cy",), 1)).journal.close()
    (begun, _), (over, season) = keep_season(2), keep_season(7)
    archive = Archive(SPECS)
    assert "Ana" not in str(archive.report("eurologica", begun.name, 0))
    assert f"{season.seats['Ana'].team} (Ana)" in str(archive.report("eurologica", over.name, 0))
    owners = {seat.team: player for player, seat in season.seats.items()}
    winner = next(owners[row.team] for row in season.rows if row.team in owners)
    assert listed() == [
        ("finished", f"{winner} won", "Ana and Ben"),
        ("unfinished", "Ana and Ben: turn 3 of 7", ""),
    ]
    (begun.with_suffix("") / "private").mkdir(parents=True)
    archive.delete("eurologica", begun.name)
    assert not list(begun.parent.glob(f"{begun.stem}*"))
    assert len(listed()) == 1


@pytest.mark.parametrize(
    ("sample", "folder"),
    [(".", "matches"), ("board", "matches"), ("lasso", "lasso"), ("eurologica", "eurologica")],
)
def test_a_kept_journal_of_format_1_is_listed_and_reported_unchanged(home, sample, folder):
    (home / folder).mkdir()
    with closing(sqlite3.connect(path := home / folder / "kept.sqlite")) as database:
        database.executescript((DATA / sample / "journal-1.sql").read_text("utf-8"))
    before = path.read_bytes()
    [(status, label, _)] = listed()
    assert status in ("finished", "unfinished")
    assert label in games("show", 1).stdout
    assert path.read_bytes() == before


def test_no_damage_to_one_journal_hides_another_or_stops_it_being_deleted():
    good = keep_match(*RED_WINS)
    whole, bad, dice, seen = good.read_bytes(), good.with_stem("bad"), random.Random(1), set()
    used = [place for place, byte in enumerate(whole) if byte]
    for _ in range(100):
        data = bytearray(whole)
        for place in dice.sample(used, dice.choice((1, 3, 30))):
            data[place] = dice.randrange(256)
        bad.write_bytes(data[: dice.choice((len(data), len(data), dice.randrange(len(data))))])
        archive = Archive(SPECS)
        statuses = {each.journal: each.status for each in archive.listing().played}
        assert statuses[good.name] == "finished"
        seen.add(statuses.get(bad.name))
        with suppress(VoicecoachError):
            archive.report("match", bad.name, 0)
        archive.delete("match", bad.name)
    assert {"unreadable", "finished"} <= seen


def test_a_match_that_cannot_be_is_damaged():
    path = keep_match(*RED_WINS)
    with MATCHES.open(path) as checkpoint:
        checkpoint.journal.add(0, None, [], replace(checkpoint.state, score={}))
    assert listed() == [("unreadable", path.name, "")]


def test_the_terminal_lists_shows_overrules_and_deletes(home):
    path = keep_match("kick off", "red: go left", *RED_WINS[1:])
    assert "HysteriCoach: Brazil 1–0 Italy (Ana v Cy)" in games().stdout
    assert '0:00  Foul, red! "left" is a direction.' in games("show", path.name).stdout
    [ana, _] = json.loads(games("league", "--json").stdout)["table"]
    assert (ana["coach"], ana["points"]) == ("Ana", 3)
    assert "1. Ana: Played 1, Won 1" in run("games", "league", "--accessible").out

    resumed = run("games", "resume", 1, "--typed", "--json", typed="overrule")
    assert "takes back red's goal" in resumed.err
    assert (listed(), standings()) == ([("unfinished", "Brazil 0–0 Italy", "Ana v Cy")], [])

    assert "There is no game '2'" in str(games("delete", 2, "--yes").exception)
    for answer in ("", "\n", "n\n"):
        games("delete", 1, typed=answer)
        assert path.exists()
    games("delete", 1, typed="y\n")
    assert list(path.parent.iterdir()) == []


def test_the_lobby_has_them_all_and_will_not_delete_one_in_play(home):
    oldest = keep_match("kick off")
    finished = keep_match(*RED_WINS)
    for copy in range(20):
        shutil.copy(finished, finished.with_stem(f"copy-{copy}"))
    wanted = {"game": "match", "journal": oldest.name}
    with served() as table:
        host = table.host
        assert [each["journal"] for each in host.state["saved"]] == [oldest.name]
        listing = host.ask("saved")
        assert (len(listing["played"]), listing["league"][0]["won"]) == (22, 21)

        host.resume(**wanted)
        for question, why in [
            ({"delete": wanted}, "is open in another"),
            ({"delete": wanted | {"journal": f"../matches/{finished.name}"}}, "no longer there"),
            ({"report": {"game": "match", "journal": finished.name, "part": 1}}, "no longer there"),
            ({"report": wanted | {"game": "drills"}}, "no longer there"),
        ]:
            with pytest.raises(VoicecoachError, match=why):
                host.ask("saved", question)
        assert host.ask("saved")["played"][0]["status"] == "in_use"
        with pytest.raises(VoicecoachError, match="Only the host"):
            table.page("red").ask("saved", {"delete": wanted})

        host.leave()
        assert len(host.ask("saved", {"delete": wanted})["played"]) == 21
        assert host.state["saved"] == []
