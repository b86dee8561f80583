"""Whisper on ONNX Runtime: its transcripts, and rescoring a word in one. Voices are synthetic."""

import os
import subprocess
import sys
from itertools import pairwise, product

import numpy as np
import pytest

from tests.support import clip, labels, silence
from voicecoach import Referee, load_team
from voicecoach.audio.sound import RATE
from voicecoach.hearing.mel import mel_power
from voicecoach.hearing.whisper.engine import WhisperEngine
from voicecoach.hearing.whisper.model import WhisperModel
from voicecoach.hearing.whisper.timing import best_path
from voicecoach.hearing.whisper.transcript import Transcript
from voicecoach.hearing.words import Word
from voicecoach.referee.tokens import keys_of
from voicecoach.session.calls import spoken_calls


@pytest.fixture(scope="module")
def model(whisper_model):
    return WhisperModel(whisper_model.folder, "en")


@pytest.mark.parametrize("more_seconds", [0, 0.3, 2])
def test_a_short_sound_is_written_once_with_its_times(model, more_seconds):
    words = Transcript(model, mel_power(np.append(clip("role"), silence(more_seconds)))).words
    assert keys_of(" ".join(word.text for word in words)).count("goalkeeper") == 1
    assert all(one.start < one.end <= next_.start for one, next_ in pairwise(words))
    assert words[-1].start < len(clip("role")) / RATE


def test_rescoring_tells_a_word_that_was_said_from_one_that_sounds_like_it(model):
    transcript = Transcript(model, mel_power(clip("role")))
    said, near = (transcript.rescored(word, end=0.8) for word in ("goalkeeper", "golden"))
    assert (said.loss, said.text) == (0, transcript.text)
    assert near.loss > 2
    assert keys_of(near.written) == ("goalkeeper",)
    assert "golden" in keys_of(near.text)


@pytest.mark.parametrize(
    ("written", "phrase", "text", "is_as_written"),
    [
        ("Go to C-five.", "five", "Go to C-five.", True),
        ("Five-a-side, then.", "five", "Five-a-side, then.", True),
        ("The mid-fielder!", "mid fielder", "The mid-fielder!", True),
        ("Centerback, go!", "center back", "Center back, go!", True),
        ("Now nachlinks.", "nach links", "Now nach links.", True),
        ("Now d'va.", "два", "Now два.", True),
        ("It is a head.", "ahead", "It is a head.", True),
        ("Forty-fife.", "five", "Forty-five.", False),
        ("Stop. Hive, go.", "five", "Stop. Five, go.", False),
    ],
)
def test_rescoring_keeps_all_that_stands_round_a_word(model, written, phrase, text, is_as_written):
    transcript = Transcript(model, mel_power(clip("role")))
    transcript.words = [Word(each) for each in written.split()]
    found = transcript.rescored(phrase, end=0)
    assert (found.text, found.loss == 0) == (text, is_as_written)


def test_whisper_alone_rules_on_a_coach(whisper_model):
    referee = Referee(load_team("brazil"))
    engine = WhisperEngine(whisper_model.folder, referee.vocabulary)
    heard = (
        spoken_calls([clip(n), silence(1)], engine, referee) for n in ("direction", "legal-talk")
    )
    assert list(map(labels, heard)) == ["name:2 foul:direction", "name:4 pass"]


def worth(fits, firsts, shares):
    """A row that `shares` its last column with the next has it too."""
    stops = [first + shared for first, shared in zip(firsts[1:], shares, strict=True)]
    spans = list(zip(firsts, [*stops, fits.shape[1]], strict=True))
    if any(stop <= first for first, stop in spans):
        return -np.inf
    return sum(row[first:stop].sum() for row, (first, stop) in zip(fits, spans, strict=True))


@pytest.mark.parametrize("seed", range(20))
def test_no_path_is_better_than_the_best(seed):
    chance = np.random.default_rng(seed)
    rows, columns = chance.integers(1, 5), chance.integers(1, 6)
    fits = chance.normal(size=(rows, columns))

    def most(firsts):
        return max(worth(fits, firsts, shares) for shares in product((0, 1), repeat=rows - 1))

    others = ([0, *rest] for rest in product(range(columns), repeat=rows - 1))
    assert most(best_path(fits)) == pytest.approx(max(map(most, others)))


def test_onnx_runtime_is_told_not_to_report_before_anything_can_import_it():
    ask = "import os, sys, voicecoach; print(os.environ[NAME], 'onnxruntime' in sys.modules)"
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    command = [sys.executable, "-c", f"NAME = 'ORT_DISABLE_TELEMETRY'; {ask}"]
    assert subprocess.check_output(command, env=environment, text=True).split() == ["1", "False"]
