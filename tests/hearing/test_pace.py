"""Keeping up on a slow computer, with the real engines and a lag that the test controls."""

import sys
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest

from tests import support
from tests.support import Running, labels, silence
from voicecoach import Referee, load_team
from voicecoach.audio.sound import RATE
from voicecoach.audio.track import Track
from voicecoach.benchmark.labels import bundled_clips
from voicecoach.hearing import pace
from voicecoach.hearing.catalogue import EngineName, find_offer
from voicecoach.hearing.engines import (
    choose_model,
    smaller_models,
    smaller_offer,
)
from voicecoach.hearing.pace import PacedEngine
from voicecoach.hearing.store import Model, ModelStore
from voicecoach.hearing.transcriber import Transcriber
from voicecoach.hearing.words import Word
from voicecoach.session.calls import spoken_calls
from voicecoach.session.listener import BreathListener
from voicecoach.session.live.mixer import Mixer, Route

REFEREE = Referee(load_team("brazil"))
NAME = bundled_clips()[0].sound()
ON_TIME, LATE, STALE = 0.4, 2.0, 3.0


@pytest.fixture(scope="session")
def tiny_model(whisper_model):
    return ModelStore(whisper_model.folder.parent).get(find_offer("whisper-tiny"), lambda _: None)


@pytest.fixture(autouse=True)
def quick_to_judge(monkeypatch):
    monkeypatch.setattr(pace, "_HEARINGS_JUDGED", 4)


class Table:
    def __init__(self, models):
        store = ModelStore(models)
        self.engine = PacedEngine(choose_model(store, None, "en"), REFEREE.vocabulary, store)
        self.behind, self.warnings = 0.0, []
        self.engine.follow(lambda: self.behind, self.warnings.append)

    def hearings(self, *lags):
        for self.behind in lags:
            self.engine.decoder(0).hear(NAME, is_due=True)

    def calls(self, behind):
        self.behind = behind
        return labels(spoken_calls([NAME, silence(1)], self.engine, REFEREE))


@pytest.mark.usefixtures("whisper")
def test_stale_speech_is_skipped_and_one_stall_changes_no_model(models, monkeypatch):
    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=lambda: 0))
    table = Table(models)
    assert table.calls(STALE) == ""
    table.hearings(*[STALE] * 20)
    assert table.calls(ON_TIME) == "name:3"
    assert table.warnings == ["This computer fell behind, so some speech was skipped."]

    # On a computer that never catches up, no hearing is made that could be late.
    monkeypatch.setattr(pace, "time", SimpleNamespace(monotonic=count(10).__next__))
    table.hearings(*[STALE] * 10)
    assert "too slow for whisper-base" in table.warnings[1]


@pytest.mark.usefixtures("whisper")
def test_vosk_is_offered_in_place_of_the_spotter(models, tiny_model):
    (models / tiny_model.name).symlink_to(tiny_model.folder)
    table = Table(models)
    table.hearings(*[LATE] * 3)
    [warning] = table.warnings
    assert warning.startswith("This computer is too slow for whisper-base")
    assert warning.endswith("voicecoach models get vosk")
    assert table.calls(ON_TIME) == "name:3"


def test_a_slow_computer_is_told_the_command_and_takes_up_what_it_fetches(
    models, whisper_model, tiny_model
):
    # Under another name, it stands for any Whisper that has no spotter.
    (models / "whisper-base").symlink_to(whisper_model.folder)
    table = Table(models)
    table.hearings(*[LATE] * 3)
    [warning] = table.warnings
    assert warning.startswith("This computer is too slow for whisper-base")
    assert warning.endswith("voicecoach models get whisper-tiny")

    (models / tiny_model.name).symlink_to(tiny_model.folder)
    table.hearings(*[LATE] * 2)
    assert table.calls(ON_TIME) == "name:3"
    assert table.engine.model.name == "whisper-tiny"
    assert "whisper-tiny takes over" in table.warnings[1]


def test_a_damaged_smaller_model_is_passed_over(models, whisper_model):
    (models / "whisper-base").symlink_to(whisper_model.folder)
    (models / "whisper-tiny").mkdir()
    for name in ("tokenizer.json", "decoder.onnx"):
        (models / "whisper-tiny" / name).touch()
    table = Table(models)
    table.hearings(*[LATE] * 3)
    assert "is damaged" in table.warnings[0]
    assert table.engine.model.name == "whisper-base"


class SlowComputer(Transcriber):
    """A microphone, a clock and an engine that takes three seconds over each hearing."""

    def __init__(self, shouts):
        self.sound = np.tile(np.concatenate([NAME, silence(0.3)]), shouts)
        self.track, self.position = Track(), 0

    @property
    def time(self):
        return self.position / RATE

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            block, start = self.sound[self.position :][: RATE // 10], self.position
            self.position += RATE // 10
            self.track.add(start, np.pad(block, (0, RATE // 10 - len(block))), self.time)

    def transcribe(self, samples):
        self.wait(3)
        return [Word("pass", 0, len(samples) / RATE)]


def test_the_delay_stays_bounded_however_long_it_goes_on(models, monkeypatch):
    computer, delays = SlowComputer(shouts=20), []
    monkeypatch.setattr(pace, "start_engine", lambda *_: computer)
    model = Model("slow", EngineName.VOSK, "en", models)
    engine = PacedEngine(model, REFEREE.vocabulary, ModelStore(models))

    def time_it(breath):
        delays.extend(computer.time - word.end for word in breath.words)
        return ()

    listener = BreathListener(engine, None, time_it)
    route = Route(SimpleNamespace(listener=lambda *_: listener), (computer.track,))
    mixer = Mixer(route, engine, lambda at: at, None, print, is_from_start=True)
    while computer.position < len(computer.sound):
        computer.wait(0.1)
        list(mixer.hear(computer.time))
    # Hearing every shout would have left it some twenty seconds behind.
    assert len(delays) >= 10
    assert max(delays) < pace.STALE_SECONDS + 3 + 1


SLOW_COMMAND = """
import time
from voicecoach.cli.main import main
from voicecoach.hearing.spotter.engine import SpottingDecoder
SpottingDecoder.hear = lambda *_: time.sleep(4) or []
main()
"""


@pytest.mark.usefixtures("whisper")
def test_a_live_microphone_is_paced(pulse, monkeypatch):
    monkeypatch.setattr(support, "COMMAND", [sys.executable, "-c", SLOW_COMMAND])
    with Running("listen", "--team", "brazil", "--json", "--mic", "mic_a") as running:
        running.wait_for('"listening"')
        pulse.play("a", np.tile(np.concatenate([NAME[: len(NAME) // 2], silence(0.4)]), 4))
        assert running.sees("some speech was skipped", seconds=40)


def test_what_counts_as_a_smaller_model(models):
    for name in ("whisper-base", "whisper-tiny"):
        (models / name).mkdir()
        (models / name / "decoder.onnx").touch()
        (models / name / "tokenizer.json").touch()
    for name in ("vosk-model-small-it-0.22", "unknown-language"):
        (models / name).mkdir()
        (models / name / "final.mdl").touch()
    store = ModelStore(models)
    base = choose_model(store, None, "it")
    tiny, vosk = smaller_models(store, base, "it")
    assert [base.name, tiny.name, vosk.language] == ["whisper-base", "whisper-tiny", "it"]
    assert smaller_models(store, base, "en") == [tiny]
    assert smaller_models(store, vosk, "it") == []
    assert smaller_offer(tiny, "de").name == "vosk-de"
    assert smaller_offer(tiny, "ko") is smaller_offer(vosk, "it") is None
