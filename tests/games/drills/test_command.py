"""`voicecoach drill` and `voicecoach progress` as they are run, and the history behind them."""

import csv
import json
import sqlite3
import threading
from contextlib import closing
from datetime import date, timedelta

import pytest
from click.testing import CliRunner
from rich.console import Console

from tests.games.drills.trainee import BRAZIL, Trainee
from tests.support import DATA, Running, Terminal, run
from voicecoach.cards.schemes import Board as Squares
from voicecoach.cards.schemes import Move, Scheme
from voicecoach.errors import VoicecoachError
from voicecoach.games.drills.plan import plan
from voicecoach.games.drills.progress import progress
from voicecoach.games.drills.session.history import Attempt, History, Profile, history_file
from voicecoach.games.drills.session.trainee import Trainee as Coach
from voicecoach.games.drills.session.trainee import Wanted
from voicecoach.games.drills.setup import Bests, Drill
from voicecoach.games.drills.terminal import progress as command
from voicecoach.games.drills.terminal.board import Board
from voicecoach.games.drills.terminal.report import plain_report, report

NAMES = ("drill", "names", "--team", "brazil", "--rounds", 5, "--typed", "--json")
TODAY = date(2030, 6, 15)
MIA = Profile("Mia")


def attempt(number, correct=True, days_ago=0, **more):
    time = f"{TODAY - timedelta(days_ago)}T17:00:00+02:00"
    return Attempt(
        time, "names", "Brazil", "senior", BRAZIL.senior[number - 1], number, correct, **more
    )


def store(*attempts, profile=MIA):
    with History(history_file()) as history:
        history.keep(profile)
        history.add(profile, attempts)


def drawn(renderable, width=80, height=24):
    console = Console(width=width, height=height, color_system=None)
    with console.capture() as capture:
        console.print(renderable)
    return capture.get()


def test_the_script_interface():
    with Running(*NAMES) as drill:
        for is_right in (True, False, True, True, False):
            name = BRAZIL.senior[json.loads(drill.wait_for("{"))["number"] - 1]
            drill.type(name if is_right else "no idea")
            assert json.loads(drill.wait_for("{"))["correct"] is is_right
        assert drill.finish() == 0
    assert [event["kind"] for event in drill.events] == ["prompt", "verdict"] * 5 + ["summary"]
    assert run("progress", "--json").events[0] == {"kind": "summary", "attempts": 5, "correct": 3}


def test_two_drills_at_once_lose_nothing_even_when_killed():
    with Running(*NAMES) as first, Running(*NAMES) as second:
        for _ in range(4):
            for drill in (first, second):
                drill.type("Abracacao")
            for drill in (first, second):
                drill.wait_for('"verdict"')
    with History(history_file()) as history:
        assert len(history.attempts(*history.profiles())) == 8


