"""Reading a set of labelled recordings. See docs/benchmark.md for the format."""

import csv
import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path, PurePosixPath

from voicecoach import paths
from voicecoach.audio.sound import RATE
from voicecoach.benchmark.clips import Clip, Coach, Pcm, labels_of, read_start
from voicecoach.benchmark.sheet import Row, read_rows
from voicecoach.cards.team import SHIRT_NUMBERS, Side, TeamCard, clean_name, load_team
from voicecoach.errors import VoicecoachError
from voicecoach.referee.calls import Kind, Rule

FORMAT = 1
FILE_NAME = "labels.csv"
MAX_HOURS = 3
MAX_CLIP_MINUTES = 10

_LABELS = (
    *(f"{Kind.NAME}:{number}" for number in SHIRT_NUMBERS),
    *(str(kind) for kind in (Kind.HALF_NAME, Kind.PASS, Kind.SHOOT)),
    *(f"{Kind.FOUL}:{rule}" for rule in Rule),
)
_FOREIGN = "foreign-foul"
# The table has columns for these already, so they get no rows of their own.
_KINDS_OF_SHOUT = ("name", "cue", "foul", "legal", "run-on", "half-name", "wrong-side", _FOREIGN)
_TIME = re.compile(
    r"(?:(\d{1,3}):(?=\d\d))?((?:\d{1,6}(?:[.,]\d*)?|[.,]\d+)(?:[Ee][-+]?\d\d?)?) ?s?"
)


@cache
def bundled_clips() -> list[Clip]:
    return read_labels(paths.bundled_recordings() / "benchmark")


def read_labels(
    place: Path,
    team: str | None = None,
    language: str = "en",
    apart: Sequence[str] = (),
    find_card: Callable[[str], TeamCard] = load_team,
    advance: Callable[[float], None] = lambda seconds: None,
) -> list[Clip]:
    """`team` serves rows that name none. Files with a word of `apart` in their name are a group."""
    path = place / FILE_NAME if place.is_dir() else place
    if place.is_dir() and not path.exists():
        raise VoicecoachError(
            f"{place}: has no {FILE_NAME}. Add --draft to have one begun for you."
        )

    @cache
    def card_called(name: str) -> TeamCard:
        beside = (path.parent / "cards" / f"{name.lower()}.toml", path.parent / name)
        return next((load_team(file) for file in beside if file.is_file()), None) or find_card(name)

    clips, sounds = [], _Sounds(path.parent)
    try:
        for line, row in read_rows(path):
            try:
                if not (card := row.get("team") or team):
                    raise ValueError("names no team. Add a team column, or give --team")
                coach = Coach(card_called(card), _side(row), _people(row), language)
                coach.card.check_side(coach.side)
                clips.append(_clip(row, sounds, coach, apart))
                advance(len(clips[-1].pcm) / RATE)
            except (ValueError, VoicecoachError) as error:
                raise VoicecoachError(f"{path}, line {line}: {str(error).rstrip('.')}.") from error
    except csv.Error as error:
        raise VoicecoachError(f"{path}: is not a CSV file ({error}).") from error
    if not clips:
        raise VoicecoachError(f"{path}: lists no recordings. Add a row for each.")
    return clips


class _Sounds:
    """Reads each file once, however many rows share it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[Path, Pcm] = {}
        self._seconds_left = MAX_HOURS * 3600.0

    def part(self, name: PurePosixPath, start: float, end: float | None) -> Pcm:
        path = _sound_file(self._folder, name)
        if path not in self._files:
            self._files[path] = read_start(path, self._seconds_left)
            self._seconds_left -= len(self._files[path]) / RATE
        if self._seconds_left < 0:
            raise ValueError(f"the recordings come to over {MAX_HOURS} hours. Make two sets")
        part = self._files[path][round(start * RATE) : None if end is None else round(end * RATE)]
        if not len(part):
            raise ValueError(f"{name} has no sound from {start:g} s on. Check its start and end")
        if len(part) > MAX_CLIP_MINUTES * 60 * RATE:
            raise ValueError(
                f"{name} is over {MAX_CLIP_MINUTES} minutes long. "
                "Give each shout in it a row, with a start and an end"
            )
        return part


def _clip(row: Row, sounds: _Sounds, coach: Coach, apart: Sequence[str]) -> Clip:
    if (version := row.get("format")) and _seconds(version, "format") != FORMAT:
        raise ValueError(f"is in format {version}, not {FORMAT}. Upgrade voicecoach")
    name, text = PurePosixPath(row["file"].replace("\\", "/")), row.get("text", "")
    start = _seconds(row.get("start") or "0", "start")
    end = _seconds(row["end"], "end") if row.get("end") else None
    if end is not None and end <= start:
        raise ValueError("ends before it starts")
    group = row.get("group", "").lower()
    kind = re.sub("[ _]", "-", group)
    whole = name.parts[0] if len(name.parts) > 1 and not Path(name).is_absolute() else "all"
    parts = [group] if group and kind not in _KINDS_OF_SHOUT else []
    parts += [word.lower() for word in apart if word.lower() in name.name.lower()]
    return Clip(
        name=f"{name} at {start:g} s" if start else str(name),
        pcm=sounds.part(name, start, end),
        coach=coach,
        due=_due(row["expect"]) if "expect" in row else labels_of(coach.referee().judge(text)),
        text=text,
        voice=row.get("voice", ""),
        groups=(whole, *(f"{whole}: {part}" for part in dict.fromkeys(parts))),
        is_foreign=kind == _FOREIGN,
    )


def _sound_file(folder: Path, name: PurePosixPath) -> Path:
    if not name.name:
        raise ValueError("names no file")
    # A Mac may keep a name's accents apart from their letters.
    for form in ("NFC", "NFD"):
        if (path := folder / unicodedata.normalize(form, str(name))).is_file():
            return path
    raise ValueError(f"there is no file {str(name)!r} in {folder}")


def _due(text: str) -> tuple[str, ...]:
    text = re.sub(r"(half|real|wrong)[ -]", r"\1_", re.sub(r" ?: ?", ":", text.lower()))
    labels = tuple(label for label in re.split("[ ,;]+", text) if label not in ("", "-", "none"))
    if unknown := [label for label in labels if label not in _LABELS]:
        others = ", ".join(_LABELS[len(SHIRT_NUMBERS) :])
        raise ValueError(f"{unknown[0]!r} is not a call. Use name:1 to name:7, {others}")
    return labels


def _side(row: Row) -> Side:
    side = row.get("side", "").lower() or Side.SENIOR
    if side not in tuple(Side):
        raise ValueError(f"the side must be senior or junior, not {side!r}")
    return Side(side)


def _people(row: Row) -> tuple[str, ...]:
    try:
        names = re.split("[,;]", row.get("people", ""))
        return tuple(clean_name(name) for name in names if name.strip())
    except ValueError as error:
        raise ValueError(f"one of the people's names {error}") from None


def _seconds(text: str, heading: str) -> float:
    if not (time := _TIME.fullmatch(text)):
        raise ValueError(f"its {heading} must be a number, such as 1 or 75.5, not {text!r}")
    return 60 * int(time[1] or 0) + float(time[2].replace(",", "."))
