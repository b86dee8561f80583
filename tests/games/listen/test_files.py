"""Real sound files through the real Whisper engine."""

import json
import sys
import tracemalloc

import numpy as np
import pytest

from tests.support import CLIPS, clip, labelled_clips, labels, run, save, silence
from voicecoach import Referee, load_team
from voicecoach.audio.files import SoundFile, mono, read_whole
from voicecoach.audio.sound import RATE
from voicecoach.hearing.engines import start_engine
from voicecoach.session.calls import spoken_calls

pytestmark = pytest.mark.usefixtures("whisper")

LISTEN = ("listen", "--team", "brazil", "--json")
SHOUT = CLIPS / "name-pass-number.flac"
SHOUT_CALLS = "name:3 pass foul:number"
LOSSLESS = [
    ("24bit.wav", "pcm_s24le", 96_000, "stereo"),
    ("float.wav", "pcm_f32le", 44_100, "stereo"),
    ("double.wav", "pcm_f64le", 48_000, "mono"),
    ("lossless.flac", "flac", 96_000, "stereo"),
]
LOSSY = [
    ("8k.wav", "pcm_s16le", 8_000, "mono"),
    ("8bit.wav", "pcm_u8", 22_050, "mono"),
    ("opus.ogg", "libopus", 48_000, "mono"),
    ("small.mp3", "libmp3lame", 44_100, "stereo"),
    ("phone.m4a", "aac", 44_100, "mono"),
]


def test_every_bundled_clip_is_ruled_as_labelled():
    rows = labelled_clips()
    result = run(*LISTEN, "--people", "Jennifer", *(CLIPS / row["file"] for row in rows))
    assert result.events[0] == {
        "kind": "engine",
        "engine": "whisper",
        "model": "whisper-base.en-spotter6",
    }
    heard = {row["file"]: labels(result.calls(CLIPS / row["file"])) for row in rows}
    assert heard == {row["file"]: row["expect"] for row in rows}


@pytest.mark.parametrize(("name", "codec", "rate", "layout"), LOSSLESS)
def test_every_lossless_format_gives_the_same_sound(tmp_path, name, codec, rate, layout):
    sound = read_whole(SHOUT)
    again = read_whole(save(tmp_path / name, sound, codec, rate, layout))
    assert len(again) == pytest.approx(len(sound), abs=2)
    assert np.corrcoef(sound[:-2], again[: len(sound) - 2])[0, 1] > 0.995
    # Sharing one channel between two takes 3 dB from each.
    assert again.std() / sound.std() == pytest.approx(1 if layout == "mono" else 0.707, abs=0.02)


def test_every_lossy_format_gives_the_same_calls(tmp_path):
    sound = read_whole(SHOUT)
    files = [save(tmp_path / name, sound, *how) for name, *how in LOSSY]
    files.append(save(tmp_path / "one-sided.wav", [0 * sound, sound], layout="stereo"))
    files.append(save(tmp_path / "faint.wav", sound / 50))
    result = run(*LISTEN, *files)
    assert (result.status, result.err) == (0, "")
    assert {file.name: labels(result.calls(file)) for file in files} == {
        file.name: SHOUT_CALLS for file in files
    }


def test_silence_and_noise_give_no_calls(tmp_path):
    white = np.random.default_rng(1).normal(0, 0.1, 6 * RATE)
    time = np.arange(6 * RATE) / RATE
    sounds = {
        "silence": silence(6),
        "hiss": white,
        "rumble": np.convolve(white, np.ones(40) / 10, "same"),
        "hum": 0.3 * np.sin(2 * np.pi * 110 * time),
        "claps": 5 * white * np.exp(-40 * (time % 0.4)),
    }
    result = run(
        *LISTEN, *(save(tmp_path / f"{name}.wav", sound) for name, sound in sounds.items())
    )
    assert (result.status, result.calls()) == (0, [])


