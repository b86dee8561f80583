"""Sound files that were wired, scaled or closed wrongly give the same sound as good ones."""

import struct

import av
import numpy as np
import pytest

from tests.support import clip, save
from voicecoach.audio.files import SoundFile, read_whole
from voicecoach.audio.sound import RATE, decibels
from voicecoach.errors import VoicecoachError

SOUND = clip("name-pass-number")


def assert_same(heard, level_db=1):
    assert len(heard) == len(SOUND)
    assert np.corrcoef(heard, SOUND)[0, 1] > 0.99
    assert decibels(heard) == pytest.approx(decibels(SOUND), abs=level_db)


def test_an_inverted_channel_does_not_cancel_the_other(tmp_path):
    hiss = np.random.default_rng(1).normal(0, 0.002, (2, len(SOUND)))
    path = save(tmp_path / "a.wav", np.stack([SOUND, -0.9 * SOUND]) + hiss, layout="stereo")
    assert_same(read_whole(path))


def test_the_leak_between_two_microphones_turns_neither_over(tmp_path):
    path = save(tmp_path / "a.wav", [SOUND, -0.3 * SOUND], "pcm_f32le", layout="stereo")
    with SoundFile(path) as file:
        assert np.allclose(np.hstack(list(file.blocks()))[1], -0.3 * SOUND)


@pytest.mark.parametrize(("scale", "codec"), [(2**15, "pcm_f32le"), (2**31, "pcm_f64le")])
def test_floats_scaled_like_integers(tmp_path, scale, codec):
    assert_same(read_whole(save(tmp_path / "a.wav", SOUND * scale, codec)), level_db=6)


def test_one_wild_float_does_not_turn_the_rest_down(tmp_path):
    heard = read_whole(save(tmp_path / "a.wav", np.append(SOUND, [0] * 999 + [1e9]), "pcm_f32le"))
    assert_same(heard[: len(SOUND)])


@pytest.mark.parametrize("stated", [0, 2, 30_001, 2 * len(SOUND)])
def test_a_wav_is_read_past_a_short_header_but_not_into_its_tags(tmp_path, stated):
    data = bytearray(save(tmp_path / "a.wav", SOUND).read_bytes())
    start = data.index(b"data") + 8
    struct.pack_into("<I", data, start - 4, stated)
    struct.pack_into("<I", data, 4, start - 8 + stated)
    tags = b"LIST\4\0\0\0INFO" * (stated == 2 * len(SOUND))
    (tmp_path / "a.wav").write_bytes(data + tags)
    assert_same(read_whole(tmp_path / "a.wav"))


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_a_video_may_outlast_its_sound_but_not_be_cut_off(tmp_path, name):
    path, frame = tmp_path / name, av.AudioFrame.from_ndarray(SOUND[None], "fltp", "mono")
    frame.sample_rate, frame.pts = RATE, 0
    with av.open(str(path), "w", options={"movflags": "faststart"}) as file:
        picture = file.add_stream("mpeg4", 5, width=16, height=16)
        sound = file.add_stream("aac", RATE, layout="mono")
        packets = sound.encode(frame) + sound.encode(None)
        for _ in range(40):
            packets += picture.encode(av.VideoFrame(16, 16, "yuv420p"))
        file.mux(packets + picture.encode(None))
    assert len(read_whole(path)) == pytest.approx(len(SOUND), abs=RATE // 5)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(VoicecoachError, match="cut off"):
        read_whole(path)
