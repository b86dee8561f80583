import msgspec

from voicecoach.errors import VoicecoachError
from voicecoach.table.game_page import GamePage
from voicecoach.table.lobby_entry import LobbyEntry
from voicecoach.table.seats import Hears, Seat

from ..rules import Say, Told
from ..session import Dictation, ToyNarrator, ToySession
from ..session.saves import SAVES


class ToyPage(GamePage):
    def __init__(self, devices, checkpoint):
        super().__init__(ToyNarrator(devices))
        self.session = ToySession(checkpoint, self)
        self._told, self._padding = list(checkpoint.events([Told])), 0

    def seats(self):
        return [
            Seat("ann", "Ann", Hears.PRIVATE),
            Seat("bob", "Bob", Hears.PRIVATE),
            Seat("board", "Board", shared=True),
        ]

    def private_interpreter(self, seat):
        return Dictation(seat)

    def show(self, event, said):
        self._told.append(event)

    def view(self, seat):
        said = [each.text for each in self._told if each.to in (None, seat)]
        return {"count": self.loop.state, "said": said, "padding": "x" * self._padding}

    def act(self, seat, action, at):
        if "padding" in action:
            self._padding = action["padding"]
            return []
        if action.get("text") == "":
            raise VoicecoachError("Say something.")
        return [msgspec.convert({**action, "at": at}, Say)]


class Entry(LobbyEntry):
    def start(self, choices):
        if choices:
            raise VoicecoachError("There is nothing to choose.")
        return self.open(SAVES.start({}))

    def open(self, checkpoint):
        return ToyPage(self.devices, checkpoint)
