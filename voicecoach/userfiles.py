"""Reading the small text files that people type, however their editor saved them."""

import codecs
import os
import re
import tempfile
import tomllib
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import tomli_w

from voicecoach.errors import VoicecoachError

MAX_BYTES = 1_000_000
UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)

# Word processors curl the quotes around a value. An apostrophe inside one is left alone.
_CURLED = re.compile(r"[“”„]|(?<!\w)[‘’]|[‘’](?!\w)")
_TOML_KEY = re.compile(r"""\s*(\[?)\s*("[^"]*"|'[^']*'|[^\s=\]]*)\s*[=\]]""")


class LineError(ValueError):
    """What is wrong with a file, and on which line if that is known."""

    def __init__(self, line: int | None, cause: str) -> None:
        super().__init__(cause)
        self.line = line


@contextmanager
def blaming(path: Path, unit: str = "line") -> Iterator[None]:
    """Turns a ValueError into a message that has the file, the line and the cause."""
    try:
        yield
    except ValueError as error:
        line = error.line if isinstance(error, LineError) else None
        raise VoicecoachError(f"{path}{f', {unit} {line}' if line else ''}: {error}.") from error


def read_text(path: Path) -> str:
    """UTF-8, UTF-16 or Windows-1252, with any line ending."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise VoicecoachError(f"{path}: cannot be read ({error.strerror}).") from error
    if len(data) > MAX_BYTES:
        raise VoicecoachError(f"{path}: is over {MAX_BYTES:,} bytes. Is it the right file?")
    text = decode(data)
    if "\0" in text:
        raise VoicecoachError(f"{path}: is not a text file. Save it as plain text.")
    return "\n".join(unicodedata.normalize("NFC", text).rstrip("\x1a").splitlines())


def decode(data: bytes) -> str:
    if data.startswith(UTF_16_MARKS):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def read_toml(path: Path, keys: Collection[str], version: int) -> dict[str, Any]:
    """The file's top-level table, with its keys in lower case and checked against `keys`."""
    table: dict[str, Any] = {}
    for key, value in _parse(path, read_text(path)).items():
        if key.strip().lower() in table:
            raise VoicecoachError(f"{path}: has {key!r} twice. Keep one.")
        table[key.strip().lower()] = value
    found = table.pop("format", version)
    if str(found) != str(version):
        raise VoicecoachError(
            f"{path}: is in format {found!r}, and this voicecoach reads format {version}. "
            "Upgrade voicecoach."
        )
    for key in table:
        if key not in keys:
            raise VoicecoachError(f"{path}: {key!r} means nothing here. Use {', '.join(keys)}.")
    return table


def line_of(path: Path, *keys: str) -> int | None:
    """Where a TOML file has a key, a section, or a section's key. The parser does not tell."""
    wanted, section = [key.strip().lower() for key in keys], list[str]()
    for number, line in enumerate(_CURLED.sub('"', read_text(path)).split("\n"), 1):
        if found := _TOML_KEY.match(line):
            key = found[2].strip("\"'").strip().lower()
            section = [key] if found[1] else section
            if wanted == (section if found[1] else [*section, key]):
                return number
    return None


def write_toml(path: Path, table: dict[str, Any], version: int) -> None:
    """Replace the file in one step, so that an interruption leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.write_text(tomli_w.dumps({"format": version, **table}), encoding="utf-8")
        os.replace(draft, path)


def _parse(path: Path, text: str) -> dict[str, Any]:
    try:
        try:
            return tomllib.loads(text + "\n")
        except tomllib.TOMLDecodeError:
            return tomllib.loads(_CURLED.sub('"', text).replace("\xa0", " ") + "\n")
    except RecursionError as error:
        raise VoicecoachError(f"{path}: is nested too deeply. Is it the right file?") from error
    except ValueError as error:
        hint = 'Each line should read like key = "text", and no key may come twice.'
        raise VoicecoachError(f"{path}: {error}. {hint}") from error
