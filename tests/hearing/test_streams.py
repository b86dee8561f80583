"""Parting the sound into two voices, with the real networks. The voices are synthetic."""

import numpy as np
import pytest

from tests.support import DATA
from voicecoach.audio.files import read_whole
from voicecoach.audio.sound import RATE
from voicecoach.hearing.mel import mel_power
from voicecoach.hearing.spotter.network import Network
from voicecoach.hearing.spotter.streams import Streams


@pytest.mark.parametrize("block", [1700, 4096, 5 * RATE])
def test_no_step_is_lost_or_doubled_however_the_sound_arrives(whisper_model, block):
    streams, sound = Streams(Network(whisper_model.folder)), np.zeros(5 * RATE, np.float32)
    sound[[RATE, 3 * RATE, 4 * RATE + 3200]] = 1
    for start in range(0, len(sound), block):
        streams.add(sound[start : start + block])
    loudness = streams.power(0, streams.steps).sum(axis=1)
    assert len(loudness) == 500
    assert list(np.flatnonzero(loudness > loudness.max() / 2)) == [100, 300, 420]


@pytest.mark.parametrize("number", [1, 2, 3])
def test_two_voices_at_once_are_parted_better_than_by_the_spotters_own_masks(whisper_model, number):
    clips = (read_whole(DATA / "attacks" / f"{t}-name-{number}.flac") for t in ("red", "blue"))
    voices = [np.pad(each / each.std(), (0, RATE))[: RATE * 6 // 5] / 20 for each in clips]
    power, true = mel_power(sum(voices)), np.sqrt([*map(mel_power, voices)])
    streams = Streams(network := Network(whisper_model.folder))
    streams.add(sum(voices))

    def error(masks):
        return min(np.square(np.sqrt(power * each) - true).sum() for each in (masks, masks[::-1]))

    assert error(streams.masks(0, streams.steps)) < 0.95 * error(network(power)[1])
