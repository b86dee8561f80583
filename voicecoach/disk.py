"""Putting files in place whole, on every system, and keeping secret ones to their owner."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_SCANNER_SECONDS = 5.0


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A file to write, which then takes the path's place. A power cut leaves one or the other."""
    # Through a link, or the link itself would be replaced.
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, ignore_cleanup_errors=True) as folder:
        draft = Path(folder, path.name)
        yield draft
        _flush(draft)
        move(draft, path)


def write_private(path: Path, data: bytes) -> None:
    with drafted(path) as draft:
        draft.touch(mode=0o600)
        draft.write_bytes(data)


def keep_private(path: Path) -> None:
    """Shuts other accounts out of a file or a folder, if it is there and its drive knows owners."""
    with suppress(OSError):
        path.chmod(path.stat().st_mode & 0o700)


def move(source: Path, target: Path) -> None:
    """On Windows that is refused for as long as a virus scanner is reading either of them."""
    deadline = time.monotonic() + _SCANNER_SECONDS
    while True:
        try:
            return os.replace(source, target)
        except PermissionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file)
        if sys.platform == "darwin":
            import fcntl

            # There fsync stops at the drive's own cache. A network drive refuses to go further.
            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
