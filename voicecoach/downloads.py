"""Installing a model or a voice from its downloads, whole or not at all."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from voicecoach.disk import move
from voicecoach.errors import VoicecoachError
from voicecoach.fetch import Advance, Download, Warn, fetch


def downloads_of(entry: Mapping[str, Any]) -> tuple[Download, ...]:
    """A catalogue's entry has a `url`, and `files` that gives each name a size and a checksum."""
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    return tuple(
        Download(f"{entry['url'].format(hub=hub)}/{file}", sha256, size_bytes)
        for file, (size_bytes, sha256) in entry["files"].items()
    )


@contextmanager
def workbench(folder: Path) -> Iterator[Path]:
    """A hidden folder, cleared before use too in case the last program there was killed."""
    bench = folder / ".unfinished"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            shutil.rmtree(bench, ignore_errors=True)
            bench.mkdir()
            try:
                yield bench
            finally:
                shutil.rmtree(bench, ignore_errors=True)
    except OSError as error:
        raise VoicecoachError(
            f"Cannot write to {folder} ({error.strerror}). "
            "Make room there, or set VOICECOACH_MODELS to another folder."
        ) from error


@contextmanager
def downloaded(
    downloads: Iterable[Download], target: Path, advance: Advance, warn: Warn
) -> Iterator[Path]:
    """A hidden folder of the target's files. It is kept for the next try, until one succeeds."""
    folder = target.with_name(f".{target.name}.download")
    folder.mkdir(exist_ok=True)
    for download in downloads:
        fetch(download, folder, advance, warn)
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


def put_in_place(built: Path, target: Path, bench: Path) -> None:
    with suppress(FileNotFoundError):
        move(target, bench / "incomplete")
    move(built, target)
