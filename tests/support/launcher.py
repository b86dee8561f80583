"""Starts the command in a fork of a process that has already imported it.

Each run is still a process of its own, with its own streams, environment and exit status.
"""

import gc
import json
import os
import signal
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

TIMEOUT_SECONDS = 240
_STREAMS = {"in": os.O_RDONLY, "out": os.O_WRONLY | os.O_CREAT, "err": os.O_WRONLY | os.O_CREAT}


def launch(arguments, data):
    """As `subprocess.run` would, with `data` for its input."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in").write_bytes(data)
        status = _PARENT.ask([arguments, dict(os.environ), os.getcwd(), folder])
        out, err = (Path(folder, name).read_bytes() for name in ("out", "err"))
    return subprocess.CompletedProcess(arguments, status, out, err)


class _Parent:
    """Started at the first request. It ends when its input does, with the tests."""

    _process = None

    def ask(self, request):
        self._process = self._process or subprocess.Popen(
            [sys.executable, "-P", __file__],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return int(self._process.stdout.readline())


_PARENT = _Parent()


def _serve():
    """Returns only in a fork, which is ready to run the command."""
    from voicecoach import Referee, load_team
    from voicecoach.cli.main import _COMMANDS

    # Nothing here may start a thread or open a sound device: neither survives a fork.
    for module in (*_COMMANDS.values(), "voicecoach.hearing.spotter.engine"):
        import_module(module)
    Referee(load_team("brazil"))  # Fills the caches of words and patterns.
    gc.freeze()
    for request in sys.stdin:
        if child := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
        else:
            return _become(*json.loads(request))
    sys.exit()


def _become(arguments, environment, working_folder, streams_folder):
    for number, (name, flags) in enumerate(_STREAMS.items()):
        os.dup2(os.open(Path(streams_folder, name), flags), number)
    sys.stdin = open(0, closefd=False)  # noqa: SIM115 - lasts as long as the process
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(working_folder)
    sys.argv = ["voicecoach", *arguments]
    signal.alarm(TIMEOUT_SECONDS)


if __name__ == "__main__":
    _serve()
    import_module("voicecoach.__main__").main()
