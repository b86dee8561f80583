"""What a game gives the lobby."""

from abc import ABC, abstractmethod
from typing import Any

from voicecoach.errors import VoicecoachError
from voicecoach.session.devices import Stage
from voicecoach.session.saves import SavedGames
from voicecoach.storage.journal import Journal
from voicecoach.table.game_page import GamePage


class LobbyEntry(ABC):
    """A `VoicecoachError` from any of its methods is shown to the host.

    A game with a `shelf` keeps journals. One without is started afresh after a restart.
    """

    name: str
    title: str
    blurb: str
    shelf: SavedGames | None = None

    def answer(self, stage: Stage, question: dict[str, Any]) -> object:
        """Whatever its page in the lobby needs to know, such as the choices for a form."""
        return None

    @abstractmethod
    def start(self, stage: Stage, choices: dict[str, Any]) -> GamePage[Any, Any]:
        """`choices` comes from a page, and is yet to be checked."""

    def resume(self, stage: Stage, journal: Journal) -> GamePage[Any, Any]:
        raise VoicecoachError(f"{self.title} keeps no saved games.")

    def describe(self, journal: Journal) -> str | None:
        """A saved game in a few words, or None if it is finished."""
        return None
