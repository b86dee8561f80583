"""The set-up form: what it offers, and what its answers mean. They are checked as flags are."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, TypeVar

from msgspec import Struct

from voicecoach.cards.collection import (
    BUILT_IN,
    FEWEST_SCHEMES,
    OWN,
    own_schemes,
    own_team_files,
)
from voicecoach.cards.team import (
    Side,
    TeamCard,
    load_team,
    nations,
)
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.session.choices import MAX_GOALS, Choices, half_minutes, team_people
from voicecoach.games.match.setup import Strictness, Team
from voicecoach.languages import language_code
from voicecoach.session.choices import checked_wake_word, people_named
from voicecoach.storage.settings import saved, timer_factor

# A field holds whatever was typed in it, and a blank one takes the default.
Typed = str | int | float
Value = TypeVar("Value")


class TeamForm(Struct, frozen=True, forbid_unknown_fields=True):
    nation: str = ""
    side: Side = Side.SENIOR
    people: Typed = ""
    directions: bool = False


class Form(Struct, forbid_unknown_fields=True):
    """With no `schemes`, the Scheme cards are drawn from the box, and the referee knows none."""

    red: TeamForm = TeamForm()
    blue: TeamForm = TeamForm()
    goals: Typed = ""
    minutes: Typed = ""
    board: bool = False
    schemes: str = BUILT_IN
    printed: bool = False
    dice: Literal["builtin", "box"] = "builtin"
    yellow_line: bool = False
    strictness: Strictness = Strictness.NORMAL
    people: str = ""
    language: str = ""
    wake_word: str = ""
    timers: Typed = ""
    seed: Typed = ""


class Nation(Struct):
    """`card` is what a form gives for it."""

    card: str
    nation: str
    sides: list[Side]
    is_own: bool


class Offer(Struct):
    """`problems` are with the owner's files, whose cards are left out."""

    nations: list[Nation]
    has_own_deck: bool
    language: str
    timers: str
    problems: list[str]


def offer() -> Offer:
    found, problems, has_own_deck = [], [], False
    for path in own_team_files():
        try:
            found.append(nation_of(str(path), load_team(path), is_own=True))
        except VoicecoachError as error:
            problems.append(str(error))
    found += [nation_of(f"{BUILT_IN}:{name}", load_team(name), is_own=False) for name in nations()]
    try:
        has_own_deck = len(own_schemes()) >= FEWEST_SCHEMES
    except VoicecoachError as error:
        problems.append(str(error))
    return Offer(found, has_own_deck, language(""), saved("timers") or "1", problems)


def choices_from(form: Form) -> Choices:
    if form.goals != "" and form.minutes != "":
        raise VoicecoachError("Choose goals or minutes, not both.")
    teams = {Team.RED: form.red, Team.BLUE: form.blue}
    return Choices(
        cards=None if form.schemes else OWN,
        dice=form.dice,
        red=form.red.nation.strip() or None,
        blue=form.blue.nation.strip() or None,
        red_side=form.red.side,
        blue_side=form.blue.side,
        red_people=_checked("Red's people", team_people, form.red.people),
        blue_people=_checked("Blue's people", team_people, form.blue.people),
        goals=_checked("Goals", _goals, form.goals),
        minutes=_checked("Minutes", half_minutes, str(form.minutes).replace(",", ".")),
        printed=form.printed,
        yellow_line=form.yellow_line,
        strictness=form.strictness,
        people=_checked("Others in the room", people_named, form.people) or (),
        language=language(form.language),
        wake_word=_checked("Wake word", checked_wake_word, form.wake_word) or Choices.wake_word,
        seed=_checked("Seed", _seed, form.seed),
        schemes=form.schemes.strip() or None,
        directions=tuple(team for team, each in teams.items() if each.directions),
        timers=_checked("Timers", timer_factor, form.timers or saved("timers") or "") or 1.0,
        on_screen_board=form.board,
    )


def language(typed: str) -> str:
    return _checked("Language", language_code, typed) or saved("language") or "en"


def nation_of(value: str, card: TeamCard, is_own: bool) -> Nation:
    return Nation(value, card.nation, [side for side in Side if card.names(side)], is_own)


def _checked(label: str, read: Callable[[str], Value], typed: Typed) -> Value | None:
    text = str(typed).strip()
    try:
        return read(text) if text else None
    except ValueError as error:
        raise VoicecoachError(f"{label}: {error}.") from None


def _goals(text: str) -> int:
    with suppress(ValueError):
        if 1 <= int(text) <= MAX_GOALS:
            return int(text)
    raise ValueError(f"it must be a whole number from 1 to {MAX_GOALS}")


def _seed(text: str) -> int:
    with suppress(ValueError):
        if abs(int(text)) < 2**63:
            return int(text)
    raise ValueError("it must be a whole number of up to 18 digits")
