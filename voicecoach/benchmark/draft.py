"""Beginning a labels file for a folder of recordings, for its owner to correct."""

import csv
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from voicecoach.audio.files import SoundFile, mono
from voicecoach.audio.sound import RATE
from voicecoach.benchmark.clips import Coach
from voicecoach.benchmark.labels import FORMAT
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.segmenter import Segmenter
from voicecoach.hearing.words import Engine, Heard, Word

_SUFFIXES = (".wav", ".flac", ".ogg", ".opus", ".mp3", ".m4a", ".aac", ".aiff", ".caf", ".amr")
_HEADINGS = ("file", "start", "end", "text", "group", "team", "side", "people", "format")
# Less than half of the silence that ends a breath, so that no two rows share a word.
_MARGIN_SECONDS = 0.25
# A spreadsheet would run a cell that begins with one of these.
_FORMULA = "=+-@\t\r "


def sound_files(folder: Path) -> list[Path]:
    files = [path for path in sorted(folder.glob("[!.]*")) if path.suffix.lower() in _SUFFIXES]
    if not files:
        raise VoicecoachError(
            f"{folder}: is not a folder with recordings in it. "
            "Make some with: voicecoach listen --team brazil --record"
        )
    return files


def recorded_as(path: Path) -> dict[str, str]:
    """The team and side that `listen --record` noted beside the sound, if it did."""
    with (
        suppress(OSError, ValueError, KeyError, TypeError),
        path.with_suffix(".jsonl").open(encoding="utf-8") as calls,
    ):
        about = json.loads(calls.readline(10_000))
        return {key: str(about[key]) for key in ("team", "side")}
    return {}


def drafted_rows(
    path: Path, team: str, coach: Coach, engine: Engine, advance: Callable[[float], None]
) -> Iterator[dict[str, object]]:
    """A row for each stretch of speech, even one that was not understood."""
    for start, end, words in _stretches(path, engine, advance):
        yield {
            "file": _as_file(path.name),
            "start": f"{max(start - _MARGIN_SECONDS, 0):.2f}",
            "end": f"{end + _MARGIN_SECONDS:.2f}",
            "text": " ".join(word.text for word in words).lstrip(_FORMULA),
            "team": _as_file(team),
            "side": coach.side,
            "people": ", ".join(coach.people).lstrip(_FORMULA),
            "format": FORMAT,
        }


def save_draft(path: Path, rows: list[dict[str, object]]) -> None:
    # Excel needs the byte-order mark to show other alphabets.
    with path.open("x", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, _HEADINGS)
        writer.writeheader()
        writer.writerows(rows)


def _stretches(
    path: Path, engine: Engine, advance: Callable[[float], None]
) -> Iterator[tuple[float, float, list[Word]]]:
    segmenter = Segmenter(engine)
    words: list[Word] = []
    start: float | None = None
    now = end = 0.0

    def hearings() -> Iterator[Heard]:
        nonlocal start, end, now
        with SoundFile(path) as file:
            for block in file.blocks():
                for at in range(0, block.shape[1], RATE // 10):
                    samples = mono(block[:, at : at + RATE // 10])
                    yield from segmenter.feed(samples)
                    now += len(samples) / RATE
                    if (since := segmenter.undecoded_since) is not None:
                        start, end = since if start is None else start, now
                advance(block.shape[1] / RATE)
        yield from segmenter.finish()

    for heard in hearings():
        if heard.finished or heard.cut_at is not None:
            words += heard.words
        if heard.finished:
            if start is not None:
                yield start, end - _MARGIN_SECONDS, words
            words, start = [], None


def _as_file(name: str) -> str:
    return f"./{name}" if name[0] in _FORMULA else name
