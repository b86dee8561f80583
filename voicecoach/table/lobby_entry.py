"""What a game gives the lobby."""

from abc import ABC, abstractmethod
from typing import Any

from voicecoach.session.devices import Devices
from voicecoach.session.saves import Checkpoint
from voicecoach.table.game_page import GamePage


class LobbyEntry(ABC):
    """A `VoicecoachError` from any of its methods is shown to the host.

    A game with a `session/saves.py` keeps journals. One without is started afresh after a restart.
    """

    def __init__(self, devices: Devices) -> None:
        self.devices = devices

    def answer(self, question: dict[str, Any]) -> object:
        """Whatever its page in the lobby needs to know, such as the choices for a form."""
        return None

    @abstractmethod
    def start(self, choices: dict[str, Any]) -> GamePage[Any, Any]:
        """`choices` comes from a page, and is yet to be checked."""

    def open(self, checkpoint: Checkpoint[Any, Any]) -> GamePage[Any, Any]:
        """For a game that keeps journals."""
        raise NotImplementedError
