"""`voicecoach match` as scripts and people meet it, with its real journal."""

import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support import COMMAND, DATA, ROOT, Running, Terminal, run
from voicecoach import load_team
from voicecoach.cards.schemes import built_in_schemes
from voicecoach.games.game import Interrupted
from voicecoach.games.match.session.choices import Choices
from voicecoach.games.match.terminal.questions import agree
from voicecoach.session.inbox import Inbox

SCRIPT = ("--typed", "--json")
TEAMS = ("match", "--red", "brazil", "--blue", "italy")
BOX = (*TEAMS, "--cards", "box", "--dice", "box", *SCRIPT)
GOAL = "table: kick off\nred: Toninho Topinho, shoot!\ntable: correct\ntable: roll 6\n"


def kinds(events):
    return [event["kind"] for event in events]


def test_the_script_interface():
    script = (
        f"{GOAL}table: kick off\nblue: to the left!\ntable: penalty against blue\ntable: roll 1\n"
    )
    result = run(
        *BOX, "--goals", "2", typed=script + "blue: shoot\ntable: wrong\ntable: overrule\n"
    )
    wanted = ("goal", "foul", "miss", "no_shot")
    assert [(e["kind"], e["team"]) for e in result.events if e["kind"] in wanted] == [
        ("goal", "red"),
        ("foul", "blue"),
        ("miss", "red"),
        ("no_shot", "blue"),
    ]
    assert result.events[0]["score"] == {"red": 0, "blue": 0}
    assert all(set(event["score"]) == {"red", "blue"} for event in result.events)
    assert result.status == 0
    assert "built-in names stand in" in result.err


def test_a_timed_match_moves_only_by_wait():
    result = run(
        *BOX, "--minutes", "0.5", typed="kick off\nwait 30\nkick off\nwait 29\nscore\nwait 1\n"
    )
    assert kinds(result.events)[-2:] == ["status", "full_time"]
    assert "half_time" in kinds(result.events)


def test_a_seed_repeats_the_nations_the_deal_and_the_dice():
    def play(seed):
        options = ("--seed", seed, "--red-people", "3", "--seat", "red", *SCRIPT)
        # A new Python each time: forks would share one order for their sets.
        script = "kick off\nred: shoot\ncorrect\n"
        return run("match", *options, typed=script, command=COMMAND).events

    assert play(1) == play(1) != play(2)


def test_the_draw_never_gives_the_nation_on_the_other_teams_card_file():
    card = ROOT / "voicecoach/cards/nations/brazil.toml"
    fields = dict.fromkeys(Choices.__annotations__) | {
        "blue": str(card),
        "people": (),
        "directions": (),
    }
    drawn = {
        agree(Choices(**fields | {"seed": seed}), None).benches["red"].card.nation
        for seed in range(60)
    }
    assert len(drawn) == 8
    assert "Brazil" not in drawn


def test_a_name_on_both_cards_is_warned_of(tmp_path):
    card = (ROOT / "voicecoach/cards/nations/italy.toml").read_text(encoding="utf-8")
    (tmp_path / "twin.toml").write_text(
        card.replace("Pomodoro Traversoni", "Abracacao"), encoding="utf-8"
    )
    teams = ("match", "--red", "brazil", "--blue", tmp_path / "twin.toml")
    result = run(*teams, *SCRIPT, typed="kick off\nblue: Abracacao")
    assert "Both cards have a name like Abracacao" in result.err
    assert (result.events[-1]["kind"], result.events[-1]["team"]) == ("name", "blue")


def test_schemes_are_secret_unless_a_seat_is_named():
    def seen(*seat):
        events = run(*TEAMS, *SCRIPT, *seat, typed="kick off\nshow red\n").events
        return [event["team"] for event in events if "scheme" in event]

    assert (seen(), seen("--seat", "blue")) == ([], ["blue"])


def test_repeat_says_the_last_ruling_again():
    result = run(*BOX, typed="kick off\nblue: left\nscore\nrepeat\n")
    assert result.events[-1]["said"].startswith(
        'Foul, blue! "left" is a direction. Blue, new scheme'
    )


