"""Between games: those on offer, the saved ones, and the microphones to play them with."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec import Struct

from voicecoach.errors import VoicecoachError
from voicecoach.session.devices import Stage
from voicecoach.storage.journal import Journal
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
    def __init__(
        self, stage: Stage, offerings: Sequence[LobbyEntry], chosen: Chosen | None
    ) -> None:
        self.microphones = OwnMicrophones(stage, chosen)
        self._stage = stage
        self._offerings = {offering.name: offering for offering in offerings}
        self.games = [{"name": o.name, "title": o.title, "blurb": o.blurb} for o in offerings]
        self.saved: list[Saved] = []

    def title(self, game: str) -> str:
        return self._offering(game).title

    def answer(self, game: str, question: dict[str, Any]) -> object:
        return self._offering(game).answer(self._stage, question)

    def open(self, wanted: InPlay) -> GamePage[Any, Any]:
        offering = self._offering(wanted.game)
        if wanted.journal is None:
            return offering.start(self._stage, wanted.choices)
        # A page's text is only ever compared with a file's name, never made into a path.
        path = next((each for each in _shelved(offering) if each.name == wanted.journal), None)
        if not path:
            raise VoicecoachError("That saved game is no longer there.")
        with ExitStack() as unless_resumed:
            sitting = offering.resume(self._stage, unless_resumed.enter_context(Journal(path)))
            unless_resumed.pop_all()
        return sitting

    def look_for_saved(self) -> None:
        found = [saved for offering in self._offerings.values() for saved in _unfinished(offering)]
        self.saved = sorted(found, key=lambda saved: saved.when, reverse=True)

    def _offering(self, game: str) -> LobbyEntry:
        if game not in self._offerings:
            raise VoicecoachError("There is no such game.")
        return self._offerings[game]


def _shelved(offering: LobbyEntry) -> list[Path]:
    return offering.shelf.journals() if offering.shelf else []


def _unfinished(offering: LobbyEntry) -> Iterator[Saved]:
    for path in _shelved(offering)[:_NEWEST_LOOKED_AT]:
        # One that is damaged, or open in a terminal, must not hide the rest.
        with suppress(VoicecoachError, OSError), Journal(path) as journal:
            if label := offering.describe(journal):
                when = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
                yield Saved(offering.name, path.name, label, when.isoformat(timespec="seconds"))