def test_each_bad_file_gets_one_line_and_the_rest_are_heard(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.wav").touch()
    (tmp_path / "notes.mp3").write_text("Buy milk.\n" * 100)
    (tmp_path / "list.m3u8").write_text(f"#EXTM3U\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\n{SHOUT}\n")
    causes = {"empty.wav": "is empty", "notes.mp3": "not a sound", "list.m3u8": "not a sound"}
    causes |= {"gone.wav": "cannot be read", ".": "cannot be read"}
    hiss = np.random.default_rng(1).normal(0, 0.001, len(read_whole(SHOUT)))
    for name, *how in LOSSLESS + LOSSY:
        sound = read_whole(SHOUT) if name == "float.wav" else hiss
        whole = save(tmp_path / name, sound, *how).read_bytes()
        (tmp_path / name).write_bytes(whole[: len(whole) * 2 // 3])
        causes[name] = "cut off"
    result = run(*LISTEN, *causes, SHOUT)
    assert result.status == 1
    problems = [line for line in result.err.splitlines() if not line.endswith("%")]
    for line, (name, cause) in zip(problems, causes.items(), strict=True):
        assert line.startswith(f"{name}: ")
        assert cause in line
    assert labels(result.calls("float.wav")).startswith("name:3")
    assert labels(result.calls(SHOUT)) == SHOUT_CALLS


def test_times_are_from_the_start_of_each_file(tmp_path):
    late = save(tmp_path / "late.wav", np.concatenate([silence(10), read_whole(SHOUT)]))
    result = run(*LISTEN, SHOUT, late)
    assert result.calls(SHOUT)[0]["start"] == pytest.approx(0.25, abs=0.2)
    for early, later in zip(result.calls(SHOUT), result.calls(late), strict=True):
        assert early["start"] < early["end"]
        assert later["end"] == pytest.approx(early["end"] + 10, abs=0.3)


def test_a_coach_who_never_pauses_loses_no_call(tmp_path):
    trim = RATE // 4
    run_on = [
        clip(name)[trim:-trim] for name in ("name-pass-number", "legal-talk", "direction") * 2
    ]
    result = run(*LISTEN, save(tmp_path / "run-on.wav", np.concatenate(run_on)))
    assert labels(result.calls()) == " ".join(
        [SHOUT_CALLS, "name:4 pass name:2 foul:direction"] * 2
    )


def test_a_long_file_streams_in_flat_memory(tmp_path, whisper_model):
    path = save(tmp_path / "long.flac", np.concatenate([silence(120), read_whole(SHOUT)]), "flac")
    referee = Referee(load_team("brazil"))
    engine = start_engine(whisper_model, referee.vocabulary)
    held = []

    def traced_until_the_shout(blocks):
        tracemalloc.start()
        for block in blocks:
            if not held and block.any():
                held.append(tracemalloc.get_traced_memory()[0])
                tracemalloc.stop()
            yield mono(block)

    with SoundFile(path) as file:
        calls = spoken_calls(traced_until_the_shout(file.blocks()), engine, referee)
        assert labels(calls) == SHOUT_CALLS
    assert held[0] < 3e6, "two minutes of sound is 8 MB"


def test_sound_is_kept_when_asked(home):
    run(*LISTEN, "--record", SHOUT)
    calls, sound = sorted((home / "recordings").iterdir())
    header, *kept = map(json.loads, calls.read_text().splitlines())
    assert (header["format"], labels(kept)) == (1, SHOUT_CALLS)
    assert read_whole(sound) == pytest.approx(read_whole(SHOUT), abs=1e-4)


def test_unasked_nothing_is_kept_and_nothing_touches_the_network(home):
    guard = (
        "import os, sys; "
        "sys.addaudithook(lambda name, _: name in ('socket.connect', 'socket.getaddrinfo') "
        "and os._exit(9)); from voicecoach.cli.main import main; main()"
    )
    result = run(*LISTEN, SHOUT, command=[sys.executable, "-c", guard], cwd=home)
    assert (result.status, labels(result.calls())) == (0, SHOUT_CALLS)
    assert list(home.iterdir()) == []
