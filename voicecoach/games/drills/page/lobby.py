"""Choosing who trains, and at what."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import PurePath
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from voicecoach.cards.collection import find_team, own_schemes_file, own_team_files
from voicecoach.cards.team import Side, nations
from voicecoach.errors import VoicecoachError
from voicecoach.games.drills.page.page import DrillPage
from voicecoach.games.drills.page.record import record
from voicecoach.games.drills.session.history import (
    DamagedHistory,
    History,
    Profile,
    history_file,
    set_aside,
)
from voicecoach.games.drills.session.trainee import (
    FIRST_TEAM,
    MAX_ROUNDS,
    Trainee,
    Wanted,
    coach_name,
    duellists,
)
from voicecoach.games.drills.setup import LEVELS, Drill
from voicecoach.phonetics import fold
from voicecoach.session.choices import any_seed, saved_timers
from voicecoach.table.lobby_entry import LobbyEntry
from voicecoach.table.talk import Text, about


class Choices(Struct, frozen=True):
    """`timers` is on top of the saved setting. With a coach to play `against`, it is a duel."""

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
    against: Text | None = None
    against_side: Side | None = None


class Question(Struct, frozen=True):
    """With a `profile` it is about that coach, and with nothing it asks for the form's choices.

    `new` names are refused if they are in use. `start_afresh` sets a damaged history aside.
    """

    profile: Text = ""
    rename: Text | None = None
    delete: bool = False
    new: tuple[Text, ...] = ()
    start_afresh: bool = False


class Entry(LobbyEntry):
    def answer(self, question: dict[str, Any]) -> object:
        asked = msgspec.convert(question, Question)
        if asked.rename is not None or asked.delete or asked.new:
            with History(history_file()) as history:
                return _change(history, asked)
        try:
            with History(history_file()) as history:
                if name := asked.profile:
                    return record(history, history.profile(name) or Profile(name))
                return _offer(history)
        except VoicecoachError as error:
            is_damaged = isinstance(error, DamagedHistory)
            if is_damaged and asked.start_afresh:
                return set_aside(history_file()).name
            return {"problem": str(error), "is_damaged": is_damaged}

    def start(self, choices: dict[str, Any]) -> DrillPage:
        chosen = msgspec.convert(choices, Choices)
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
            coach = _coach(history, chosen.profile, chosen.side)
            narrated = chosen.narrated or self.devices.options.accessible
            trainees = (
                [Trainee(history, coach, wanted, narrated)]
                if chosen.against is None
                else duellists(
                    history,
                    coach,
                    _coach(history, chosen.against, chosen.against_side),
                    wanted,
                    narrated,
                )
            )
            page = DrillPage(self.devices, trainees, history, any_seed(chosen.seed), choices)
            unless_started.pop_all()
        return page


def _name(text: str) -> str:
    with about("The coach"):
        return coach_name(text)


def _coach(history: History, text: str, side: Side | None) -> Profile:
    coach = history.profile(name := _name(text)) or Profile(name)
    return replace(coach, side=side or coach.side)


def _change(history: History, asked: Question) -> str | None:
    """Gives a new name as it was stored."""
    for text in asked.new:
        history.check_is_free(_name(text))
    if asked.new:
        return None
    if not (profile := history.profile(asked.profile)):
        raise VoicecoachError(f"Nobody called {asked.profile} has trained here.")
    if asked.rename is None:
        history.delete(profile)
        return None
    history.rename(profile, name := _name(asked.rename))
    return name


def _offer(history: History) -> dict[str, object]:
    teams = sorted({*nations(), *(path.stem for path in own_team_files())})
    # The terminal remembers a team as it was typed.
    profiles = [
        replace(each, team=fold(each.team)) if each.team and fold(each.team) in teams else each
        for each in history.profiles()
    ]
    cards = {*teams, *(each.team for each in profiles if each.team)}
    return {
        "profiles": profiles,
        "teams": teams,
        "nations": {card: _nation(card) for card in cards},
        "first_team": FIRST_TEAM,
        "levels": [level.title for level in LEVELS],
        "has_own_schemes": own_schemes_file().exists(),
    }


def _nation(card: str) -> str:
    """A card that cannot be read is listed all the same, and says why when it is chosen."""
    try:
        return find_team(card).nation
    except VoicecoachError:
        return PurePath(card).stem.title()
