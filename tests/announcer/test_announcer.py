"""The announcer, with the real voice and a real speaker stream."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import pytest

from tests.support import speech
from voicecoach import VoicecoachError
from voicecoach.announcer.announcer import Announcer
from voicecoach.announcer.lines import Line, Urgency, Whistle
from voicecoach.announcer.names import Phrase
from voicecoach.announcer.system_voice import _render, system_voice
from voicecoach.announcer.voice import Voice
from voicecoach.audio.devices import find_device, portaudio
from voicecoach.audio.sound import RATE
from voicecoach.audio.speaker import Speaker

LONG = "This is a long and leisurely remark about the state of the pitch this evening."


class Stage:
    def __init__(self, speaker):
        self.captions, self.complaints = [], []
        speaker.taps.append(lambda _, caption: self.captions.append(caption))
        self.announcer = Announcer(speaker, self.complaints.append)

    def begin(self, line):
        self.announcer.say(line)
        for _ in range(1000):
            if line.text in self.captions:
                return
            time.sleep(0.01)
        raise AssertionError("the line never began")

    def said(self):
        self.announcer.wait()
        return [caption for caption, _ in groupby(self.captions) if caption]


@pytest.fixture
def stage(pulse):
    # PortAudio lists devices once, so it must look again for this test's server.
    portaudio()._terminate()
    portaudio()._initialize()
    with Speaker(find_device("speaker", "spk_a")).opened() as speaker:
        stage = Stage(speaker)
        yield stage
        stage.announcer.close()


def test_lines_are_said_in_order_and_saying_does_not_wait(stage):
    for text in ("One.", "Two.", "Three."):
        stage.announcer.say(Line(text))
    assert "Three." not in stage.captions
    assert stage.said() == ["One.", "Two.", "Three."]


def test_an_urgent_line_cuts_in_and_jumps_the_queue(stage):
    stage.begin(Line(LONG))
    stage.announcer.say(Line("Later."))
    stage.announcer.say(Line("Foul!", Urgency.URGENT, Whistle.SHORT))
    assert stage.said() == [LONG, "Foul!", "Later."]
    assert stage.captions.count(LONG) / 100 < len(speech(LONG)) / RATE / 2


def test_a_sweeping_line_drops_all_but_its_own_ruling_and_receipts_still_come(stage):
    over = []
    stage.begin(Line(LONG))
    stage.announcer.say(Line("Old news."), 1.0, lambda: over.append("old"))
    stage.announcer.say(Line("Overruled."), 2.0)
    stage.announcer.say(Line("Roll.", Urgency.SWEEPING), 2.0, lambda: over.append("roll"))
    assert (stage.said(), over) == ([LONG, "Overruled.", "Roll."], ["old", "roll"])


def test_a_stale_line_is_dropped(stage):
    stage.begin(Line(LONG))
    stage.announcer.say(Line("Pass.", Urgency.ASIDE))
    assert stage.said() == [LONG]


def test_a_reading_may_repeat_itself_and_is_cut_off_by_a_hush(stage):
    stage.begin(Line(LONG, patient=True))
    stage.announcer.say(Line("Dropped.", patient=True))
    stage.announcer.hush()
    for text in ("Again.", "Once more.", "Again."):
        stage.announcer.say(Line(text, Urgency.ASIDE, patient=True))
    assert stage.said() == [LONG, "Again.", "Once more.", "Again."]


def test_a_closed_announcer_keeps_nobody_waiting(stage):
    stage.announcer.close()
    stage.announcer.say(Line("Too late."))
    assert stage.said() == []


def test_lines_are_rendered_whole_on_a_busy_machine():
    with ThreadPoolExecutor(8) as pool:
        lengths = set(map(len, pool.map(_render.__wrapped__, [Phrase(LONG)] * 8)))
    assert len(lengths) == 1


def test_a_broken_voice_is_reported_once(stage, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (tmp_path / "pyttsx3.py").write_text("raise RuntimeError('no voice')")
    stage.announcer.say(Line("Never said."))
    stage.announcer.say(Line("Nor this."))
    assert stage.said() == []
    [complaint] = stage.complaints
    assert "voice is not working" in complaint


def test_a_voice_that_fails_on_one_line_says_the_next(stage):
    def fussy(phrases):
        return system_voice(phrases) if "Two" in phrases[0].text else 1 / 0

    stage.announcer.voice = Voice(fussy)
    stage.announcer.rehearse([Line("One.")])
    for text in ("One.", "Two."):
        stage.announcer.say(Line(text))
    assert stage.said() == ["Two."]
    assert stage.complaints == ["The voice failed on a line (ZeroDivisionError)."]


def test_markup_in_a_name_never_reaches_the_voice(monkeypatch, tmp_path):
    # eSpeak ignores the markup that other systems obey, so look at what it is given.
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    spy = f"import sys; open({str(tmp_path / 'text')!r}, 'w').write(sys.stdin.read()); sys.exit(1)"
    (tmp_path / "pyttsx3.py").write_text(spy)
    with pytest.raises(VoicecoachError):
        speech("<spell>Pie</spell> [[slnc 9000]]")
    assert json.loads((tmp_path / "text").read_text())[0].split() == [
        "spell",
        "Pie",
        "/spell",
        "slnc",
        "9000",
    ]
