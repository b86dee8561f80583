"""Opening SQLite so that a commit outlasts a power cut."""

import sqlite3
from pathlib import Path
from typing import Any


def connect(path: Path | str, **options: Any) -> sqlite3.Connection:
    database: sqlite3.Connection = sqlite3.connect(path, **options)
    # Without this, macOS leaves a commit in the drive's own cache.
    database.execute("PRAGMA fullfsync = ON")
    return database
