"""Choosing whose cards are read."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from voicecoach.cards.collection import find_schemes, own_schemes_file
from voicecoach.cards.spoken import Edge
from voicecoach.games.lasso.deck_file import load_deck
from voicecoach.games.reader.library import Library
from voicecoach.games.reader.page.page import ReaderPage
from voicecoach.games.reader.session.teams import every_team
from voicecoach.session.devices import Stage
from voicecoach.table.lobby_entry import LobbyEntry
from voicecoach.table.talk import Text, file_named


class Choices(Struct, frozen=True):
    """`deck` is a Ted Lasso deck's file on the host's computer."""

    schemes: Literal["builtin", "box"] = "builtin"
    edge: Edge = Edge.FAR_GOAL
    deck: Text = ""


class Reader(LobbyEntry):
    name = "reader"
    title = "Card reader"
    blurb = "Any card or rules, in large type and read aloud."

    def answer(self, stage: Stage, question: dict[str, Any]) -> object:
        return {"has_own_schemes": own_schemes_file().exists()}

    def start(self, stage: Stage, choices: dict[str, Any]) -> ReaderPage:
        chosen = msgspec.convert(choices, Choices)
        file = file_named(chosen.deck)
        schemes = find_schemes(chosen.schemes)
        return ReaderPage(
            stage, Library(every_team(), schemes, load_deck(file), not file, chosen.edge)
        )
