"""Commands to a match's referee, in synthetic voices, through the real recogniser."""

import csv

import numpy as np
import pytest

from tests.support import DATA, silence
from voicecoach import load_team
from voicecoach.audio.files import read_whole
from voicecoach.benchmark.clips import Coach
from voicecoach.benchmark.staged_match import endless_setup
from voicecoach.games.match.inputs import Nonsense, Order
from voicecoach.games.match.session.evidence import Evidence
from voicecoach.games.match.session.interpreter import MatchInterpreter, match_referee
from voicecoach.games.match.state import Match, Question, Topic
from voicecoach.hearing.engines import start_engine
from voicecoach.session.calls import spoken_calls

FOLDER = DATA / "commands"
SETUP = endless_setup([Coach(load_team(name)) for name in ("brazil", "italy")])
REFEREE = match_referee(SETUP)


@pytest.fixture(scope="module")
def engine(whisper_model):
    return start_engine(whisper_model, REFEREE.vocabulary)


def test_a_command_is_heard_whole_and_other_talk_to_the_referee_is_none(engine):
    def commands(file):
        calls = spoken_calls([read_whole(FOLDER / file), silence(1)], engine, REFEREE)
        return ", ".join(call.command or call.text for call in calls)

    rows = csv.DictReader((FOLDER / "labels.csv").read_text(encoding="utf-8").splitlines())
    due = {row["file"]: row["command"] for row in rows}
    assert {file: commands(file) for file in due} == due


def test_the_table_is_understood_in_its_own_words_and_bare_ones_need_a_question(engine):
    def orders(names, is_asking):
        clips = [read_whole(DATA / "answers" / f"{name}.flac") for name in names.split()]
        sound = np.concatenate([part for clip in clips for part in (clip, silence(0.7))])
        match = Match.before_kick_off(SETUP)
        match.question = Question(Topic.VERDICT, put_at=0) if is_asking else None
        interpreter = MatchInterpreter(SETUP, Evidence(has_speaker=False), lambda: match)
        heard = interpreter.listener(engine, [None], print).hear([sound[None]])
        return [
            (each.command.verb, each.command.number) if isinstance(each, Order) else "sorry"
            for each in heard
            if isinstance(each, Order | Nonsense)
        ]

    assert orders("all-correct is-that-right a-three", True) == [("correct", None), ("it was", 3)]
    assert orders("all-correct blind no-shot", False) == ["sorry", ("play on", None)]
