"""`voicecoach lasso` as it is really run: scripts, a terminal, saved games and speech."""

import io
import sqlite3

import numpy as np
import pytest
from click.testing import CliRunner

from tests.games.lasso.typed_game import DECK, Table
from tests.support import DATA, Running, Terminal, run, save, silence
from voicecoach.announcer.lines import Urgency
from voicecoach.audio.files import read_whole
from voicecoach.games.lasso.lines import lines
from voicecoach.games.lasso.terminal.command import lasso

CLIPS = DATA / "lasso"
BOX = ("lasso", "--players", 4, "--cards", "box", "--json")


def script(text):
    return text.replace("; ", "\n") + "\n"


def of(result, kind, *fields):
    return [tuple(e[field] for field in fields) for e in result.events if e["kind"] == kind]


def recording(path, *names):
    """Synthetic voices in turn, with the table's chatter going on quietly underneath."""
    clips = [read_whole(CLIPS / f"{name}.flac") for name in names]
    sound = np.concatenate([part for clip in clips for part in (clip, silence(0.4))])
    murmur = read_whole(CLIPS / "chatter-start.flac")[::-1]
    return save(path, sound + 0.02 * np.resize(murmur, len(sound)))


def test_the_script_interface_and_its_replay():
    typed = (
        "start; wait 30; pause; wait 999; resume; score 9; wait 90; "
        "cards left; morale -2; score 7; sixth tile; score 7; next round; "
        "start; done; cards left; score 40; next round; start"
    )
    result = run(*BOX, "--typed", typed=script(typed))
    assert (result.status, result.err) == (0, "")
    assert of(result, "time_up", "round") == [(1,)]
    assert of(result, "round_closed", "round", "morale") == [(1, 9), (2, 49)]
    assert of(result, "game_over", "won", "morale") == [(True, 49)]
    assert len(of(result, "refused")) == 3
    assert run("lasso", "--replay", "--json").out == result.out


def test_a_killed_game_resumes_paused_with_its_cards():
    with Running("lasso", "--players", "Ana,Bo", "--no-events", "--typed", "--json") as running:
        for line in ("start", "wait 50", "hand"):
            running.type(line)
        running.wait_for('"answer"')
    hand = running.events[-1]["said"]
    result = run("lasso", "--resume", "--typed", "--json", typed=script("wait 99; hand"))
    assert of(result, "paused", "seconds_left") == [(70,)]
    assert result.events[-1]["said"] == hand


def test_a_kept_journal_in_format_1_replays_and_resumes(tmp_path):
    database = sqlite3.connect(path := tmp_path / "kept.sqlite")
    database.executescript((CLIPS / "journal-1.sql").read_text("utf-8"))
    database.close()
    replayed = CliRunner().invoke(lasso, ["--replay", str(path), "--json"])
    assert replayed.output.count('"kind": "played"') == 2
    typed = script("overrule; hand")
    result = run("lasso", "--resume", path, "--typed", "--json", typed=typed)
    assert of(result, "overruled", "what") == [("Bo's play",)]
    assert result.events[-1]["said"].startswith("Bo: ")


def test_the_timer_needs_no_model_or_microphone_and_keeps_nothing(home):
    with Terminal("lasso", "timer", "--seconds", 40, "--timers", 2) as terminal:
        terminal.wait_for("1 minute 20 seconds on the timer")
        for key, answer in [(" ", "Go!"), (" ", "Paused"), ("r", "Play on!"), ("d", "to spare")]:
            terminal.press(key)
            terminal.wait_for(answer)
        terminal.press("q")
        assert terminal.finish() == 0
    assert list(home.iterdir()) == []


def test_a_new_table_is_asked_what_it_has_and_sees_the_board():
    with Terminal("lasso", "--typed", "--no-speak", "--no-events", "--seconds", 1) as terminal:
        terminal.answer("boxed game", "n")
        terminal.answer("How many players", "9")
        terminal.answer("2 to 6", "Ana, [red]Bo")
        terminal.wait_for("[red]Bo")
        terminal.answer("face down", "start")
        terminal.wait_for("Time is up!")


def test_accessibility_mode_speaks_everything_and_draws_nothing():
    table = Table(2, DECK).play("start; wait 200; next round")
    said = [line for event in table.events for line in lines(event, table.setup, in_full=True)]
    assert all(line.urgency >= Urgency.NORMAL or line.text.isdigit() for line in said)
    arguments = ("--accessible", "--cards", "builtin", "--players", 2, "--typed", "--no-speak")
    with Terminal("lasso", *arguments) as terminal:
        terminal._child.logfile_read = shown = io.StringIO()
        terminal.answer("have a plan", "start")
        terminal.answer("Player 1 to play", "repeat")
        terminal.wait_for("Player 1 to play")
    assert shown.getvalue().isascii()
    assert "\x1b" not in shown.getvalue()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--players 1", "2 to 6"),
        ("--players 7", "2 to 6"),
        ("--players Ana,ana", "same name"),
        ("--seconds 0", "range"),
        ("--cards box --deck x", "Leave out"),
        ("--seconds 5 timer", "after 'timer'"),
    ],
)
def test_misuse(arguments, cause):
    result = CliRunner().invoke(lasso, arguments.split())
    assert result.exit_code == 2
    assert cause in result.output


def test_the_printed_deck_is_a_deck(tmp_path):
    (path := tmp_path / "mine.toml").write_text(CliRunner().invoke(lasso, ["deck"]).output)
    assert "54 Believe cards, 32 tiles" in CliRunner().invoke(lasso, ["deck", str(path)]).output


def test_a_round_by_voice_with_chatter_around_the_commands(whisper, tmp_path):
    said = ["chatter-start", "start", "pause", "resume", "chatter-referee", "time-left", "done"]
    path = recording(tmp_path / "round.wav", *said, "score", "sixth-tile", "next-round")
    result = run(*BOX, "--recording", path)
    assert [event["kind"] for event in result.events][3:] == [
        *("started", "paused", "resumed", "time_left", "done", "round_over"),
        *("scored", "sixth_tile", "round_closed", "round_ready"),
    ]
    assert of(result, "round_closed", "morale") == [(7,)]


def test_a_whole_colour_set_is_played_in_one_spoken_command(whisper, tmp_path):
    path = recording(tmp_path / "play.wav", "start", "play")
    result = run("lasso", "--players", 3, "--seed", 1, "--json", "--recording", path)
    [(uses,)] = of(result, "played", "uses")
    assert uses == [
        {"cards": ["yellow"], "place": "Captain", "coach": "Lasso"},
        {"cards": ["pink", "pink"], "place": None, "coach": None},
    ]
