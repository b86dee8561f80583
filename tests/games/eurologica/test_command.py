"""`voicecoach eurologica` as people and scripts run it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import numpy as np
import pexpect
import pytest
from click.testing import CliRunner

from tests.games.eurologica.league import League
from tests.support import (
    COMMAND,
    DATA,
    Running,
    has_fallen_silent,
    run,
    save,
    silence,
    until,
)
from voicecoach.audio.files import read_whole
from voicecoach.cli.main import voicecoach
from voicecoach.errors import VoicecoachError
from voicecoach.games.eurologica.events import Result
from voicecoach.games.eurologica.page.interpreters import PhoneInterpreter
from voicecoach.games.eurologica.reading import read_line
from voicecoach.hearing.engines import start_engine

NEW = ("--players", "Ana,Ben", "--seed", "1")
ORDERS = "Legia 2, Napoli 0, hat-trick on Juventus\nSunderland 1, Legia 3\n"


def called(*arguments):
    """In this process, which is far quicker."""
    return CliRunner().invoke(voicecoach, ["eurologica", *map(str, arguments)])


def printed(*arguments):
    result = called(*arguments, "--json")
    assert result.exit_code == 0, (result.output, result.exception)
    return [json.loads(line) for line in result.stdout.splitlines()]


def of_kind(events, kind):
    return [event for event in events if event["kind"] == kind]


@pytest.mark.parametrize(
    ("arguments", "home", "away"),
    [
        ("1-2 --home 5 --away 10,7 --dice 2,4", 1, 1),
        ("2-0 --home 2 --away 9", 2, 0),
        ("0-0 --home hat-trick-hero,Hat-Trick --home 8 --away penalty --dice 4,6", 3, 1),
        ("2-1 --injured home --injured home,away --dice 6,6,1", 0, 1),
        ("2-0 --home stalemate --away 8 --play-on", 0, 3),
    ],
)
def test_resolve(arguments, home, away):
    last = printed("resolve", *arguments.split())[-1]
    assert last == {"kind": "result", "home": home, "away": away}


def test_resolve_rolls_when_it_is_given_no_dice():
    arguments = "resolve", "4-0", "--home", "10", "--seed", "3"
    incident, result = printed(*arguments)
    assert result["home"] == sum(die > 2 for die in incident["dice"])
    assert (len(incident["dice"]), printed(*arguments)) == (4, [incident, result])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("1", "not a score"),
        ("1-1 --home 13", "not an event"),
        ("1-1 --home offside", "not an event"),
        ("1-1 --home 6 --dice 7", "not a roll"),
        ("2-1 --home 10 --dice 1", "Marching orders needs another die"),
        ("1-1 --injured both", "not a side"),
    ],
)
def test_resolve_names_what_is_wrong(arguments, cause):
    error = called("resolve", *arguments.split()).exception
    assert isinstance(error, VoicecoachError)
    assert cause in str(error)


def test_simulate():
    events = printed("simulate", "--seed", "1")
    assert len(of_kind(events, "result")) == 56
    assert events[-1]["kind"] == "table"
    assert [row["played"] for row in events[-1]["rows"]] == [14] * 8
    assert events == printed("simulate", "--seed", "1") != printed("simulate", "--seed", "2")
    rows = printed("simulate", "--seed", "1", "--win-points", "2")[-1]["rows"]
    assert sum(row["points"] for row in rows) == 2 * 56


@pytest.mark.parametrize("players", ["", "a,b,c,d,e", "Ana,ana", "Computer 1", "Play", "9"])
def test_players_who_could_not_be_told_apart(players):
    assert called("start", "--players", players).exit_code == 2


def test_a_typed_season_stopped_halfway_is_the_same_season(home):
    turn = "Ana: 1-1, barn door on Napoli\nAna: yes\nplay anyway\n"
    first = run("eurologica", *NEW, "--typed", "--json", typed="play anyway\n" + turn * 3).events
    rest = run("eurologica", "--resume", "--json", "--seat", "ana", typed=turn * 4).events
    assert {event.get("player") for event in first} == {None}
    assert {event.get("player") for event in rest} == {None, "Ana"}
    assert rest[-1]["kind"] == "reveal"
    assert len(list(home.glob("eurologica/*/turn-*.html"))) == 7

    whole = League.begun()
    for _ in range(7):
        whole.say("1-1, barn door on Napoli", "yes", player="Ana")
        whole.go_on()
    results = of_kind(first + rest, "result")
    assert [msgspec.convert(result, Result) for result in results] == list(whole.season.results)
    assert of_kind(printed("--replay"), "result") == results


def test_a_postal_turn(tmp_path):
    sheets = {each["player"]: Path(each["file"]) for each in printed("start", *NEW)}
    assert "gives its owner away" in sheets["Ben"].read_text()
    assert printed("orders", sheets["Ana"])[-1]["players"] == ["Ben"]
    assert "Nothing has come from Ben" in str(called("play").exception)
    printed("play", "--anyway")

    file = tmp_path / "Ana's orders.txt"
    file.write_text(ORDERS.replace("Legia 3", "Legia 4"), encoding="utf-16")
    refused = called("orders", file)
    assert refused.exit_code == 1
    assert "line 2: not taken, because a score is not left" in refused.stderr
    assert "Legia" not in refused.output
    assert printed("view", "Ana")[0]["orders"][0]["goals"] == [None, None]

    file.write_bytes(ORDERS.replace("\n", "\r\n").encode("utf-8-sig"))
    received, _ = printed("orders", file)
    assert "Napoli 0, Hat-trick hero on Juventus" in Path(received["reply"]).read_text()
    events = printed("play", "--anyway", "--reports", tmp_path / "out")
    result = next(each for each in of_kind(events, "result") if each["away_team"] == "Juventus")
    assert result["assigned"][0] == 2
    assert "Hat-trick hero" in result["said"]
    assert "with the default" in Path(of_kind(events, "sheet")[1]["file"]).read_text()
    assert (tmp_path / "out" / "turn-1.txt").read_text() in called("report").stdout


def test_the_kept_journal_opens_and_goes_on(tmp_path):
    path = tmp_path / "season.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.executescript((DATA / "eurologica" / "journal-1.sql").read_text())
    assert len(of_kind(printed("--replay", path), "result")) == 8
    [view] = printed("view", "Ana", "--journal", path)
    assert (view["team"], view["played"][0]["goals"]) == ("Honved", [4, 3])
    [table] = of_kind(printed("play", "--anyway", "--journal", path), "table")
    assert {row["played"] for row in table["rows"]} == {4}


@pytest.mark.parametrize(
    ("mode", "wipe"), [("--no-accessible", "\x1b[?1049l"), ("--accessible", "\x1b[2J\x1b[3J")]
)
def test_the_hand_over_screen_is_wiped_even_by_ctrl_c(mode, wipe, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    arguments = [*COMMAND[1:], "eurologica", *NEW, mode]
    with pexpect.spawn(COMMAND[0], arguments, encoding="utf-8", timeout=60) as terminal:
        for prompt, line in (("Who is next?", "play anyway"), ("Who is next?", "ana")):
            terminal.expect_exact(prompt)
            terminal.sendline(line)
        for finish in (lambda: terminal.sendline("done\nben"), terminal.sendintr):
            terminal.expect_exact("You own")
            terminal.expect_exact("Your order")
            finish()
            terminal.expect_exact(wipe)
        terminal.expect(pexpect.EOF)
        assert "The season is saved" in terminal.before


def test_accessible_output_is_sentences():
    printed("start", *NEW)
    out = "".join(called("play", "--anyway", "--no-speak", "--accessible").stdout for _ in "12")
    assert "Set 1: AC Milan against Tottenham;" in out
    assert "1st, " in out
    assert not any(mark in out for mark in ("  ", "\x1b", "Pts"))


def test_an_order_by_voice(whisper, tmp_path):
    """The clips are in a synthetic voice."""
    printed("start", *NEW)
    printed("play", "--anyway")
    clips = [read_whole(DATA / "eurologica" / f"{n}.flac") for n in ("ana", "order", "yes", "done")]
    sound = np.concatenate([part for clip in clips for part in (clip, silence(0.6))])
    heard = run("eurologica", "--resume", "--json", "--recording", save(tmp_path / "go.wav", sound))
    assert heard.events[-1]["players"] == ["Ben"]
    assert "Hat-trick" not in heard.out
    order = printed("view", "Ana")[0]["orders"][0]
    assert (order["goals"], order["play"]) == ([2, 0], [8, "Juventus"])


def test_an_order_is_heard_whole_wherever_it_falls_among_the_frames(whisper_model):
    league = League.begun()
    phone = PhoneInterpreter(lambda: league.season, league.setup.people, "Ana")
    engine = start_engine(whisper_model, phone.vocabulary)
    order = read_whole(DATA / "eurologica/order.flac")
    for lead in range(4000, 4640, 80):
        words = engine.transcribe(np.pad(order, (lead, 3500)))
        reading = read_line(" ".join(word.text for word in words), league.view(), 1, spoken=True)
        assert reading == read_line(ORDERS.splitlines()[0], league.view(), 1)


def test_a_read_back_goes_to_the_headphones_and_never_to_the_room(pulse):
    printed("start", *NEW)
    printed("play", "--anyway")
    devices = "--speaker", "spk_a", "--headphones", "spk_b"
    with (
        pulse.overhear("a") as room,
        pulse.overhear("b") as ears,
        Running("eurologica", "--resume", *devices) as running,
    ):
        # A piped line is read only when the last has been said, so this marks the room's silence.
        running.type("Ana: no")
        until(lambda: has_fallen_silent(ears()), seconds=90)
        heard = len(ears())
        start = len(room())
        running.type("Ana: 2-0")
        until(lambda: has_fallen_silent(ears()[heard:], speech_seconds=2.5), seconds=90)
        assert not (abs(room()[start:]) > 0.01).any()
        assert "Legia Warsaw 2" not in "".join(running.lines)
