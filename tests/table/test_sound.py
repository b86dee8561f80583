"""Phones as microphones: their clocks, their drops, and the real recogniser. Synthetic voices."""

import random

import numpy as np
import pytest

from tests.games.match.typed_match import BLUE, RED, SETUP
from tests.support import CLIPS, clip
from tests.support.served import served
from tests.support.toy.spec import SPEC as TOY
from voicecoach import paths
from voicecoach.audio.files import SoundFile
from voicecoach.audio.skew import Skew
from voicecoach.audio.sound import RATE
from voicecoach.audio.speaker import Speaker
from voicecoach.audio.track import KEPT_SECONDS, Track
from voicecoach.games.game import Deadline, Interrupted, Recovered
from voicecoach.games.match.session.evidence import Evidence
from voicecoach.games.match.session.interpreter import MatchInterpreter
from voicecoach.games.match.state import Match
from voicecoach.hearing.pace import PacedEngine
from voicecoach.hearing.store import ModelStore
from voicecoach.session.live.dropouts import LOCAL, Dropouts, Source
from voicecoach.session.live.mixer import Mixer, Route
from voicecoach.table.play import room_sources
from voicecoach.table.seats import Hears, Seat

PACKET = RATE // 25
SEATS = [Seat("red", "Red", Hears.ROOM), Seat("blue", "Blue", Hears.ROOM)]


def over_wi_fi(samples, seed, began=100.0, speed=1.0):
    """Packets as (arrival, position, samples): about 20 ms late, and now and then half a second."""
    chance, arrival = random.Random(seed), 0
    for position in range(0, len(samples) - PACKET + 1, PACKET):
        delay = chance.expovariate(50) + (0.5 if chance.random() < 0.01 else 0)
        arrival = max(arrival, began + (position + PACKET) / RATE / speed + delay)
        yield arrival, position, samples[position : position + PACKET]


def stereo(start, end):
    with SoundFile(CLIPS / "stereo-match.flac") as file:
        return np.concatenate(list(file.blocks()), axis=1)[:, int(start * RATE) : int(end * RATE)]


@pytest.mark.parametrize("speed", [0.998, 1.002])
def test_a_track_follows_a_drifting_clock_through_jitter_and_keeps_little(speed):
    track, errors = Track(), []
    for arrival, position, samples in over_wi_fi(np.zeros(80 * RATE, np.float32), 1, speed=speed):
        track.add(position, samples, arrival)
        errors.append(track.end / RATE - 100 - (position + PACKET) / RATE / speed)
    assert max(map(abs, errors[25:])) < 0.045
    assert track.end - track.start <= KEPT_SECONDS * RATE


def test_a_track_gives_back_its_sound_with_silence_for_what_was_dropped():
    track, sound = Track(), np.arange(1, 3 * PACKET + 1, dtype=np.float32)
    for position in (0, 2 * PACKET):
        track.add(position, sound[position : position + PACKET], (position + PACKET) / RATE + 5)
    sound[PACKET : 2 * PACKET] = 0
    assert np.array_equal(track.read(5 * RATE - 10, 3 * PACKET + 20), np.pad(sound, 10))
    assert (track.is_live(6), track.is_live(9)) == (True, False)


def test_two_microphones_with_nothing_in_common_are_left_alone():
    skew, red, blue = Skew(), stereo(0, 8)[0], stereo(12, 20)[1]
    for block in np.split(np.stack([red, blue]), 80, axis=1):
        skew.watch(block)
        assert skew.delays == (0, 0)


def shouts_heard(phones, voice=None):
    """With the warnings. `voice` is a speaker, which plays as the phones record."""
    tracks = tuple(Track() for _ in phones)
    match = Match.before_kick_off(SETUP)
    interpreter = MatchInterpreter(SETUP, Evidence(has_speaker=False), lambda: match)
    store = ModelStore(paths.models())
    engine = PacedEngine(store.installed()[0], interpreter.vocabulary, store)
    packets = [(*each, side) for side, row in enumerate(phones) for each in over_wi_fi(row, side)]
    mix, shouts, warnings, played_until = None, [], [], 100
    for arrival, position, samples, side in sorted(packets, key=lambda packet: packet[0]):
        while voice and played_until < arrival:
            played_until += len(voice._mix()) / RATE
        tracks[side].add(position, samples, arrival)
        if all(track.is_live(arrival) for track in tracks):
            route = Route(interpreter, tracks)
            mix = mix or Mixer(route, engine, lambda at: at - 100, voice, warnings.append, True)
            shouts += mix.hear(arrival)
    return [*shouts, *mix.finish()], warnings