def test_many_writers_can_race_to_create_the_history():
    writers = [threading.Thread(target=store, args=[attempt(n)] * 5) for n in range(1, 8)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    with History(history_file()) as history:
        assert len(history.attempts(MIA)) == 35


def test_the_first_run_asks_for_a_name_and_a_side_and_the_second_remembers():
    with Terminal("drill", "names", "--typed", "--no-speak", "--team", "italy") as terminal:
        terminal.answer("What is your name?", "[bold]Zoë")
        terminal.answer("Type 1", "9")
        terminal.answer("Try again", "1")
        terminal.answer("Spaghetti", "quit")
        terminal.wait_for("See you soon, [bold]Zoë!")
        assert terminal.finish() == 0
    with Terminal("drill", "--typed", "--no-speak") as terminal:
        terminal.wait_for("Spaghetti")
        terminal.wait_for("Hello, [bold]Zoë!")


def test_a_level_that_is_won_is_where_the_next_drill_starts():
    script = (
        "Mandioquinha Escanteio\nthe other way\nwait 6\nkeep going\nwait 3\npass\n"
        "Churrasquildo Farofino\ncome here\nwait 3\non the side\nwait 3\nshoot\n"
    )
    lesson = run("drill", "scheme", "--typed", "--accessible", "--no-speak", typed=script).out
    assert "Mandioquinha Escanteio is on B4, running down. Target B8: 4 up.\n" in lesson
    assert "GOAL!" in lesson
    assert lesson.isascii()
    with History(history_file()) as history:
        record = history.record(*history.profiles(), (), TODAY)
    assert plan(Drill.SCHEME, None, None, record, BRAZIL.senior)[1].title == "Training ground"


def test_yesterdays_weak_names_come_up_more_often():
    store(*(attempt(number, number != 5, days_ago=1) for number in [*range(1, 8)] * 3))
    with History(history_file()) as history:
        record = history.record(MIA, BRAZIL.senior, TODAY)
    first = [Trainee("names", seed=seed, record=record).view.question.number for seed in range(300)]
    assert first.count(5) > 2 * max(first.count(number) for number in set(first) - {5})


def test_progress_adds_up():
    store(
        attempt(3, days_ago=1, seconds=3.0, stars=2, streak=1),
        attempt(3, seconds=1.0, stars=3, streak=2),
        attempt(3, seconds=0.0, stars=3, streak=3),
        attempt(4, False, fault="foul", foul="number"),
        Attempt(
            f"{TODAY}T18:00:00", "scheme", "Brazil", "senior", "Hot Potato", 2, True, seconds=50
        ),
    )
    store(attempt(3, False), profile=Profile("Leo"))
    with History(history_file()) as history:
        mia = progress(history.totals(history.profile("MIA")), TODAY)
    assert (mia.attempts, mia.correct, mia.stars, mia.days_running) == (5, 4, 8, 2)
    assert [(n.number, n.accuracy, n.seconds) for n in mia.names] == [(3, 1, 1.33), (4, 0, None)]
    assert [(day.accuracy, day.seconds) for day in mia.trend] == [(1, 3), (0.75, 0.5)]
    assert (mia.fouls, mia.bests) == ({"number": 1}, Bests(3, 1.0, 50))
    assert [each.drill for each in mia.practise] == ["names", "discipline", "scheme"]
    assert mia.practise[0].reason == "Abracacao (Brazil)."
    assert " ███  ███ \n 100% 75%" in drawn(report(mia))
    assert "15 June: 3 right out of 4, reaction 0.5 seconds." in plain_report(mia)


def advice(profile=MIA):
    with History(history_file()) as history:
        told = progress(history.totals(history.profile(profile.name)), TODAY)
    return [each.reason for each in told.practise]


def test_names_are_known_only_when_all_seven_are():
    store(attempt(3))
    assert advice()[0] == "Meet the rest of Brazil's senior side: 6 to go."
    store(*map(attempt, range(1, 8)))
    assert advice()[0] == "You know these names. Try another nation."


def test_a_level_that_is_won_is_not_set_again():
    with History(history_file()) as history:
        coach = Coach(history, MIA, Wanted(Drill.SCHEME, level=4), narrated=False)
        coach.open_the_next_level()
        assert advice()[-1] == "Win level 5: The cup final."
        Coach(history, coach.profile, Wanted(Drill.SCHEME), narrated=False).open_the_next_level()
        history.keep(MIA)
        assert history.profiles() == [Profile("Mia", level=5, has_won_the_cup=True)]
    assert advice()[-1].startswith("You have won every level.")


def test_a_coach_is_renamed_or_deleted_with_all_that_is_theirs_and_nobody_elses():
    def manage(*arguments, typed=""):
        return CliRunner().invoke(command.progress, ["--profile", *arguments], typed)

    store(attempt(3, stars=2))
    store(attempt(4, stars=3), profile=Profile("Leo"))
    assert "already a coach called Leo" in str(manage("mia", "--rename", "LEO").exception)
    assert manage("mia", "--rename", "Amelia").exit_code == 0
    assert manage("leo", "--delete", typed="n\n").exit_code == 1
    assert manage("leo", "--delete", typed="y\n").exit_code == 0
    with History(history_file()) as history:
        assert history.profiles() == [Profile("Amelia")]
        kept = [history.totals(Profile(name)) for name in ("Amelia", "Mia", "Leo")]
        assert not history.attempts(Profile("Leo"))
    assert [(each.stars, len(each.names)) for each in kept] == [(2, 1), (0, 0), (0, 0)]


def test_a_duel_in_the_terminal_keeps_each_coachs_attempts_apart():
    store(*(attempt(1, seconds=time) for time in (2, 4, 6)))
    store(*(attempt(1, seconds=time) for time in (1, 1, 1)), profile=Profile("Dad"))
    options = ("--profile", "mia", "--against", "dad", "--rounds", 1, "--typed", "--json")
    with Running("drill", "duel", *options) as drill:
        for seconds in (3, 2):
            drill.wait_for('"handover"')
            drill.type("ready")
            number = json.loads(drill.wait_for('"prompt"'))["number"]
            drill.type(f"wait {seconds}\n{BRAZIL.senior[number - 1]}")
        assert drill.finish() == 0
    assert (drill.events[-1]["score"], drill.events[-1]["winner"]) == ({"Mia": 1, "Dad": 0}, "Mia")
    with History(history_file()) as history:
        times = [history.times(Profile(name), "Brazil", "senior") for name in ("Mia", "Dad")]
    assert times == [(2, 4, 6, 3), (1, 1, 1, 2)]


def test_users_text_stays_text_in_a_spreadsheet(tmp_path):
    store(attempt(1, False, heard='\x1b=Zoë;=2+2\n @x,\a"y"'), profile=Profile("=cmd|calc"))
    command.progress.main(["--csv", str(tmp_path / "out.csv")], standalone_mode=False)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["profile"], row["correct"]) == ("'=cmd|calc", "0")
    assert row["heard"] == "' =Zoë;'=2+2  @x, \"y\""
    with pytest.raises(VoicecoachError, match="is the history itself"):
        command.progress.main(["--csv", str(history_file())], standalone_mode=False)


