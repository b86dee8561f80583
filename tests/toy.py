"""A very small game, to test the table apart from the real games' rules and pages."""

import msgspec

from voicecoach.announcer.lines import Line
from voicecoach.errors import VoicecoachError
from voicecoach.games.game import Fact, Game, Input, Interrupted
from voicecoach.session.narrator import Presenter
from voicecoach.session.saves import SavedGames
from voicecoach.table.game_page import GamePage
from voicecoach.table.lobby_entry import LobbyEntry
from voicecoach.table.seats import Hears, Seat


class Say(Input, frozen=True):
    text: str
    to: str | None = None


class Told(Fact, frozen=True):
    text: str
    to: str | None = None


class Counting(Game):
    def step(self, state, happening):
        match happening:
            case Say():
                return state + 1, [Told(happening.text, happening.to)]
            case Interrupted():
                return state, [Told(happening.reason)]
        return state, []


class Teller(Presenter):
    def lines(self, event):
        return [Line(event.text)]

    def audience(self, event):
        return event.to


class ToySitting(GamePage):
    def __init__(self, stage, journal, interpreter=None):
        super().__init__(Counting(), journal.state(int), Teller(stage), interpreter, journal)
        self.recall(journal.events(Told))
        self.padding = 0

    def seats(self):
        return [
            Seat("ann", "Ann", Hears.PRIVATE),
            Seat("bob", "Bob", Hears.PRIVATE),
            Seat("board", "Board", shared=True),
        ]

    def view(self, seat):
        said = [line.text for line in self.said(seat)]
        return {"count": self.loop.state, "said": said, "padding": "x" * self.padding}

    def act(self, seat, action, at):
        if "padding" in action:
            self.padding = action["padding"]
            return []
        if action.get("text") == "":
            raise VoicecoachError("Say something.")
        return [msgspec.convert({**action, "at": at}, Say)]


class Toy(LobbyEntry):
    name, title, blurb = "toy", "Toy", "Counts what is said."
    shelf = SavedGames("toys", "toy", "voicecoach table")
    sitting = ToySitting

    def start(self, stage, choices):
        if choices:
            raise VoicecoachError("There is nothing to choose.")
        return self.sitting(stage, self.shelf.create({}, 0))

    def resume(self, stage, journal):
        return self.sitting(stage, journal)

    def describe(self, journal):
        return f"{journal.state(int)} said"
