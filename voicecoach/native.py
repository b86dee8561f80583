"""Living with C libraries."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# ALSA keeps the pointer, so this must last as long as the program.
_SAY_NOTHING = ctypes.CFUNCTYPE(None)(lambda: None)


@contextmanager
def hushed() -> Iterator[None]:
    """ALSA and Vosk write alarming lines straight to stderr. Our own error says it better."""
    sys.stderr.flush()
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def hush_alsa() -> None:
    """For good: on a busy computer it reports each underrun, all over the scoreboard."""
    with suppress(OSError):
        ctypes.CDLL("libasound.so.2").snd_lib_error_set_handler(_SAY_NOTHING)
