"""The files that pass between the steps: pickles, one after another."""

import pickle
from contextlib import suppress
from pathlib import Path
from typing import Any


def read_corpus(path: Path) -> list[Any]:
    """As much as there is, so that a step can begin while the last one still runs."""
    records = []
    with path.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
        while True:
            records.append(pickle.load(file))
    return records
