"""Pictures are read in a process of their own, at low priority, so that a game never waits.

Run as a module, it takes pickled calls on its input until that closes, and answers on its output.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

from voicecoach.errors import VoicecoachError

_ANSWER_SECONDS = 60
# It holds the models' memory, which is given back once nobody is reading cards.
_IDLE_SECONDS = 300
_NICENESS = getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 5)


class Worker:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._alarm: threading.Timer | None = None
        self._is_closed = False

    def call(self, function: Callable[[bytes], object], picture: bytes) -> Any:
        """Blocks, and takes one caller at a time."""
        with self._lock:
            if self._is_closed:
                raise VoicecoachError("The table is closing.")
            self._stop_in(_ANSWER_SECONDS)
            process = self._process = self._process or _started()
            assert process.stdin
            assert process.stdout
            try:
                pickle.dump((function, picture), process.stdin)
                process.stdin.flush()
                answer = pickle.load(process.stdout)
            except (OSError, EOFError, ValueError, pickle.UnpicklingError):
                self._stop()
                raise VoicecoachError("The picture could not be read. Try again.") from None
            self._stop_in(_IDLE_SECONDS)
        if isinstance(answer, VoicecoachError):
            raise answer
        return answer

    def close(self) -> None:
        self._is_closed = True
        self._stop()

    def _stop(self) -> None:
        process, self._process = self._process, None
        if self._alarm:
            self._alarm.cancel()
        if process:
            # Leaving the block closes its pipes and waits for it.
            with suppress(OSError), process:
                process.kill()

    def _stop_in(self, seconds: float) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = threading.Timer(seconds, self._stop)
        self._alarm.daemon = True
        self._alarm.start()


def _started() -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | dict.fromkeys(("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1"),
        # Ctrl-C is for the main program.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    with suppress(psutil.Error):
        psutil.Process(process.pid).nice(_NICENESS)
    return process


def _serve() -> None:
    # Whatever a library prints must not get among the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError), answers:
        while True:
            function, picture = pickle.load(sys.stdin.buffer)
            try:
                answer = function(picture)
            except VoicecoachError as error:
                answer = error
            pickle.dump(answer, answers)
            answers.flush()


if __name__ == "__main__":
    _serve()
