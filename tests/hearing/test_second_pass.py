"""What the tuned encoder writes for short phrases in noise. The voices are synthetic."""

import csv

import numpy as np
import pytest

from tests.support import DATA
from voicecoach.audio.files import read_whole
from voicecoach.benchmark.room import at_level, gain, trimmed, with_echo
from voicecoach.hearing.mel import mel_power
from voicecoach.hearing.whisper.model import WhisperModel
from voicecoach.hearing.whisper.transcript import Transcript
from voicecoach.referee.tokens import keys_of

FOLDER = DATA / "attacks"
ROWS = list(csv.DictReader((FOLDER / "labels.csv").read_text(encoding="utf-8").splitlines()))


@pytest.fixture(scope="module")
def talk():
    """Harmless phrases, many of them near misses, over a crowd that says them backwards."""
    rows, chance = [row for row in ROWS if row["kind"] == "talk"], np.random.default_rng(0)
    sounds = [at_level(with_echo(trimmed(read_whole(FOLDER / row["file"]))), 1) for row in rows]
    crowd = sum(np.roll(np.concatenate(sounds)[::-1], at) for at in chance.integers(10**6, size=8))

    def heard(sound):
        noise = np.roll(crowd, chance.integers(len(crowd)))[: len(sound)]
        return mel_power(np.float32(sound + at_level(noise, gain(-8))))

    return [(row["text"], heard(sound)) for row, sound in zip(rows * 2, sounds * 2, strict=True)]


def test_it_gets_most_words_and_does_not_lean_towards_costly_ones(whisper_model, talk):
    model = WhisperModel(whisper_model.folder, "en", is_tuned=True)
    written = [(keys_of(text), keys_of(Transcript(model, power).text)) for text, power in talk]
    assert np.mean([word in words for said, words in written for word in said]) > 0.5
    assert not [words for _, words in written if {"shoot", "right", "left", "five"} & {*words}]
