"""Starting a season, and finding a saved one."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from voicecoach.games.eurologica.page.page import SeasonPage
from voicecoach.games.eurologica.session.saves import SAVES, players_named
from voicecoach.games.eurologica.state import Season, Setup
from voicecoach.session.choices import any_seed
from voicecoach.session.saves import Checkpoint
from voicecoach.table.lobby_entry import LobbyEntry
from voicecoach.table.talk import Text, about


class Choices(Struct, frozen=True):
    players: Text
    win_points: Literal[2, 3] = 3
    play_on: bool = False
    seed: int | None = None


class Entry(LobbyEntry):
    def start(self, choices: dict[str, Any]) -> SeasonPage:
        chosen = msgspec.convert(choices, Choices)
        with about("The players"):
            people = players_named(chosen.players)
        setup = Setup(people, any_seed(chosen.seed), chosen.win_points, chosen.play_on)
        return self.open(SAVES.start(setup))

    def open(self, checkpoint: Checkpoint[Setup, Season]) -> SeasonPage:
        return SeasonPage(self.devices, checkpoint)
