"""Whole attacks at a loud table, and harmless talk, in synthetic voices never trained on."""

import csv
from collections import Counter

import numpy as np
import pytest

from tests.support import DATA, labels, run, save
from voicecoach.audio.files import read_whole
from voicecoach.audio.sound import RATE
from voicecoach.benchmark.room import at_level, gain, trimmed, with_echo

pytestmark = pytest.mark.usefixtures("whisper")

FOLDER = DATA / "attacks"
ROWS = list(csv.DictReader((FOLDER / "labels.csv").read_text(encoding="utf-8").splitlines()))
PLAN = "name talk pass name talk talk pass name foul name talk pass name pass"


def pick(who, kind, chance):
    row = chance.choice([row for row in ROWS if (row["who"], row["kind"]) == (who, kind)])
    return at_level(trimmed(read_whole(FOLDER / row["file"])), gain(chance.uniform(-2, 2)))


def attack(at_once, chance):
    """Who says what, and when: a warm-up, the kick-off, both attacks, and red's SHOOT."""
    said, free = [], {}

    def say(who, kind, is_alone=True):
        at = (max(free.values(), default=0) if is_alone else free[who]) + chance.uniform(0.4, 1.2)
        sound = pick(who, kind, chance) * gain(-7 * (who == "player"))
        said.append((who, kind, round(at * RATE), sound))
        free[who] = at + len(sound) / RATE

    for who in ("red", "blue") * 3:
        say(who, "name")
    say("red", "kick_off")
    free["blue"] = free["red"]
    for kind in PLAN.split():
        for who in ("red", "blue"):
            say(who, kind, is_alone=not at_once)
    for kind in ("foul", "shoot", "foul"):
        say("player", kind)
    say("red", "name")
    say("red", "shoot")
    return said


def heard_by(coach, said, chance):
    sound = chance.normal(0, gain(-35), said[-1][2] + 4 * RATE)
    for who, _, at, shout in said:
        further_db = 0 if coach in (None, who) else 6 if who == "player" else 14
        shout = with_echo(shout) * gain(-further_db)
        sound[at : at + len(shout)] += shout
    return sound / 12


@pytest.mark.parametrize(
    ("at_once", "microphones", "least_share"),
    [(True, ("red", "blue"), 0.85), (False, (None,), 0.85), (True, (None,), 0.75)],
    ids=["phones", "turns", "laptop"],
)
def test_most_calls_are_heard_and_none_that_costs_anything_is_invented(
    tmp_path, at_once, microphones, least_share
):
    chance = np.random.default_rng(1)
    said = attack(at_once, chance)
    files = [save(tmp_path / f"{each}.wav", heard_by(each, said, chance)) for each in microphones]
    events = run("match", "--red", "brazil", "--blue", "italy", "--json", *files).events
    due = Counter((who, kind) for who, kind, *_ in said[7:] if who != "player" and kind != "talk")
    made = Counter((each.get("team"), each["kind"]) for each in events)
    assert (due & made).total() >= least_share * due.total()
    assert not [kind for _, kind in made - due if kind in ("foul", "shoot", "whose_shot")]
    assert made["red", "shoot"] == 1
    assert max(each.get("clock_seconds", 0) for each in events) > (said[-1][2] - said[7][2]) / RATE


def test_the_table_is_told_when_one_microphone_cannot_tell_who_is_calling(tmp_path):
    chance = np.random.default_rng(1)
    said = [pick("red", "kick_off", chance), *(pick("blue", "pass", chance) for _ in range(10))]
    file = save(tmp_path / "a.wav", np.concatenate([np.pad(each, RATE // 2) for each in said]) / 12)
    result = run("match", "--red", "brazil", "--blue", "italy", file)
    assert (result.out + result.err).count("One microphone is not enough") == 1


@pytest.mark.parametrize("team", ["brazil", "germany"])
def test_near_misses_and_laughter_draw_nothing(tmp_path, team):
    talk = [read_whole(FOLDER / row["file"]) for row in ROWS if row["kind"] in ("talk", "near")]
    file = save(tmp_path / "talk.wav", with_echo(np.concatenate(talk)) / 2)
    assert labels(run("listen", "--json", "--team", team, "--people", "Mark", file).calls()) == ""


def test_a_shoot_is_heard_after_a_word_that_sounds_like_talk_and_when_it_is_doubled():
    files = [FOLDER / row["file"] for row in ROWS if row["kind"] == "cue"]
    calls = run("listen", "--json", "--team", "brazil", *files).calls()
    assert {(call["file"], call["kind"]) for call in calls} == {(str(f), "shoot") for f in files}
