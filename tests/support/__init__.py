"""Running the real command, and making sound to give it."""

import csv
import io
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np
import pexpect

from tests.support.launcher import TIMEOUT_SECONDS, launch
from voicecoach import paths
from voicecoach.announcer.lines import Line
from voicecoach.announcer.voice import Voice
from voicecoach.audio.files import read_whole
from voicecoach.audio.sound import RATE
from voicecoach.hearing.mel import mel_power
from voicecoach.hearing.whisper.model import WhisperModel
from voicecoach.hearing.whisper.transcript import Transcript
from voicecoach.phonetics import likeness_inside, sounds

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"
CLIPS = paths.bundled_recordings()
COMMAND = [sys.executable, "-m", "voicecoach"]
CALL_KINDS = ("name", "half_name", "pass", "shoot", "foul")
# Only a failing test waits this long, so it allows for a very busy machine.
PATIENCE_SECONDS = 90


def label(call):
    """ "name:3", "foul:role" or "pass", for a Call or its JSON."""
    fields = call if isinstance(call, dict) else vars(call)
    detail = fields["number"] if fields["kind"] == "name" else fields.get("rule")
    return f"{fields['kind']}:{detail}" if detail else str(fields["kind"])


def labels(calls):
    return " ".join(map(label, calls))


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def events(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def calls(self, file=None):
        calls = [event for event in self.events if event["kind"] in CALL_KINDS]
        return [call for call in calls if file is None or call["file"] == str(file)]


def run(*arguments, typed="", command=None, **options):
    """In a fork, which starts quickly. A `command`, or options for it, start a new Python."""
    data = typed if isinstance(typed, bytes) else typed.encode()
    arguments = list(map(str, arguments))
    if command or options:
        line = [*(command or COMMAND), *arguments]
        done = subprocess.run(
            line, input=data, capture_output=True, timeout=TIMEOUT_SECONDS, **options
        )
    else:
        done = launch(arguments, data)
    result = Result(done.returncode, done.stdout.decode(), done.stderr.decode())
    assert "Traceback" not in result.err, result.err
    return result


class Running:
    """The command in the background, with its lines of output and of error in one queue."""

    def __init__(self, *arguments):
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.lines = []
        self._fresh = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.process.kill()
        self._reader.join()
        self.process.__exit__(*details)
        assert not any("Traceback" in line for line in self.lines), "".join(self.lines)

    @property
    def events(self):
        return [json.loads(line) for line in self.lines if line.startswith("{")]

    def calls(self):
        return [event for event in self.events if event["kind"] in CALL_KINDS]

    def type(self, line):
        print(line, file=self.process.stdin, flush=True)

    def wait_for(self, text, seconds=PATIENCE_SECONDS):
        try:
            while text not in (line := self._fresh.get(timeout=seconds)):
                pass
        except queue.Empty:
            raise AssertionError(f"No {text!r} in:\n{''.join(self.lines)}") from None
        return line

    def sees(self, text, seconds):
        try:
            return bool(self.wait_for(text, seconds))
        except AssertionError:
            return False

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.finish()

    def finish(self):
        status = self.process.wait(timeout=PATIENCE_SECONDS)
        self._reader.join()
        return status

    def _read(self):
        for line in self.process.stdout:
            self.lines.append(line)
            self._fresh.put(line)


class Terminal:
    """The command in a real pseudo-terminal."""

    def __init__(self, *arguments):
        self._child = pexpect.spawn(
            COMMAND[0],
            [*COMMAND[1:], *map(str, arguments)],
            encoding="utf-8",
            timeout=PATIENCE_SECONDS,
            dimensions=(30, 100),
            env={**os.environ, "TERM": "xterm"},
        )
        self._child.logfile_read = io.StringIO()

    @property
    def shown(self):
        return self._child.logfile_read.getvalue()

    @contextmanager
    def holding(self, key):
        released = threading.Event()

        def repeat():
            while not released.is_set():
                self.press(key)

        finger = threading.Thread(target=repeat)
        finger.start()
        try:
            yield
        finally:
            released.set()
            finger.join()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._child.close(force=True)

    def wait_for(self, text):
        self._child.expect_exact(text)

    def sees(self, text, seconds):
        return self._child.expect_exact([text, pexpect.TIMEOUT], timeout=seconds) == 0

    def finish(self):
        self._child.expect(pexpect.EOF)
        return self._child.wait()

    def press(self, keys):
        self._child.send(keys)

    def answer(self, question, reply):
        self.wait_for(question)
        self._child.sendline(reply)


def until(condition, seconds=PATIENCE_SECONDS):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.2)


def has_fallen_silent(samples, speech_seconds=1.5):
    """Whether there has been this much sound, and then a second without any."""
    audible = np.abs(samples[: len(samples) // 800 * 800]).reshape(-1, 800).max(1, initial=0) > 0.01
    return audible.sum() * 800 / RATE > speech_seconds and not audible[-20:].any()


def says(samples, phrase, whisper_model):
    """In its first few seconds, and by ear, since Whisper misspells eSpeak's voice."""
    start = np.flatnonzero(np.abs(samples) > 0.01)[0]
    # Whisper can give up on a sound that begins in mid-phone.
    power = mel_power(np.pad(samples, (RATE // 4, 0))[start : start + 6 * RATE])
    written = Transcript(WhisperModel(whisper_model.folder, "en"), power).text
    print("Whisper wrote:", written)
    return likeness_inside(sounds(phrase), sounds(written)) >= 0.75


def labelled_clips():
    with (CLIPS / "labels.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def clip(name):
    return read_whole(CLIPS / f"{name}.flac")


def silence(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


def speech(text, brisk=False):
    return Voice().sound(Line(text, brisk=brisk))


def espeak(text, voice, folder):
    path = folder / "espeak.wav"
    subprocess.run(["espeak-ng", "-v", voice, "-s", "140", "-w", path, text], check=True)
    return np.pad(read_whole(path), RATE // 3)


def save(path, samples, codec="pcm_s16le", rate=RATE, layout="mono"):
    """`samples` are at `RATE`, in mono or as channels by samples."""
    planes = np.ascontiguousarray(np.atleast_2d(samples), dtype=np.float32)
    frame = av.AudioFrame.from_ndarray(planes, "fltp", "mono" if len(planes) == 1 else "stereo")
    frame.sample_rate, frame.pts = RATE, 0
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec, rate, layout=layout)
        file.mux(stream.encode(frame) + stream.encode(None))
    return path


def whistles(samples):
    """How many times a whistle starts, counting blasts within half a second as one."""
    frames = samples[: len(samples) // 800 * 800].reshape(-1, 800)
    power = np.abs(np.fft.rfft(frames)) ** 2
    band = power[:, 130:160].sum(axis=1)
    # Alone, it is nearly all the sound there is. Under a shout, no voice is so loud at its pitch.
    blowing = np.flatnonzero((band > 0.9 * power.sum(axis=1)) & (band > 100) | (band > 4000))
    return int((np.diff(blowing, prepend=-100) > 10).sum())
