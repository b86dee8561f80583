"""Each drill played through sound and the real recogniser, in synthetic voices."""

import numpy as np
import pytest

from tests.games.drills.trainee import Trainee, asked_for, situation_with
from tests.support import DATA, run, save, silence
from voicecoach.audio.files import read_whole
from voicecoach.games.drills import events
from voicecoach.games.drills.session.history import History, history_file
from voicecoach.hearing.engines import start_engine
from voicecoach.hearing.words import Heard, Word

CLIPS = {5: "mandioquinha", 7: "churrasquildo", "the other way": "other-way"}


def clip(name):
    return read_whole(DATA / "drills" / f"{name.replace(' ', '-')}.flac")


@pytest.fixture(scope="module")
def engine(whisper_model):
    return start_engine(whisper_model, Trainee("names").interpreter.vocabulary)


def microphone(trainee, engine):
    """Gives a function that plays a clip, or some seconds of silence, to the drill."""
    listener = trainee.interpreter.listener(engine, [None], print)

    def play(*parts):
        for part in parts:
            sound = np.append(clip(part), silence(0.6)) if isinstance(part, str) else silence(part)
            trainee.loop.run(listener.feed(sound[None]))

    return play


def test_names_from_a_recording_with_help_a_retry_and_quit(whisper, tmp_path):
    seed = next(seed for seed in range(99) if Trainee("names", seed=seed).name == "Toninho Topinho")
    said = ("mangled", "help", "half", "skip", "quit")
    sound = np.concatenate([part for name in said for part in (clip(name), silence(0.8))])
    recording = save(tmp_path / "coach.wav", sound)
    result = run(
        "drill", "names", "--team", "brazil", "--seed", seed, "--recording", recording, "--json"
    )
    told = [event for event in result.events if event["kind"] not in ("engine", "prompt")]
    assert [(event["kind"], event.get("fault")) for event in told] == [
        ("retry", "unclear"),
        ("hint", None),
        ("verdict", "half_name"),
        ("verdict", "skipped"),
        ("summary", None),
    ]
    assert told[0]["part"] == "Topinho"
    with History(history_file()) as history:
        assert len(history.attempts(*history.profiles())) == 1


def test_reaction_time_is_when_the_voice_began(engine):
    trainee = asked_for(3)
    microphone(trainee, engine)(2.0, "toninho")
    onset = 2.0 + np.flatnonzero(np.abs(clip("toninho")) > 0.02)[0] / 16_000
    assert trainee.verdict.correct
    assert trainee.verdict.seconds == pytest.approx(onset, abs=0.1)


def test_silence_pauses_and_a_voice_resumes(engine):
    trainee = asked_for(4)
    play = microphone(trainee, engine)
    play(24)
    assert trainee.view.is_paused
    play("ready", "abracacao")
    assert trainee.verdict.correct


def test_discipline(engine):
    legal, tempted = situation_with("own goal"), situation_with("You wanted right", "direction")
    legal.say(legal.name)
    microphone(legal, engine)("other-way")
    microphone(tempted, engine)("left")
    assert legal.verdict.correct
    assert tempted.verdict.finding.rule == "direction"


def test_the_lesson_is_won_by_voice(engine):
    trainee = Trainee("scheme", level=1)
    play = microphone(trainee, engine)
    while not trainee.loop.is_over and trainee.loop.now < 60:
        tip = trainee.events[-1]
        order = isinstance(tip, events.Tip) and (tip.number or tip.steer or tip.cue)
        play(CLIPS.get(order, order) or 0.3)
    assert trainee.verdict.correct
    assert len(trainee.all(events.Tip)) == 9


def test_a_running_player_stops_where_he_was_when_the_shout_began(engine):
    trainee = Trainee("scheme")
    play = microphone(trainee, engine)
    trainee.say("Abracacao, come here")
    # The second stride is due at 2.6 s, in the middle of the word.
    play(2.1, "stop", 3)
    assert (trainee.view.pitch.squares[4], trainee.view.pitch.runner.gait) == ("D4", "stopped")


def test_orders_in_the_coachs_own_words_are_transcribed(engine):
    """These two clips are in Piper's `john` voice."""
    trainee = Trainee("scheme")
    play = microphone(trainee, engine)
    trainee.say("Abracacao, come here")
    play("too-far-turn-round")
    assert trainee.view.pitch.runner.heading == "down"
    play("dont-move")
    assert trainee.view.pitch.runner.gait == "stopped"


class Echo:
    """The trainer's line can be heard until `until`."""

    def __init__(self, line, until):
        self.said_between = lambda start, end: {line} if start <= until else set()


@pytest.mark.parametrize(
    ("line", "heard", "outcome"),
    [
        ("Number three!", "Number 3, Toninho Topinho", [True]),
        ("Shout: Toninho Topinho!", "Um Toninho Topinho", [True]),
        ("Shout: Toninho Topinho!", "Shout Toninho Topinho", [True]),
        ("Number three!", "Topinho", ["retry"]),
        ("Number three!", "Lumber tree", []),
        ("Number three!", "Lumber tree lumber", []),
        ("", "Hmm, ummm, er...", []),
    ],
)
def test_the_trainers_own_voice_is_never_the_coachs_mistake(engine, line, heard, outcome):
    trainee = asked_for(3)
    listener = trainee.interpreter.listener(engine, [Echo(line, until=2)], print)
    words = tuple(Word(text, place, place + 1) for place, text in enumerate(heard.split()))
    trainee.loop.run(listener._inputs([[Heard(0, words, finished=True)]]))
    judged = trainee.all(events.Verdict | events.Retry)
    assert [getattr(event, "correct", "retry") for event in judged] == outcome
