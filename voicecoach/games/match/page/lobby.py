"""HysteriCoach in the lobby."""

from typing import Any

import msgspec
from msgspec import Struct

from voicecoach.games.match.page import form, own_cards
from voicecoach.games.match.page.page import MatchPage
from voicecoach.games.match.session.choices import settle
from voicecoach.games.match.session.saves import SAVES
from voicecoach.games.match.session.session import check_hearable
from voicecoach.games.match.setup import Setup
from voicecoach.games.match.state import Match
from voicecoach.session.saves import Checkpoint
from voicecoach.table.lobby_entry import LobbyEntry


class _Question(Struct):
    """With none of these, it is for the form's choices."""

    keep: own_cards.NewCard | None = None
    remove: own_cards.Kept | None = None
    list_cards: bool = False
    language: str = ""


class Entry(LobbyEntry):
    def answer(self, question: dict[str, Any]) -> object:
        asked = msgspec.convert(question, _Question)
        if asked.keep:
            path, card = own_cards.keep(asked.keep)
            return form.nation_of(str(path), card, is_own=True)
        if asked.remove:
            own_cards.remove(asked.remove)
        if asked.list_cards:
            return own_cards.own_cards(form.language(asked.language))
        return form.offer()

    def start(self, choices: dict[str, Any]) -> MatchPage:
        setup = settle(form.choices_from(msgspec.convert(choices, form.Form)))
        warning = check_hearable(setup)
        return MatchPage(self.devices, SAVES.start(setup), warning)

    def open(self, checkpoint: Checkpoint[Setup, Match]) -> MatchPage:
        return MatchPage(self.devices, checkpoint, check_hearable(checkpoint.setup))
