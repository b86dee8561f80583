"""Choosing whose cards are read."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from voicecoach.cards.collection import own_schemes_file
from voicecoach.cards.spoken import Edge
from voicecoach.games.reader.library import OWN_DECK_OF
from voicecoach.games.reader.page.page import ReaderPage
from voicecoach.games.reader.session.cards import open_library
from voicecoach.table.lobby_entry import LobbyEntry
from voicecoach.table.talk import Text, file_named


class Choices(Struct, frozen=True):
    """`deck` is an owner's file of cards on the host's computer."""

    schemes: Literal["builtin", "box"] = "builtin"
    edge: Edge = Edge.FAR_GOAL
    deck: Text = ""


class Entry(LobbyEntry):
    def answer(self, question: dict[str, Any]) -> object:
        return {"has_own_schemes": own_schemes_file().exists(), "own_deck_of": OWN_DECK_OF or None}

    def start(self, choices: dict[str, Any]) -> ReaderPage:
        chosen = msgspec.convert(choices, Choices)
        library = open_library(None, chosen.schemes, file_named(chosen.deck), chosen.edge)
        return ReaderPage(self.devices, library)
