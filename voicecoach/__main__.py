"""Runs the command, and makes Ctrl-C a quiet exit at any moment. It imports nothing slow."""

import os
import signal
import sys
from types import FrameType

_INTERRUPTED = 130


def main() -> None:
    try:
        signal.signal(signal.SIGINT, _interrupt)
        from voicecoach.cli import main as cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    finally:
        signal.signal(signal.SIGINT, _leave_at_once)


def _interrupt(_: int, frame: FrameType | None) -> None:
    """Lets an import finish first: a library may swallow the exception, or report it as a fault."""
    outermost_import = None
    while frame:
        if frame.f_code.co_filename == "<frozen importlib._bootstrap>":
            outermost_import = frame
        frame = frame.f_back
    if not outermost_import:
        raise KeyboardInterrupt

    def interrupt_at_its_end(running: FrameType, event: str, _: object) -> None:
        if running is outermost_import and event == "return":
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, _leave_at_once)
    sys.setprofile(interrupt_at_its_end)


def _leave_at_once(*_: object) -> None:
    os._exit(_INTERRUPTED)


if __name__ == "__main__":
    main()
