"""Keys as they are pressed, without waiting for Enter."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

if sys.platform == "win32":
    import msvcrt

    _ARROWS = {"H": "up", "P": "down", "M": "right", "K": "left"}

    @contextmanager
    def key_presses() -> Iterator[Iterator[str]]:
        def keys() -> Iterator[str]:
            # Polled, because getwch() would swallow Ctrl-C while it waits.
            while True:
                if not msvcrt.kbhit():
                    time.sleep(0.03)
                elif (key := msvcrt.getwch()) not in "\0\xe0":
                    yield key.lower().replace("\r", "\n")
                elif arrow := _ARROWS.get(msvcrt.getwch()):
                    yield arrow

        yield keys()

else:
    import termios
    import tty

    _ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left"}
    # A special key is an escape and some letters, which must not be taken for commands.
    _KEY = re.compile(r"\x1b(?:[\[O][\d;]*(.)|.?)|(.)", re.DOTALL)

    @contextmanager
    def key_presses() -> Iterator[Iterator[str]]:
        def keys() -> Iterator[str]:
            while data := os.read(terminal, 1024):
                for special, plain in _KEY.findall(data.decode(errors="ignore")):
                    if key := plain.lower() or _ARROWS.get(special):
                        yield key

        terminal = sys.stdin.fileno()
        before = termios.tcgetattr(terminal)
        tty.setcbreak(terminal)
        try:
            yield keys()
        finally:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
