"""The live path, through real sounddevice streams on PulseAudio null sinks."""

import time

import numpy as np
import pytest

from tests.support import (
    Running,
    Terminal,
    clip,
    has_fallen_silent,
    label,
    labels,
    run,
    says,
    silence,
    until,
    whistles,
)
from voicecoach.audio.files import read_whole
from voicecoach.audio.sound import RATE

pytestmark = pytest.mark.usefixtures("whisper")

LISTEN = ("listen", "--team", "brazil", "--json", "--mic", "mic_a")


def test_sound_in_and_the_ruling_spoken_out(pulse, whisper_model, home):
    with (
        Running(*LISTEN, "--speak", "--speaker", "spk_b") as running,
        pulse.overhear("b") as spoken,
    ):
        running.wait_for('"listening"')
        pulse.play("a", clip("name-pass-number"))
        running.wait_for('"foul"')
        until(lambda: whistles(spoken()) and has_fallen_silent(spoken()))
        assert running.interrupt() == 0
        assert labels(running.calls()) == "name:3 pass foul:number"
        assert whistles(spoken()) == 1
        end = np.flatnonzero(np.abs(spoken()) > 0.01)[-1]
        assert says(spoken()[end - 2 * RATE :], "number", whisper_model)
    assert list(home.iterdir()) == []


def test_its_own_voice_in_the_microphone_causes_no_call(pulse):
    with Running(*LISTEN, "--speak", "--speaker", "spk_a") as running, pulse.overhear("a") as room:
        running.wait_for('"listening"')
        # Its answers contain "left", "shoot" and a whole name.
        for shout, ruling in (("direction", '"foul"'), ("name-shoot", '"shoot"')):
            pulse.play("a", clip(shout))
            running.wait_for(ruling)
            time.sleep(5)
        assert labels(running.calls()) == "name:2 foul:direction name:6 shoot"
        assert whistles(room()) == 2


def test_it_keeps_listening_while_it_speaks(pulse):
    with Running(*LISTEN, "--speak", "--speaker", "spk_a") as running:
        running.wait_for('"listening"')
        pulse.play("a", clip("wrong-side"))
        # Live timing differs from run to run, and not every such shout is heard: allow four.
        for _ in range(4):
            time.sleep(4)
            pulse.play("a", clip("direction"))
            time.sleep(0.7)
            pulse.play("a", clip("name-shoot"))
            if running.sees('"shoot"', seconds=4):
                break
        first, *fouls, shot = (
            label(call) for call in running.calls() if "name" not in call["kind"]
        )
        assert (first, set(fouls), shot) == ("foul:wrong_side", {"foul:direction"}, "shoot")


def test_an_all_zero_microphone_is_reported_and_can_recover(pulse, home):
    with Running(*LISTEN, "--record") as running:
        running.wait_for("only silence (all zeros)")
        pulse.play("a", clip("wrong-side"))
        running.wait_for('"wrong_side"')
    [sound] = (home / "recordings").glob("*.wav")
    assert len(read_whole(sound)) > 3 * RATE, "the recording survives a kill"


def test_an_unplugged_headset_hears_and_speaks_again_when_it_is_back(pulse):
    with Running(*LISTEN, "--speak", "--speaker", "spk_b") as running:
        running.wait_for('"listening"')
        pulse.unplug()
        running.wait_for("'mic_a' was lost")
        pulse.plug_in()
        running.wait_for("is back")
        with pulse.overhear("b") as spoken:
            pulse.play("a", clip("name-shoot"))
            running.wait_for('"shoot"')
            until(lambda: whistles(spoken()) == 1)
        assert running.interrupt() == 0


def test_with_push_to_talk_only_what_follows_the_key_is_heard(pulse):
    with Terminal(*LISTEN, "--push-to-talk") as terminal:
        terminal.wait_for('"listening"')
        pulse.play("a", np.concatenate([clip("direction"), silence(2)]))
        with terminal.holding("m"):
            pulse.play("a", clip("name-shoot"))
            terminal.wait_for('"shoot"')
        assert "foul" not in terminal.shown
        terminal.press("q")
        assert terminal.finish() == 0


def test_an_unknown_microphone_lists_the_real_ones(pulse):
    result = run("listen", "--team", "brazil", "--mic", "tuba")
    [line] = result.err.splitlines()
    assert result.status == 1
    assert "mic_a" in line


def test_check_speaks_and_hears_a_name(pulse):
    with (
        pulse.overhear("b") as spoken,
        Running("check", "--mic", "mic_a", "--speaker", "spk_b") as running,
    ):
        running.wait_for('Shout "Toninho Topinho"')
        pulse.play("a", clip("name-pass-number"))
        assert running.finish() == 0
        assert "I heard Toninho Topinho" in "".join(running.lines)
        assert whistles(spoken()) == 1


def test_check_says_what_is_missing():
    result = run("check")
    assert result.status == 1
    assert "No speaker was found" in result.out
    assert "No microphone was found" in result.out
