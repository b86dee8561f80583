"""What a game tells the rest of the program about itself. docs/design.md has its layout."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Tile:
    """A game's button in the table's lobby. `picture` is an icon's name, or "pitch"."""

    blurb: str
    picture: str = "ball"
    tint: str | None = None


@dataclass(frozen=True)
class CardText:
    """One card, to be read aloud. It can be asked for with the rest of its `group`."""

    title: str
    text: str
    heading: str
    group: str = ""


@dataclass(frozen=True)
class ReadableDeck:
    """A game's cards, for the card reader. `wordings` ask for them, and `help` is for `read`.

    A deck with a `disclaimer` stands in for the owner's, and `cards` may be given their file.
    """

    title: str
    wordings: tuple[str, ...]
    help: str
    cards: Callable[[Path | None], Sequence[CardText]]
    disclaimer: str | None = None


@dataclass(frozen=True)
class GameSpec:
    """Every command imports every spec, so a spec imports nothing slow.

    `commands` has the module of `terminal/` that each is in. `summary` is the rules in short, a
    sentence or two at a time, written to be heard. A game with a `tile` has `page/lobby.py`.
    """

    package: str
    title: str
    commands: Mapping[str, str]
    tile: Tile | None = None
    summary: tuple[str, ...] = ()
    deck: ReadableDeck | None = None

    @property
    def name(self) -> str:
        return self.package.rpartition(".")[2]

    @property
    def folder(self) -> Path:
        return Path(import_module(self.package).__path__[0])

    def saved_games(self) -> Any:
        """Its `SavedGames`, if it keeps journals."""
        has_saves = (self.folder / "session" / "saves.py").is_file()
        return pkgutil.resolve_name(f"{self.package}.session.saves:SAVES") if has_saves else None

    def lobby_entry(self) -> Any:
        """Its subclass of the table's `LobbyEntry`."""
        return pkgutil.resolve_name(f"{self.package}.page.lobby:Entry")
