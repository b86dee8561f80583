"""Ctrl-C and kill -9, sent to real processes."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.support import COMMAND, PATIENCE_SECONDS, until

# As numpy does, it reports whatever stops its import as a fault of its own.
SLOW_LIBRARY = """
import sys
try:
    print("loading", flush=True)
    sys.stdin.readline()
except BaseException:
    print("The C extensions failed to load.", file=sys.stderr)
    raise ImportError from None
"""
# Rich holds text back from the start of a print to its end. Ctrl-C comes just before that end.
CUT_SHORT = """
import signal
from voicecoach import __main__
from voicecoach.cli import main
from voicecoach.cli.screen import out

def interrupted():
    del out._exit_buffer
    signal.raise_signal(signal.SIGINT)
    out._exit_buffer()

def play():
    out._exit_buffer = interrupted
    try:
        out.print("A secret.")
        out.print("Another.")
    finally:
        out.print("Wiped.")

main.main = play
__main__.main()
"""
# Python ignores an exception in a finaliser. PyAV loses one as the bare `except` does.
LOST = """
import contextlib, signal
from voicecoach import __main__
from voicecoach.cli import main

class Finalised:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

def swallowed():
    try:
        signal.raise_signal(signal.SIGINT)
    except:
        pass

def on_purpose():
    with contextlib.suppress(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)

def play():
    {}()
    print("Went on.")

main.main = play
__main__.main()
"""


@pytest.fixture
def loading(tmp_path):
    """Starts a command, and returns it while it is importing that library."""

    def start(library, *arguments):
        (tmp_path / f"{library}.py").write_text(SLOW_LIBRARY)
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen([*COMMAND, *arguments], cwd=tmp_path, text=True, **pipes)
        assert process.stdout.readline() == "loading\n"
        return process

    return start


@pytest.mark.parametrize(
    ("library", "command"),
    [("rapidfuzz", "--help"), ("click", "demo"), ("av", "demo"), ("onnxruntime", "demo")],
)
def test_ctrl_c_while_a_library_loads_is_a_quiet_130(loading, hub, library, command):
    with loading(library, command) as process:
        process.send_signal(signal.SIGINT)
        _, said = process.communicate("\n", timeout=PATIENCE_SECONDS)
    complaints = [line for line in said.splitlines() if "load" in line or "Traceback" in line]
    assert (process.returncode, complaints, hub.starts) == (130, [], [])


def test_a_second_ctrl_c_does_not_wait_for_a_library_that_hangs(loading):
    with loading("av", "demo") as process:
        until(lambda: process.send_signal(signal.SIGINT) or process.poll() is not None)
        assert (process.returncode, process.stderr.read()) == (130, "")


def test_ctrl_c_in_the_middle_of_a_print_does_not_silence_the_screen():
    done = subprocess.run([sys.executable, "-c", CUT_SHORT], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (130, "A secret.\nWiped.\n")


@pytest.mark.parametrize(
    ("way", "end"),
    [("Finalised", (130, "")), ("swallowed", (130, "")), ("on_purpose", (0, "Went on.\n"))],
)
def test_ctrl_c_comes_again_unless_it_was_caught_on_purpose(way, end):
    done = subprocess.run([sys.executable, "-c", LOST.format(way)], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == end


def test_a_voice_that_hangs_does_not_outlive_a_killed_parent(tmp_path):
    (tmp_path / "pyttsx3").mkdir()
    (tmp_path / "pyttsx3" / "voice.py").write_text("class Voice: ...")
    (tmp_path / "pyttsx3" / "__init__.py").touch()
    (tmp_path / "pyttsx3" / "drivers.py").write_text(
        "import pathlib, time; pathlib.Path('hanging').touch(); time.sleep(600)"
    )
    environment = {**os.environ, "PYTHONPATH": str(tmp_path), "TMPDIR": str(tmp_path)}
    command = [*COMMAND, "read", "team", "brazil", "--save", "card.wav"]
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as parent:
        until((tmp_path / "hanging").exists)
        [child] = psutil.Process(parent.pid).children()
        parent.kill()
        until(lambda: has_ended(child))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