def test_an_export_asks_before_it_replaces_anything_but_an_earlier_one(tmp_path):
    def export(*options, typed=""):
        arguments = ["--csv", str(path), *options]
        return CliRunner().invoke(command.progress, arguments, typed).exit_code, path.read_text()

    (path := tmp_path / "out.csv").write_text("Christmas list")
    assert export() == export(typed="n\n") == (1, "Christmas list")
    assert export(typed="y\n")[0] == 0
    store(attempt(1, True))
    assert "Mia" in export()[1]
    path.write_text("Christmas list")
    assert "Mia" in export("--yes")[1]


def test_a_history_in_format_1_still_opens():
    with closing(sqlite3.connect(history_file())) as database:
        database.executescript((DATA / "drills" / "history-1.sql").read_text(encoding="utf-8"))
    with History(history_file()) as history:
        assert history.profiles() == [Profile("Zoë", "junior", "italy", 2)]
        [profile] = history.profiles()
        history.count_story(profile, "is asleep.")
        assert history.record(profile, (), TODAY).stories == {"is asleep.": 1}
        zoe = progress(history.totals(profile), TODAY)
    assert (zoe.attempts, zoe.correct, zoe.stars, zoe.fouls) == (3, 2, 8, {"role": 1})


def _newer(data):
    return data[:63] + b"\x02" + data[64:]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (_newer, "is in format 2.*Upgrade"),
        (lambda data: b"Dear diary", "is damaged"),
        (lambda data: b"x", "is not a voicecoach history"),
        (lambda data: data[:68] + b"else" + data[72:], "is not a voicecoach history"),
        (lambda data: data[: len(data) // 2], "is damaged"),
        (lambda data: data[:-20_480] + b"\xff" * 4096 + data[-16_384:], "is damaged"),
    ],
)
def test_a_damaged_or_newer_history_is_explained_and_left_alone(spoil, message):
    store(*[attempt(1)] * 1000)
    history_file().write_bytes(spoiled := spoil(history_file().read_bytes()))
    with pytest.raises(VoicecoachError, match=message):
        History(history_file())
    assert history_file().read_bytes() == spoiled


def test_a_drill_refuses_a_damaged_history_in_one_line():
    history_file().write_text("Dear diary")
    result = run(*NAMES, typed="Abracacao\n")
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert history_file().read_text() == "Dear diary"


def test_the_pitch_is_drawn_beside_the_card_and_follows_the_runner_on_a_big_board():
    lesson = Trainee("scheme", level=1)
    lesson.say("Mandioquinha Escanteio")
    rows = drawn(Board(lambda: lesson.view, lambda: [-30])).splitlines()
    assert rows[4].startswith(" 8  · [ ] ·  ·  ·  ·  ·   · 5 · · · · ·")
    assert rows[8].startswith(" 4  ·  5↓ ·  ·  ·  6  · ")

    card = Scheme(1, "Big", (Move(7, "M25"),), Squares(15, 30))
    big = Trainee("scheme", schemes=(card,))
    big.say("Churrasquildo Farofino, come here")
    for _ in range(18):
        big.wait(1.3)
        big.say("keep going")
    assert "7↑" in drawn(Board(lambda: big.view, lambda: [-30]))
