"""Reading the small text files that people type, however their editor saved them."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import tomli_w

from voicecoach.disk import drafted
from voicecoach.errors import VoicecoachError
from voicecoach.notes import note

MAX_BYTES = 1_000_000

# Unicode, and what Windows and old Macs save. Seven names are too few to choose among more.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030"),
)
_WORD = re.compile(r"[^\0-@\[-`{-\x7f]{1,20}")
_MOST_SHOWN = 14
# Word processors curl the quotes around a value. An apostrophe inside one is left alone.
_CURLED = re.compile(r"[“”„]|(?<!\w)[‘’]|[‘’](?!\w)")
_TOML_KEY = re.compile(r"""(\[?)\s*("[^"]*"|'[^']*'|[^\s=\]]+)\s*[=\]]""")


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
        place = f"{path}, {unit} {line}" if line else path
        raise VoicecoachError(f"{place}: {error}{'' if str(error)[-1:] == '?' else '.'}") from error


def typed_path(text: str | Path) -> Path:
    """With ~ for the home folder. Path.expanduser would crash on a file called "~draft.toml"."""
    return Path(os.path.expanduser(text))


def read_bytes(path: Path, most: int) -> bytes:
    try:
        if path.is_fifo():
            raise VoicecoachError(f"{path}: is a pipe, which can be read only once. Use a file.")
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise VoicecoachError(f"{path}: cannot be read ({error.strerror}).") from error


def read_text(path: Path, is_secret: bool = False) -> str:
    """In any usual encoding, with any line ending, and without a code fence round it."""
    data = read_bytes(path, MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise VoicecoachError(f"{path}: is over {MAX_BYTES:,} bytes. Is it the right file?")
    # Our own files need no guess, which would cost every start 30 MB.
    encoding = "utf-8" if path.is_relative_to(Path(__file__).parent) else encoding_of(data)
    text = data.decode(encoding, errors="replace")
    if "\0" in text:
        raise VoicecoachError(f"{path}: is not a text file. Save it as plain text.")
    own_up_to_guessing(path, encoding, text, is_secret)
    lines = unicodedata.normalize("NFC", text).rstrip("\x1a").splitlines()
    return "\n".join("" if line.startswith("```") else line for line in lines)


def own_up_to_guessing(source: Path | str, encoding: str, text: str, is_secret: bool) -> None:
    """The same bytes are Muñoz and Muńoz, so the writer is shown the words that hang on a guess."""
    if text.isascii() or (encoding.lower().startswith("utf") and "\ufffd" not in text):
        return
    words = [*dict.fromkeys(word for word in _WORD.findall(text) if not word.isascii())]
    giving = "" if is_secret else f", which gives {', '.join(words[:_MOST_SHOWN])}"
    _note_once(f"{source}: I read this as {encoding}{giving}. If that is wrong, save it as UTF-8.")


@cache
def _note_once(message: str) -> None:
    note(message)


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), errors="replace")


def encoding_of(data: bytes) -> str:
    import chardet

    name = chardet.detect(data, max_bytes=MAX_BYTES, include_encodings=_ENCODINGS)["encoding"]
    # chardet names none for binary data. And a stream that begins in ASCII may not stay in it.
    return "utf-8" if name is None or name == "ascii" else name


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
            with blaming(path):
                cause = f"{key!r} means nothing here. Use {', '.join(keys)}"
                raise LineError(key_lines(path).get((key,)), cause)
    return table


def key_lines(path: Path) -> dict[tuple[str, ...], int]:
    """The line of each (key,), (section,) and (section, key), in lower case: tomllib omits it."""
    lines: dict[tuple[str, ...], int] = {}
    section: tuple[str, ...] = ()
    for number, line in enumerate(_CURLED.sub('"', read_text(path)).split("\n"), 1):
        if found := _TOML_KEY.match(line.strip()):
            key = found[2].strip("\"' ").lower()
            section = (key,) if found[1] else section
            lines.setdefault(section if found[1] else (*section, key), number)
    return lines


def write_toml(path: Path, table: dict[str, Any], version: int) -> None:
    write_whole(path, tomli_w.dumps({"format": version, **table}).encode())


def write_whole(path: Path, data: bytes) -> None:
    with drafted(path) as draft:
        draft.write_bytes(data)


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
