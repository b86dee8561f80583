"""Choosing who trains, and at what."""

from contextlib import ExitStack
from dataclasses import replace
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from voicecoach.cards.collection import own_schemes_file, own_team_files
from voicecoach.cards.team import Side, nations
from voicecoach.games.drills.page.page import DrillPage
from voicecoach.games.drills.page.record import record
from voicecoach.games.drills.session.history import History, Profile, history_file
from voicecoach.games.drills.session.trainee import (
    FIRST_TEAM,
    MAX_ROUNDS,
    Trainee,
    Wanted,
    coach_name,
)
from voicecoach.games.drills.setup import LEVELS, Drill
from voicecoach.session.choices import any_seed, saved_timers
from voicecoach.table.lobby_entry import LobbyEntry
from voicecoach.table.talk import Text, about


class Choices(Struct, frozen=True):
    """`timers` is on top of the saved setting."""

    profile: Text
    drill: Drill | None = None
    team: Text | None = None
    side: Side | None = None
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] | None = None
    level: Annotated[int, Meta(ge=1, le=len(LEVELS))] | None = None
    schemes: Literal["builtin", "box"] = "builtin"
    timers: Annotated[float, Meta(ge=1, le=10)] = 1.0
    narrated: bool = False
    seed: int | None = None


class Entry(LobbyEntry):
    def answer(self, question: dict[str, Any]) -> object:
        """The form's choices, or with a `profile` that coach's progress."""
        with History(history_file()) as history:
            if name := msgspec.convert(question.get("profile", ""), Text):
                return record(history, history.profile(name) or Profile(name))
            return {
                "profiles": history.profiles(),
                "teams": sorted({*nations(), *(path.stem for path in own_team_files())}),
                "first_team": FIRST_TEAM,
                "levels": [level.title for level in LEVELS],
                "has_own_schemes": own_schemes_file().exists(),
            }

    def start(self, choices: dict[str, Any]) -> DrillPage:
        chosen = msgspec.convert(choices, Choices)
        with about("The coach"):
            name = coach_name(chosen.profile)
        timers = chosen.timers * saved_timers()
        wanted = Wanted(
            chosen.drill,
            chosen.team,
            chosen.side,
            chosen.rounds,
            chosen.level,
            chosen.schemes,
            timers,
        )
        with ExitStack() as unless_started:
            history = unless_started.enter_context(History(history_file()))
            coach = history.profile(name) or Profile(name)
            coach = replace(coach, side=chosen.side or coach.side)
            trainee = Trainee(
                history, coach, wanted, chosen.narrated or self.devices.options.accessible
            )
            page = DrillPage(self.devices, trainee, history, any_seed(chosen.seed), choices)
            unless_started.pop_all()
        return page
