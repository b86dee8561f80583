"""The benchmark's arithmetic, its staging, and each measure on the real recogniser."""

import csv
import json
import os
import shutil
import sys
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

from tests.support import DATA, clip, espeak, save, silence
from voicecoach import Call, Kind, VoicecoachError
from voicecoach.audio.sound import RATE
from voicecoach.benchmark import cost, footprint
from voicecoach.benchmark.accuracy import Column, Result, Tally
from voicecoach.benchmark.labels import bundled_clips
from voicecoach.benchmark.room import Condition, Room, level
from voicecoach.benchmark.scenes import Scene, two_coaches
from voicecoach.benchmark.stopwatch import Place, Stopwatch
from voicecoach.benchmark.terminal.command import benchmark
from voicecoach.benchmark.terminal.report import Report
from voicecoach.cli.screen import Screen
from voicecoach.cli.terminal import Terminal
from voicecoach.games.match.inputs import Shout
from voicecoach.games.match.setup import Team
from voicecoach.storage.recordings import new_recording

SAYING = {each.text: each for each in bundled_clips()}
HISS = Room(np.random.default_rng(0).normal(size=RATE).astype(np.float32))


def run(*arguments):
    result = CliRunner().invoke(benchmark, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def measured(*arguments):
    return [json.loads(line) for line in run("--json", *arguments).splitlines()[1:]]


def test_each_column_counts_what_it_says():
    tally = Tally()
    for text, made in [
        ("Brigadeiro Bicicleta, pass!", "name:2 pass"),
        ("Brigadeiro Bicicleta, pass!", "pass name:2"),
        ("Brigadeiro Bicicleta, pass!", "name:2 pass pass"),
        ("Toninho Topinho!", "foul:role"),
        ("Number five!", "foul:role"),
        ("Tapioca!", "foul:wrong_side"),
        ("Mandioquinha!", ""),
        ("Two more squares!", "shoot"),
    ]:
        tally.add(Result(SAYING[text], Condition.QUIET, tuple(made.split())))
    assert {str(c): (tally.hits[c], tally.chances[c]) for c in Column} == {
        "names": (3, 4),
        "cues": (3, 3),
        "fouls": (0, 1),
        "half_name": (0, 1),
        "wrong_side": (1, 1),
        "foreign": (0, 0),
        "false_foul": (1, 6),
        "false_call": (2, 8),
        "exact": (2, 8),
    }


def test_in_accessibility_mode_a_row_is_a_sentence(capsys):
    screen = Screen()
    screen.accessible = True
    Report(Terminal(screen)).calls([Result(SAYING["Shoot!"], Condition.PARTY, ("shoot",))])
    sentence = "all, party: cues 100%, false foul 0%, false call 0%, exact 100%."
    assert capsys.readouterr().out.split() == sentence.split()


def test_a_word_said_twice_may_be_called_once_or_twice():
    twice = replace(SAYING["Number five!"], text="Five! Five!")
    exact = [Result(twice, Condition.QUIET, ("foul:number",) * n).is_exact for n in range(4)]
    assert exact == [False, True, True, False]


@pytest.mark.parametrize(("condition", "below_db"), [("party", 10), ("rival", 9)])
def test_the_room_is_as_loud_as_it_says_and_the_same_each_time(condition, below_db):
    shout, rivals = SAYING["Toninho Topinho!"], [SAYING["Arrabbiato Rigatoni!"]]
    sound = HISS.stage(shout, condition, rivals)
    before = level(sound[: RATE // 2])
    assert 20 * np.log10(level(sound) / before) == pytest.approx(below_db, abs=3)
    assert np.array_equal(sound, HISS.stage(shout, condition, rivals))


def test_the_stopwatch_times_from_the_true_end_and_counts_slips():
    scene = Scene(HISS, -120, channels=2)
    scene.add_coach(0, [SAYING["Brigadeiro Bicicleta, pass!"]], 8, (4, 4))
    first, _ = scene.shouts
    sound = np.concatenate(list(scene.blocks(RATE // 10)), axis=1)
    start = round(first.start * RATE)
    assert np.allclose(sound[0, start:][: len(first.sound)], first.sound, atol=1e-4)

    stopwatch = Stopwatch(scene)
    name = Call(Kind.NAME, "", number=2, start=first.start, end=first.start + 1)
    cue = Call(Kind.PASS, "", start=first.end - 0.4, end=first.end - 0.2)
    for call in (name, cue, cue, replace(cue, kind=Kind.SHOOT)):
        stopwatch.ruled(Shout(call.start, call, Team.RED), first.end + 0.5)
    assert stopwatch.delays[Place.LAST] == [pytest.approx(0.5)]
    assert stopwatch.delays[Place.INSIDE] == [pytest.approx(first.end + 0.5 - name.end)]
    assert stopwatch.by_kind[Kind.PASS] == [pytest.approx(0.5)]
    assert (stopwatch.due, stopwatch.lost, stopwatch.doubled, stopwatch.stray) == (4, 2, 1, 1)


def test_a_match_needs_two_nations():
    with pytest.raises(VoicecoachError, match="all of Brazil"):
        two_coaches(bundled_clips()[:3])


@pytest.mark.usefixtures("whisper")
def test_a_recording_is_drafted_corrected_and_scored(home):
    with new_recording(home / "recordings", {"team": "Brazil", "side": "senior"}) as recording:
        recording.add_sound(np.concatenate([clip("direction"), silence(1), clip("role")]))
    run("--draft")
    path = home / "recordings" / "labels.csv"
    with pytest.raises(VoicecoachError, match="is there already"):
        run("--draft")
    with path.open(encoding="utf-8-sig", newline="") as file:
        first, second = csv.DictReader(file)
    # A label that disagrees with the sound must show as a miss.
    second |= {"text": "Over there!", "group": "children"}
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([first, first.values(), second.values()])

    table = run(path.parent, "--condition", "quiet", "--misses")
    assert "all\n  quiet        2 100.0     - 100.0     -     -     - 100.0   0.0  50.0" in table
    assert "all: children\n  quiet        1" in table
    assert "due: nothing; made: foul:role" in table


def test_vosk_is_scored_too(korean_vosk, home, tmp_path):
    # With a words.txt, as the large models have. A short one is far quicker to learn.
    whole = korean_vosk.resolve()
    korean_vosk.unlink()
    shutil.copytree(whole, korean_vosk, copy_function=os.symlink)
    (korean_vosk / "graph" / "words.txt").write_text("학교 1\n여기 2\n", encoding="utf-8")
    (home / "words").mkdir()
    shutil.copy(DATA / "ko.toml", home / "words")
    save(tmp_path / "right.wav", espeak("오른쪽", "ko", tmp_path))
    (tmp_path / "labels.csv").write_text("file,text\nright.wav,오른쪽\n", encoding="utf-8")
    options = ("--engine", "vosk", "--language", "ko", "--team", DATA / "korea.toml")
    [row] = measured(tmp_path, *options, "--condition", "quiet")
    assert (row["fouls"], row["names"], row["exact"]) == (100, None, 100)


@pytest.fixture
def two_names(tmp_path, whisper):
    for team, text in {"brazil": "Toninho Topinho!", "italy": "Arrabbiato Rigatoni!"}.items():
        save(tmp_path / f"{team}.wav", SAYING[text].sound())
    rows = "brazil.wav,brazil,Toninho Topinho\nitaly.wav,italy,Arrabbiato Rigatoni"
    (tmp_path / "labels.csv").write_text(f"file,team,text\n{rows}")
    return tmp_path


def test_delay_and_endurance_time_real_rulings(two_names):
    rows = measured(two_names, "--measure", "delay", "--measure", "endurance", "--minutes", 0.05)
    [live] = [row for row in rows if row.get("of") == "last_word"]
    parts = [row for row in rows if row["kind"] == "endurance"]
    assert live["count"] >= 2
    assert live["median_ms"] > 0
    assert sum(part["delay"]["count"] for part in parts if part["delay"]) >= 2
    assert all(part["memory_mb"] > 80 for part in parts)


@pytest.mark.usefixtures("whisper")
def test_a_foul_in_talk_labelled_legal_is_a_false_foul(tmp_path):
    save(tmp_path / "left.wav", clip("direction"))
    (tmp_path / "labels.csv").write_text("file,team,text\nleft.wav,brazil,Over there")
    total, *fouls = measured(tmp_path, "--measure", "legal", "--minutes", 0.05)
    assert (total["phrases"], total["false_fouls"]) == (2, 2)
    assert [foul["file"] for foul in fouls] == ["left.wav"] * 2


def test_cost_runs_the_real_match(two_names, monkeypatch):
    monkeypatch.setattr(footprint, "_STARTS", 1)
    monkeypatch.setattr(cost, "_IDLE_SECONDS", 2)
    rows = measured(two_names, "--measure", "cost", "--minutes", 0.05)
    figures = {row["of"]: row["value"] for row in rows}
    assert figures["speech_cpu_ms"] > figures["silence_cpu_ms"] > 0
    assert figures["peak_memory_mb"] > 80
    assert figures["start_ms"] > 100


def test_a_python_without_faster_whisper_is_named(whisper_model):
    with pytest.raises(VoicecoachError, match="No module named 'faster_whisper'"):
        cost.stock_cost(sys.executable, whisper_model, bundled_clips()[:1], HISS, 5, print)
