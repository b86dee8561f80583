"""Whole matches from sound alone, through the real recogniser. The voices are synthetic."""

import time

import numpy as np
import pytest

from tests.games.match.typed_match import SETUP
from tests.support import CLIPS, Running, Terminal, clip, run, save, speech, whistles
from voicecoach.audio.files import SoundFile
from voicecoach.audio.sound import RATE
from voicecoach.games.match.lines import acknowledgement

pytestmark = pytest.mark.usefixtures("whisper")

MATCH = ("match", "--red", "brazil", "--blue", "italy", "--dice", "box")
RULINGS = ("pass", "foul", "shoot", "goal", "no_shot", "miss")
HALTED = ("verification", "whose_shot")
STEREO_STORY = (
    "pass:red pass:blue foul:red shoot:blue goal:blue shoot:red no_shot:red shoot:blue goal:blue"
)


def story(events):
    return " ".join(
        f"{event['kind']}:{event['team']}" for event in events if event["kind"] in RULINGS
    )


def channels(name):
    with SoundFile(CLIPS / name) as file:
        return np.concatenate(list(file.blocks()), axis=1)


def test_two_overlapping_coaches_on_two_leaking_channels():
    result = run(*MATCH, "--json", "--goals", "2", "--stereo", CLIPS / "stereo-match.flac")
    assert story(result.events) == STEREO_STORY
    assert (result.events[-1]["kind"], result.events[-1]["score"]) == (
        "full_time",
        {"red": 0, "blue": 2},
    )


def test_two_recordings_of_unequal_gain_and_slightly_out_of_step(tmp_path):
    red, blue = channels("stereo-match.flac")[:, : 26 * RATE]
    files = save(tmp_path / "red.wav", red), save(tmp_path / "blue.wav", np.pad(blue / 2, (320, 0)))
    assert story(run(*MATCH, "--json", *files).events) == "pass:red pass:blue foul:red shoot:blue"


def test_one_microphone_with_bare_cues_and_chattering_players():
    result = run(*MATCH, "--json", "--goals", "1", CLIPS / "mono-match.flac")
    assert story(result.events) == "pass:red pass:blue foul:blue shoot:red goal:red"
    assert result.events[-1]["kind"] == "full_time"


def test_the_demo_gives_json_and_stops_at_ctrl_c():
    with Running("demo", "--json") as running:
        running.wait_for('"kind": "pass"')
        assert running.interrupt() == 130
    assert story(running.events).startswith("pass:red")


@pytest.mark.parametrize("team", SETUP.benches)
def test_a_pass_is_acknowledged_in_under_half_a_second(team):
    line = acknowledgement(team)
    assert len(speech(line.text, line.brisk)) < RATE / 2


def test_a_shoot_over_an_announcement_is_ruled_and_the_referee_never_rules_on_itself(pulse):
    devices = ("--mic", "mic_a", "--mic", "mic_b", "--speaker", "spk_a", "--speak")
    with Running(*MATCH, "--json", *devices) as running, pulse.overhear("a") as room:
        running.wait_for('"listening"')
        time.sleep(9)
        pulse.play("a", channels("demo-match.flac")[0, : 2 * RATE])
        running.wait_for('"kick_off"')
        time.sleep(3)
        # Live timing differs from run to run, and not every such shout is heard: allow four.
        for _ in range(4):
            pulse.play("a", clip("direction"))
            running.wait_for('"kind": "foul"')
            # The foul and the new scheme take over two seconds to announce.
            time.sleep(0.5)
            pulse.play("a", clip("name-shoot"))
            # A voice that is mixed with the referee's own may not be known for red's.
            if running.sees('"verification"', seconds=7) or running.events[-1]["kind"] in HALTED:
                break
        # The verification says "shoots", and ends with "correct".
        time.sleep(6)
        assert running.interrupt() == 0
        assert running.events[-1]["kind"] in HALTED, "".join(running.lines)
        fouls = story(running.events).removesuffix(" shoot:red").split()
        assert set(fouls) == {"foul:red"}
        assert whistles(room()) == len(fouls) + 2


def test_a_lost_microphone_pauses_the_match_and_it_goes_on_when_that_is_back(pulse):
    with Terminal(*MATCH, "--json", "--mic", "mic_a", "--speaker", "spk_b", "--speak") as terminal:
        terminal.wait_for('"listening"')
        terminal.press("k")
        terminal.wait_for('"kick_off"')
        pulse.suspend("a")
        terminal.wait_for("The microphone was lost. Paused")
        time.sleep(7)
        terminal.press("s")
        terminal.wait_for('"status"')
        assert "microphone_back" not in terminal.shown, "listed, but still silent"
        pulse.suspend("a", False)
        terminal.wait_for('"play_on"')
        pulse.play("a", clip("name-shoot"))
        terminal.wait_for("Red calls Guaranildo Pedalada.")


def test_a_microphone_each_with_the_scoreboard_and_keys(pulse):
    with Terminal(*MATCH, "--mic", "mic_a", "--mic", "mic_b", "--no-speak") as terminal:
        terminal.wait_for('Say "referee, kick off"')
        terminal.press("k")
        terminal.wait_for("Kick-off!")
        pulse.play("a", clip("name-shoot"))
        terminal.wait_for('Say "correct"')
        terminal.press("c4")
        terminal.wait_for("Goal for Brazil")
        terminal.press("kxr")
        terminal.wait_for("Penalty to blue")
        pulse.unplug()
        terminal.wait_for("was lost")
        terminal.press("q")
        assert terminal.finish() == 0
    assert run("match", "--resume", "--typed", "--json").events[-1]["score"] == {
        "red": 1,
        "blue": 0,
    }