def test_resume_goes_on_paused_with_the_clock_and_cards_as_they_were(tmp_path):
    card = shutil.copy(DATA / "korea.toml", tmp_path)
    teams = ("match", "--red", card, "--blue", "italy", "--dice", "box", "--minutes", "1", *SCRIPT)
    run(*teams, typed=f"{GOAL}kick off\nwait 40\nwait 1\n")
    (tmp_path / "korea.toml").unlink()
    result = run(
        "match", "--resume", *SCRIPT, typed="wait 99\nplay on\nred: 삼겹살 냉면\nwait 19\n"
    )
    assert kinds(result.events) == ["match", "paused", "status", "play_on", "name", "half_time"]
    assert result.events[0]["score"] == {"red": 1, "blue": 0}


def test_a_resumed_match_takes_a_new_strictness_and_names_the_options_that_it_ignores():
    teams = ("--red", "builtin:brazil", "--blue", "builtin:italy", "--cards", "box")
    assert run("match", *teams, *SCRIPT, typed="kick off\nred: left\n").err == ""
    options = ("--strictness", "lenient", "--dice", "box")
    result = run("match", "--resume", *options, *SCRIPT, typed="why\nplay on\nblue: left\n")
    assert kinds(result.events)[-3:] == ["why", "play_on", "warned"]
    assert result.events[-3]["said"].startswith('I heard red\'s coach say "left".')
    assert "ignoring --dice." in result.err


def test_why_does_not_defend_a_ruling_that_was_taken_back():
    events = run(*BOX, typed="kick off\nred: left\nundo\nwhy\nblue: left\nwhy\n").events
    first, second = (event["said"] for event in events if event["kind"] == "why")
    assert first == "Overruled: the foul against red is taken back."
    assert second.startswith("I heard blue's coach")


@pytest.mark.parametrize("seed", range(4))
def test_killed_at_any_moment_no_acknowledged_ruling_is_lost(seed):
    with Running(*BOX, "--goals", "99") as running:
        running.type(GOAL * 90)
        for _ in range(random.Random(seed).randint(1, 60)):
            running.wait_for('"score"')
    acknowledged = running.events[1:]
    assert run("match", "--replay", "--json").events[: len(acknowledged)] == acknowledged
    resumed = run("match", "--resume", *SCRIPT).events[-1]
    assert resumed["score"]["red"] >= running.events[-1]["score"]["red"]


def test_a_finished_match_is_replayed_but_not_resumed():
    played = run(*TEAMS, "--dice", "box", "--goals", "1", "--typed", "--no-speak", typed=GOAL)
    assert "Full time! Brazil win!" in played.out
    assert run("match", "--replay").out == played.out
    assert "no unfinished match" in run("match", "--resume", *SCRIPT).err


@pytest.mark.parametrize("sample", ["journal-1.sql", "journal-1-at-a-shot.sql"])
def test_a_scheme_that_an_old_journal_read_out_is_not_played_on_with(tmp_path, sample):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as database:
        database.executescript((DATA / sample).read_text(encoding="utf-8"))
    typed = "overrule red\noverrule red\nplay on\n"
    result = run("match", "--resume", tmp_path / "old.sqlite", *SCRIPT, typed=typed)
    assert [event["team"] for event in result.events if event["kind"] == "given_away"] == ["red"]


def test_a_journal_of_format_1_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as database:
        database.executescript((DATA / "journal-1.sql").read_text(encoding="utf-8"))
    assert "goal" in kinds(run("match", "--replay", tmp_path / "old.sqlite", "--json").events)
    result = run(
        "match", "--resume", tmp_path / "old.sqlite", *SCRIPT, typed="overrule\noverrule\n"
    )
    assert [event["score"]["red"] for event in result.events if event["kind"] == "overruled"] == [
        1,
        0,
    ]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("PRAGMA user_version = 2", "Upgrade voicecoach"),
        ("PRAGMA application_id = 0", "not a voicecoach journal"),
        ("UPDATE game SET state = '{'", "is damaged"),
        (None, "is damaged"),
    ],
)
def test_a_damaged_or_newer_journal_is_explained_and_left_alone(home, damage, cause):
    run(*BOX, typed=GOAL)
    [path] = (home / "matches").iterdir()
    if damage:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(damage)
    else:
        path.write_bytes(b"scribble" * 100)
    before = path.read_bytes()
    result = run("match", "--resume", *SCRIPT)
    [line] = result.err.splitlines()
    assert (result.status, path.read_bytes()) == (1, before)
    assert all(part in line for part in (cause, path.name, "voicecoach games resume"))


