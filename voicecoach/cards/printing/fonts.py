"""Finding fonts on this computer for names that PDF's own Helvetica cannot spell."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import uharfbuzz  # type: ignore[import-untyped]

_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)
# Plain bold faces, which sit well beside Helvetica Bold.
_BEST = ("arialbd", "arial bold", "liberationsans-bold", "notosans-bold", "dejavusans-bold")
_FANCY = ("italic", "oblique", "serif", "mono", "light", "thin", "condensed", "nastaliq")
# The first two draw a box for every character, and the rest draw pictures.
_USELESS = ("lastresort", "adobeblank", "emoji", "dings")


@dataclass(frozen=True)
class Font:
    path: Path

    @cached_property
    def characters(self) -> frozenset[str]:
        face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(self.path)))
        has_outlines = {"glyf", "CFF "} & set(face.table_tags)
        return frozenset(map(chr, face.unicodes)) if has_outlines else frozenset()


def installed_fonts() -> list[Font]:
    """The most suitable first."""
    return [Font(path) for path in sorted(_files(), key=_unsuitability) if os.access(path, os.R_OK)]


def covering(text: str, fonts: list[Font]) -> list[Font]:
    """One font that has all of `text`, or else several that have as much of it as any do."""
    wanted, chosen = set(text), []
    if whole := next((font for font in fonts if wanted <= font.characters), None):
        return [whole]
    while best := max(fonts, key=lambda font: len(wanted & font.characters), default=None):
        if not wanted & best.characters:
            break
        chosen.append(best)
        wanted -= best.characters
    return chosen


def _files() -> Iterator[Path]:
    for folder in _FOLDERS:
        for path in Path(os.path.expanduser(os.path.expandvars(folder))).rglob("*.*"):
            is_font = path.suffix.lower() in (".ttf", ".otf", ".ttc")
            if is_font and not any(word in path.stem.lower() for word in _USELESS):
                yield path


def _unsuitability(path: Path) -> tuple[int, bool, bool, str]:
    name = path.stem.lower()
    rank = _BEST.index(name) if name in _BEST else len(_BEST)
    return rank, any(word in name for word in _FANCY), "bold" not in name, name
