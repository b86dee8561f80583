"""HysteriCoach in the lobby."""

from typing import Any

import msgspec

from voicecoach.games.match.page import form
from voicecoach.games.match.page.page import MatchPage
from voicecoach.games.match.session.choices import settle
from voicecoach.games.match.session.saves import SAVES
from voicecoach.games.match.session.session import check_hearable
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Match
from voicecoach.session.saves import Checkpoint
from voicecoach.table.lobby_entry import LobbyEntry


class Entry(LobbyEntry):
    saves = SAVES

    def answer(self, question: dict[str, Any]) -> object:
        if "keep" in question:
            return form.keep(msgspec.convert(question["keep"], form.NewCard))
        return form.offer()

    def start(self, choices: dict[str, Any]) -> MatchPage:
        setup = settle(form.choices_from(msgspec.convert(choices, form.Form)))
        warning = check_hearable(setup)
        return MatchPage(self.devices, SAVES.start(setup), warning)

    def open(self, checkpoint: Checkpoint[Setup, Match]) -> MatchPage:
        return MatchPage(self.devices, checkpoint, check_hearable(checkpoint.setup))

    def describe(self, checkpoint: Checkpoint[Setup, Match]) -> str:
        benches, score = checkpoint.setup.benches, checkpoint.state.score
        red, blue = (benches[team].card.nation for team in Team)
        return f"{red} {score[Team.RED]}–{score[Team.BLUE]} {blue}"