def test_one_match_cannot_be_run_twice_at_once():
    with Running(*BOX) as running:
        running.wait_for('"match"')
        assert "open in another voicecoach" in run("match", "--resume", *SCRIPT).err


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (("--red", "brazil", "--blue", "Brazil"), 1, "two different nations"),
        (("--cards", "box"), 1, "say which nation"),
        (("--red", DATA / "korea.toml", "--red-side", "junior"), 1, "no junior side"),
        (("--goals", "2", "--minutes", "5"), 2, "not both"),
        (("--minutes", "nan"), 2, "above 0"),
        (("--red-people", "A,B,C,D,E,F,G,H"), 2, "1 to 6 players"),
        (("--red-people", "7"), 2, "1 to 6 players"),
        (("--wake-word", "pass"), 1, "a word of the game"),
        (("--cards", "box", "--red", "spain", "--blue", "italy"), 1, "not met Spain"),
        (("--replay",), 1, "No match has been played"),
    ],
)
def test_bad_set_ups(options, status, cause):
    result = run("match", *SCRIPT, *options)
    assert (result.status, result.out) == (status, "")
    assert cause in result.err


def test_the_first_night_asks_keeps_the_card_and_talks_the_table_through(home):
    names = [
        "Empanado",
        "Chimichurro",
        "Alfajorge",
        "Matecito",
        "Provoleto",
        "Milanesio",
        "Asadini",
    ]
    with Terminal("match", "--typed", "--no-speak", "--blue", DATA / "korea.toml") as terminal:
        terminal.answer("boxed game?", "y")
        terminal.answer("Which nation is it?", "Argentina")
        terminal.answer("senior or junior", "")
        for number, name in enumerate(names, 1):
            if number == 2:
                terminal.answer("Number 2", names[0])
            terminal.answer(f"Number {number}", name)
        terminal.answer("coach first", "Ana, Bo")
        terminal.answer("senior or junior", "")
        terminal.answer("coach first", "")
        terminal.answer("how many minutes", "soon")
        terminal.answer("how many minutes", "5 min")
        terminal.answer("How strict", "normal")
        terminal.answer("talk you through", "y")
        for step in (
            "Argentina",
            "board",
            "opposite",
            "goalie",
            "Player",
            "whole",
            "Scheme",
            "word",
        ):
            terminal.wait_for(step)
            terminal.answer("Press Enter", "")
        terminal.answer("Bo: 2, 3, 4, 5, 6 and 7", "kick off")
        terminal.answer("Kick-off", "red: Alfajorge! Move, Bo!")
        terminal.wait_for("Red calls Alfajorge")
        terminal.wait_for('"Bo" is a real name')
    assert list(load_team(home / "cards" / "argentina.toml").senior) == names
    again = run(
        "match", "--cards", "box", "--red", "argentina", "--blue", DATA / "korea.toml", *SCRIPT
    )
    assert (again.status, again.err) == (0, "")


def test_ctrl_c_at_a_terminal_leaves_the_match_saved():
    with Terminal(*TEAMS, "--typed", "--no-speak") as terminal:
        terminal.answer("first to 3", "kick off")
        terminal.wait_for("Kick-off")
        terminal.press("\x03")
        terminal.wait_for("voicecoach match --resume")
        assert terminal.finish() == 130


def test_the_deck_prints_every_scheme():
    printed = run("schemes").out
    assert all(f"{scheme.number}. {scheme.title}" in printed for scheme in built_in_schemes())


def test_a_laptops_sleep_interrupts_the_match():
    wall = [0.0]
    inputs = iter(Inbox(100, wall_clock=lambda: wall[0]))
    assert not isinstance(next(inputs), Interrupted)
    wall[0] += 3600
    woken = next(inputs)
    assert isinstance(woken, Interrupted)
    assert woken.at < 130
