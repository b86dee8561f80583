"""Starting a season, and finding a saved one."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from voicecoach.games.eurologica.page.page import SeasonPage
from voicecoach.games.eurologica.schedule import TURNS
from voicecoach.games.eurologica.session.saves import SAVES, players_named
from voicecoach.games.eurologica.state import Phase, Season, Setup
from voicecoach.games.eurologica.words import listed
from voicecoach.session.choices import any_seed
from voicecoach.session.devices import Stage
from voicecoach.storage.journal import Journal
from voicecoach.table.lobby_entry import LobbyEntry
from voicecoach.table.talk import Text, about


class Choices(Struct, frozen=True):
    players: Text
    win_points: Literal[2, 3] = 3
    play_on: bool = False
    seed: int | None = None


class Eurologica(LobbyEntry):
    name = "eurologica"
    title = "Eurologica"
    blurb = "A league played blind, with secret orders on your own phone."
    shelf = SAVES

    def start(self, stage: Stage, choices: dict[str, Any]) -> SeasonPage:
        chosen = msgspec.convert(choices, Choices)
        with about("The players"):
            people = players_named(chosen.players)
        setup = Setup(people, any_seed(chosen.seed), chosen.win_points, chosen.play_on)
        return SeasonPage(stage, SAVES.create(setup, Season()))

    def resume(self, stage: Stage, journal: Journal) -> SeasonPage:
        return SeasonPage(stage, journal)

    def describe(self, journal: Journal) -> str | None:
        season = journal.state(Season)
        stage = f"turn {season.turn} of {TURNS}" if season.turn else "naming the teams"
        label = f"{listed(journal.setup(Setup).people)}: {stage}"
        return None if season.phase == Phase.OVER else label
