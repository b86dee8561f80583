"""HysteriCoach in the lobby."""

from typing import Any

import msgspec

from voicecoach.games.match.page import form
from voicecoach.games.match.page.page import MatchPage
from voicecoach.games.match.session.choices import settle
from voicecoach.games.match.session.saves import SAVES, is_over
from voicecoach.games.match.session.session import check_hearable
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Match
from voicecoach.session.devices import Stage
from voicecoach.storage.journal import Journal
from voicecoach.table.lobby_entry import LobbyEntry


class MatchEntry(LobbyEntry):
    name = "match"
    title = "HysteriCoach"
    blurb = "Shout your team into position. I referee the match."
    shelf = SAVES

    def answer(self, stage: Stage, question: dict[str, Any]) -> object:
        if "keep" in question:
            return form.keep(msgspec.convert(question["keep"], form.NewCard))
        return form.offer()

    def start(self, stage: Stage, choices: dict[str, Any]) -> MatchPage:
        setup = settle(form.choices_from(msgspec.convert(choices, form.Form)))
        warning, state = check_hearable(setup), Match.before_kick_off(setup)
        return MatchPage(stage, setup, state, SAVES.create(setup, state), warning)

    def resume(self, stage: Stage, journal: Journal) -> MatchPage:
        setup = journal.setup(Setup)
        return MatchPage(stage, setup, journal.state(Match), journal, check_hearable(setup))

    def describe(self, journal: Journal) -> str | None:
        if is_over(journal):
            return None
        benches, score = journal.setup(Setup).benches, journal.state(Match).score
        red, blue = (benches[team].card.nation for team in Team)
        return f"{red} {score[Team.RED]}–{score[Team.BLUE]} {blue}"
