"""Names for the files that pile up night after night."""

from datetime import datetime
from pathlib import Path
from secrets import token_hex


def dated_path(folder: Path, suffix: str) -> Path:
    """Sorts by time. The random ending parts two made in the same second."""
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{token_hex(3)}{suffix}"
