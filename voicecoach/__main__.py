"""Runs the command, and makes Ctrl-C a quiet exit at any moment. It imports nothing slow."""

import os
import signal
import sys
from types import FrameType

_INTERRUPTED = 130
# A library that is being imported may swallow the exception, or report it as a fault. Rich, if it
# is stopped in a print, may never print again, and a player's secrets would stay on the screen.
_FINISHED_FIRST = ("_find_and_load", "Console.print", "Console.control")


class _Interrupt(KeyboardInterrupt):
    """Compiled libraries and finalisers can lose an exception. This one then comes again.

    It was caught on purpose if the function that caught it names `KeyboardInterrupt`.
    """

    def __del__(self) -> None:
        caught_in = self.__traceback__.tb_frame.f_code.co_names if self.__traceback__ else ()
        if "KeyboardInterrupt" not in caught_in:
            sys.setprofile(_interrupt_at_the_next_call)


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
    outermost = None
    while frame:
        if frame.f_code.co_qualname in _FINISHED_FIRST:
            outermost = frame
        frame = frame.f_back
    if not outermost:
        raise _Interrupt

    def interrupt_at_its_end(running: FrameType, event: str, _: object) -> None:
        if running is outermost and event == "return":
            raise _Interrupt

    signal.signal(signal.SIGINT, _leave_at_once)
    sys.setprofile(interrupt_at_its_end)


def _interrupt_at_the_next_call(frame: FrameType, event: str, _: object) -> None:
    if event in ("call", "c_call"):
        _interrupt(signal.SIGINT, frame)


def _leave_at_once(*_: object) -> None:
    os._exit(_INTERRUPTED)


if __name__ == "__main__":
    main()