def test_the_referees_own_voice_in_a_phone_is_not_ruled_on(whisper):
    voice, line = Speaker(device=None), np.pad(clip("name-shoot"), (RATE // 2, RATE))
    voice.play(line, "Guaranildo Pedalada, keep going, shoot!")
    assert shouts_heard([np.pad(line / 2, (RATE // 5, 0))], voice) == ([], [])


def test_two_phones_out_of_step_are_each_heard_for_their_own_coach(whisper):
    red, blue = stereo(0, 6.2)
    shouts, warnings = shouts_heard([red, np.pad(blue, (RATE // 5, 0))])
    assert [shout.team for shout in shouts] == [RED, RED, RED, BLUE]
    assert shouts[3].at == pytest.approx(4.7, abs=0.3)
    assert warnings == []


@pytest.mark.parametrize(
    ("phones", "laptop", "expected"),
    [
        ("red blue", "mic", "red blue"),
        ("blue", "mic", "mic blue"),
        ("red", "left right", "red right"),
        ("blue", "", "blue"),
        ("", "mic", "mic"),
        ("", "left right", "left right"),
        ("", "", ""),
    ],
)
def test_the_laptop_stands_in_for_a_missing_phone(phones, laptop, expected):
    local = [Source(LOCAL, name, name) for name in laptop.split()]
    sources = room_sources(SEATS, {seat: seat for seat in phones.split()}, local)
    assert [source.track for source in sources] == expected.split()


class Register:
    """Looks for dropouts as a live session does, each time with other phones present."""

    def __init__(self, names):
        self.dropouts, self.present = Dropouts(), []
        self(names)

    def __call__(self, names, is_waiting=False, deadline=None):
        before, self.present = self.present, [Source(name, name, Track()) for name in names.split()]
        self.dropouts.notice(before, self.present, 0)
        return [type(each) for each in self.dropouts.inputs(0, is_waiting, deadline)]


def test_two_drops_pause_once_and_play_goes_on_when_both_are_back():
    call = Register("red blue")
    assert call("blue") == [Interrupted]
    assert call("", is_waiting=True) + call("red", is_waiting=True) == []
    assert call("red blue", is_waiting=True) == [Recovered]
    assert call("red blue") == []


def test_a_drop_in_a_stoppage_pauses_the_restart_and_the_table_may_play_on_without():
    call, countdown = Register("red blue"), Deadline(5)
    assert (call("blue"), call("blue")) == ([Interrupted], [])
    assert call("blue", deadline=countdown) == [Interrupted]
    call("blue", is_waiting=True)
    assert Interrupted not in call("blue", deadline=Deadline(9))
    assert call.dropouts.awaited == set()
    assert call("", deadline=Deadline(9)) == [Interrupted]


def test_a_microphone_that_is_switched_off_pauses_nothing():
    call = Register("red blue")
    call.present[0].track.finish()
    assert call("blue") == []


@pytest.mark.live
def test_a_private_phone_is_heard_for_its_seat_alone_and_no_sound_is_kept(whisper, home):
    with served(games=[TOY]) as table:
        table.host.start("toy")
        ann, bob = table.page("ann"), table.page("bob")
        table.host.until(lambda state: state["hearing"]["state"] == "on")
        ann.stream(clip("direction"))
        ann.mute()
        ann.until(lambda state: "left" in " ".join(state["view"]["said"]).lower())
        assert bob.until(lambda state: state["view"]["count"])["view"]["said"] == []
    kept = {path.suffix for path in home.rglob("*") if path.is_file() and path.stat().st_size}
    assert kept == {".json", ".sqlite"}


def test_with_no_model_and_no_devices_the_big_screen_says_so():
    with served(games=[TOY]) as table:
        [notice] = table.host.state["notices"]
        assert "voicecoach models get whisper" in notice
        assert table.host.state["microphones"] == {"devices": [], "chosen": [], "stereo": False}
