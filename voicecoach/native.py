"""Living with C libraries."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from voicecoach.errors import VoicecoachError

# ALSA keeps the pointer, so this must last as long as the program.
_SAY_NOTHING = ctypes.CFUNCTYPE(None)(lambda: None)
_VISUAL_CPP = "https://aka.ms/vc14/vc_redist.x64.exe"


def load_libraries(*modules: str) -> None:
    for module in modules:
        try:
            import_module(module)
        except (ImportError, OSError) as error:  # ctypes raises the second for a missing DLL.
            raise VoicecoachError(why_not_loaded(module, error)) from error


def why_not_loaded(library: str, error: Exception) -> str:
    cure = "Install voicecoach again, after deleting its .venv folder if it has one."
    # Several wheels need MSVCP140.dll and do not carry it. Windows never says which DLL it missed.
    if sys.platform == "win32" and not isinstance(error, ModuleNotFoundError):
        cure = f"Install Microsoft's Visual C++ runtime from {_VISUAL_CPP} and start again."
    return f"The library {library} would not load ({error}). {cure}"


def plain_path(path: Path) -> Path:
    """On Windows a C library cannot open a path with accents, but it can open its 8.3 alias."""
    if sys.platform == "win32" and not str(path).isascii():
        alias = ctypes.create_unicode_buffer(1024)
        ctypes.windll.kernel32.GetShortPathNameW(str(path), alias, len(alias))
        if not (alias.value and alias.value.isascii()):
            raise VoicecoachError(f"{path}: cannot be opened. Move it to a path with no accents.")
        return Path(alias.value)
    return path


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
