"""Between games: those on offer, the saved ones, and the microphones to play them with."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import msgspec
from msgspec import Struct

from voicecoach.errors import VoicecoachError
from voicecoach.games.spec import GameSpec
from voicecoach.session.archive import Archive, Listing, Played
from voicecoach.session.devices import Devices
from voicecoach.storage.table import Chosen, InPlay
from voicecoach.table.game_page import GamePage
from voicecoach.table.lobby_entry import LobbyEntry
from voicecoach.table.own_microphones import OwnMicrophones

# A page asks about the saved games as it would ask a game of this name.
SAVED = "saved"


class _Wanted(Struct, forbid_unknown_fields=True):
    game: str
    journal: str
    part: int = 0


class _Question(Struct, forbid_unknown_fields=True):
    report: _Wanted | None = None
    delete: _Wanted | None = None


class Lobby:
    def __init__(self, devices: Devices, games: Sequence[GameSpec], chosen: Chosen | None) -> None:
        self.microphones = OwnMicrophones(devices, chosen)
        self._entries: dict[str, LobbyEntry] = {g.name: g.lobby_entry()(devices) for g in games}
        self._titles = {game.name: game.title for game in games}
        self.games = [
            {"name": g.name, "title": g.title, "rules": g.summary, **vars(g.tile)} for g in games
        ]
        self._archive = Archive(games)
        # The unfinished ones.
        self.saved: list[Played] = []

    def title(self, game: str) -> str:
        return self._titles[game]

    def answer(self, game: str, question: dict[str, Any]) -> object:
        if game != SAVED:
            return self._entry(game).answer(question)
        asked = msgspec.convert(question, _Question)
        if asked.report:
            return self._archive.report(asked.report.game, asked.report.journal, asked.report.part)
        if asked.delete:
            self._archive.delete(asked.delete.game, asked.delete.journal)
        return self.look_for_saved()

    def open(self, wanted: InPlay) -> GamePage[Any, Any]:
        entry = self._entry(wanted.game)
        if wanted.journal is None:
            return entry.start(wanted.choices)
        path = self._archive.path(wanted.game, wanted.journal)
        with ExitStack() as unless_resumed:
            checkpoint = unless_resumed.enter_context(self._archive.saves[wanted.game].open(path))
            page = entry.open(checkpoint)
            unless_resumed.pop_all()
        return page

    def look_for_saved(self) -> Listing:
        listing = self._archive.listing()
        self.saved = [each for each in listing.played if each.status == "unfinished"]
        return listing

    def _entry(self, game: str) -> LobbyEntry:
        if game not in self._entries:
            raise VoicecoachError("There is no such game.")
        return self._entries[game]
