"""Between games: those on offer, the saved ones, and the microphones to play them with."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec import Struct

from voicecoach.errors import VoicecoachError
from voicecoach.games.spec import GameSpec
from voicecoach.session.devices import Devices
from voicecoach.storage.table import Chosen, InPlay
from voicecoach.table.game_page import GamePage
from voicecoach.table.lobby_entry import LobbyEntry
from voicecoach.table.own_microphones import OwnMicrophones

_NEWEST_LOOKED_AT = 12


class Saved(Struct, frozen=True):
    """`when` is the time it was last played, in ISO 8601."""

    game: str
    journal: str
    label: str
    when: str


class Lobby:
    def __init__(self, devices: Devices, games: Sequence[GameSpec], chosen: Chosen | None) -> None:
        self.microphones = OwnMicrophones(devices, chosen)
        self._entries: dict[str, LobbyEntry] = {g.name: g.lobby_entry()(devices) for g in games}
        self._titles = {game.name: game.title for game in games}
        self.games = [
            {"name": g.name, "title": g.title, "rules": g.summary, **vars(g.tile)} for g in games
        ]
        self.saved: list[Saved] = []

    def title(self, game: str) -> str:
        return self._titles[game]

    def answer(self, game: str, question: dict[str, Any]) -> object:
        return self._entry(game).answer(question)

    def open(self, wanted: InPlay) -> GamePage[Any, Any]:
        entry = self._entry(wanted.game)
        if wanted.journal is None:
            return entry.start(wanted.choices)
        # A page's text is only ever compared with a file's name, never made into a path.
        path = next((each for each in _journals(entry) if each.name == wanted.journal), None)
        if not (path and entry.saves):
            raise VoicecoachError("That saved game is no longer there.")
        with ExitStack() as unless_resumed:
            page = entry.open(unless_resumed.enter_context(entry.saves.open(path)))
            unless_resumed.pop_all()
        return page

    def look_for_saved(self) -> None:
        found = [saved for each in self._entries.items() for saved in _unfinished(*each)]
        self.saved = sorted(found, key=lambda saved: saved.when, reverse=True)

    def _entry(self, game: str) -> LobbyEntry:
        if game not in self._entries:
            raise VoicecoachError("There is no such game.")
        return self._entries[game]


def _journals(entry: LobbyEntry) -> list[Path]:
    return entry.saves.journals() if entry.saves else []


def _unfinished(game: str, entry: LobbyEntry) -> Iterator[Saved]:
    for path in _journals(entry)[:_NEWEST_LOOKED_AT]:
        assert entry.saves
        # One that is damaged, or open in a terminal, must not hide the rest.
        with suppress(VoicecoachError, OSError), entry.saves.open(path) as checkpoint:
            if not entry.saves.is_finished(checkpoint.state):
                when = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
                label = entry.describe(checkpoint)
                yield Saved(game, path.name, label, when.isoformat(timespec="seconds"))
