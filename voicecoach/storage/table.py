"""What the table remembers from one run to the next. See docs/formats.md."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import msgspec
from filelock import FileLock, Timeout
from msgspec import Meta, Struct

from voicecoach.disk import write_private
from voicecoach.errors import VoicecoachError

FORMAT = 1

Token = Annotated[str, Meta(min_length=32)]


class SeatKeys(Struct):
    """`code` is shown on the big screen, and is exchanged for `token`, which never is."""

    label: str
    token: Token
    code: Annotated[str, Meta(min_length=12)] | None
    taken: bool = False
    # When its device last came or went, in seconds since 1970.
    seen: float = 0.0
    # Whose device that is, if the game named them.
    person: str | None = None


class InPlay(Struct):
    """`journal` is a saved game's file name. A game without one starts again from `choices`."""

    game: str
    journal: str | None = None
    choices: dict[str, Any] = {}


class Chosen(Struct):
    """This computer's microphones: none, one for everybody, or red's and blue's."""

    names: Annotated[list[str], Meta(max_length=2)]
    stereo: bool = False


class Remembered(Struct, kw_only=True):
    format: int = FORMAT
    host_token: Token
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    seats: dict[str, SeatKeys] = {}
    microphones: Chosen | None = None
    sittings: int = 0
    in_play: InPlay | None = None


class _Versioned(Struct):
    format: int


class TableFolder:
    """The table's folder, which only its owner can read."""

    def __init__(self, folder: Path) -> None:
        self.path = folder
        self._file = folder / "table.json"

    @contextmanager
    def locked(self) -> Iterator["TableFolder"]:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(self.path / "lock", mode=0o600)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise VoicecoachError(
                "A table is already open on this computer. Use that one, or stop it with Ctrl-C."
            ) from None
        try:
            yield self
        finally:
            lock.release()

    def load(self) -> Remembered | None:
        if not self._file.exists():
            return None
        data = self._file.read_bytes()
        try:
            if (version := msgspec.json.decode(data, type=_Versioned).format) != FORMAT:
                raise VoicecoachError(
                    f"{self._file}: is in format {version}, and this voicecoach reads "
                    f"format {FORMAT}. Upgrade voicecoach."
                )
            return msgspec.json.decode(data, type=Remembered)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise VoicecoachError(
                f"{self._file}: is damaged ({error}). Delete it: no game is lost, "
                "but phones must join again."
            ) from error

    def save(self, remembered: Remembered) -> None:
        write_private(self._file, msgspec.json.format(msgspec.json.encode(remembered)))
