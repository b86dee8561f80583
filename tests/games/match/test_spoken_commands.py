"""Commands to a match's referee, in synthetic voices, through the real recogniser."""

import csv

from tests.support import DATA, silence
from voicecoach import load_team
from voicecoach.audio.files import read_whole
from voicecoach.benchmark.clips import Coach
from voicecoach.benchmark.staged_match import endless_setup
from voicecoach.games.match.session.interpreter import match_referee
from voicecoach.hearing.engines import start_engine
from voicecoach.session.calls import spoken_calls

FOLDER = DATA / "commands"
REFEREE = match_referee(endless_setup([Coach(load_team(name)) for name in ("brazil", "italy")]))


def test_a_command_is_heard_whole_and_other_talk_to_the_referee_is_none(whisper_model):
    engine = start_engine(whisper_model, REFEREE.vocabulary)

    def commands(file):
        calls = spoken_calls([read_whole(FOLDER / file), silence(1)], engine, REFEREE)
        return ", ".join(call.command or call.text for call in calls)

    rows = csv.DictReader((FOLDER / "labels.csv").read_text(encoding="utf-8").splitlines())
    due = {row["file"]: row["command"] for row in rows}
    assert {file: commands(file) for file in due} == due
