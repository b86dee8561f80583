"""Playing back the sound behind a ruling."""

from dataclasses import replace

import numpy as np

from tests.games.match.typed_match import BLUE, RED, in_play
from voicecoach.announcer.voice import Voice
from voicecoach.audio.sound import RATE
from voicecoach.games.game import Announced
from voicecoach.games.match import events
from voicecoach.games.match.inputs import Command, Order, Shout, Verb
from voicecoach.games.match.rules import REPLAYED
from voicecoach.games.match.session.evidence import Evidence
from voicecoach.games.match.session.interpreter import MatchInterpreter
from voicecoach.games.match.session.narrator import MatchNarrator
from voicecoach.session.devices import Devices


def heard(table, text, team, at):
    [call] = table.referees[team].judge(text)
    return Shout(at, replace(call, start=at, end=at + 0.5), team)


def test_a_replay_is_the_coachs_own_microphone_round_the_word():
    table, evidence = in_play(), Evidence(has_speaker=True)
    narrator = MatchNarrator(Devices(), table.setup)
    narrator.evidence = evidence
    for tenth in range(1, 301):
        # Blue's microphone has a click at the 29th second, and red's is silent.
        block = np.zeros((2, RATE // 10), np.float32)
        block[1, 0] = 0.1 * (tenth == 291)
        evidence.tape.record(tenth / 10, block)
    evidence.caused_by(heard(table, "left", BLUE, at=29))
    narrator.remember(events.Foul(BLUE, "direction", "left", "go left"), [])
    evidence.caused_by(Order(30, Command(Verb.FOUL, RED)))
    narrator.remember(events.Foul(RED, "reported", ""), [])

    interpreter = MatchInterpreter(table.setup, evidence, lambda: table.match)
    assert [order.command.number for order in interpreter.typed("replay", 30)] == [None]
    assert interpreter.replay(1, 30).command.number == 1
    [played] = narrator.lines(events.Replay(1))
    sound = Voice().sound(played)
    assert abs(len(sound) / RATE - 3) < 0.15
    assert abs(sound.argmax() / RATE - 2) < 0.15
    assert '"go left"' in played.text
    assert evidence.tape.cut(0, 10) is None, "older sound is gone"


def test_a_replay_pauses_play_and_is_never_ruled_on():
    table = in_play()
    assert table.play(Order(1, Command(Verb.REPLAY))) == "replay"
    assert table.play(Order(1, Command(Verb.REPLAY, number=1))) == "paused replay"
    assert table.play(Order(2, Command(Verb.PLAY_ON), spoken=True)) == ""
    table.play("play on", Announced(3, REPLAYED))
    assert table.play(heard(table, "left", BLUE, at=4)) == ""
    assert table.play(heard(table, "left", BLUE, at=5)) == "foul new_scheme"
