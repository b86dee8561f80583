"""Agreeing a match: from the options, and by asking for whatever they left out."""

import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import click

from voicecoach import paths
from voicecoach.cards.schemes import built_in_schemes
from voicecoach.cards.team import (
    SHIRT_NUMBERS,
    Side,
    TeamCard,
    clean_name,
    load_team,
    nations,
    save_team,
)
from voicecoach.cli.options import kept_card, people_named
from voicecoach.cli.screen import note
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.setup import MAX_PLAYERS, Bench, Setup, Strictness, Team
from voicecoach.phonetics import fold

_TYPE_IT_IN = "Run 'voicecoach match' in a terminal to type in yours."
MAX_GOALS = 99
MAX_MINUTES = 600

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Choices:
    """The options of `voicecoach match` that shape the match. None means not given."""

    cards: str | None
    dice: str | None
    red: str | None
    blue: str | None
    red_side: Side | None
    blue_side: Side | None
    red_people: tuple[str, ...] | None
    blue_people: tuple[str, ...] | None
    goals: int | None
    minutes: float | None
    printed: bool
    yellow_line: bool
    strictness: Strictness
    people: tuple[str, ...]
    language: str
    wake_word: str
    seed: int | None

    @property
    def is_bare(self) -> bool:
        return not (self.red and self.blue)

    def of(self, team: Team) -> tuple[str | None, Side | None, tuple[str, ...] | None]:
        if team == Team.RED:
            return self.red, self.red_side, self.red_people
        return self.blue, self.blue_side, self.blue_people


def team_people(text: str) -> tuple[str, ...]:
    """The coach, then the players; or just how many players there are."""
    if text.strip() in map(str, range(1, MAX_PLAYERS + 1)):
        return ("", *(f"Seat {letter}" for letter in "ABCDEF"[: int(text)]))
    people = (text,) if text.strip().isdigit() else people_named(text)
    if people and not 2 <= len(people) <= MAX_PLAYERS + 1:
        raise ValueError(f"give the coach and then 1 to {MAX_PLAYERS} players, with commas between")
    if len(set(map(fold, people))) < len(people):
        raise ValueError("two people have the same name: add an initial")
    return people


def agree(choices: Choices, can_ask: bool) -> Setup:
    """Once both nations are given, nothing is asked but a card that has not been met."""
    asking = can_ask and choices.is_bare
    seed = random.getrandbits(32) if choices.seed is None else choices.seed
    if asking and not choices.cards:
        has_box = click.confirm("Are you playing with the boxed game?", default=True, err=True)
        dice = choices.dice or ("box" if has_box else None)
        choices = replace(choices, cards="box" if has_box else "builtin", dice=dice)
    benches: dict[Team, Bench] = {}
    for team in Team:
        benches[team] = _bench(team, choices, benches, seed, can_ask)
    if asking and not (choices.goals or choices.minutes):
        choices = _with_length(choices)
    named = [
        name for bench in benches.values() if bench.coach for name in (bench.coach, *bench.players)
    ]
    return Setup(
        benches,
        goals=choices.goals or 3,
        half_seconds=choices.minutes * 60 if choices.minutes else None,
        schemes=() if choices.cards == "box" else built_in_schemes(),
        printed_schemes=choices.printed,
        own_die=choices.dice == "box",
        yellow_line=choices.yellow_line,
        strictness=choices.strictness,
        people=(*choices.people, *named),
        language=choices.language,
        wake_word=choices.wake_word,
        seed=seed,
    )


def _bench(
    team: Team, choices: Choices, others: dict[Team, Bench], seed: int, can_ask: bool
) -> Bench:
    nation, side, people = choices.of(team)
    asking, own_cards, title = can_ask and choices.is_bare, choices.cards == "box", team.title()
    rival = others[team.other].card.nation if others else _nation_of(choices.of(team.other)[0])
    drawn = random.Random(f"{seed}/{team}").choice([n for n in nations() if n != fold(rival)])

    def other_than_rival(name: str) -> str:
        if fold(name) == fold(rival):
            raise ValueError("the two nations must differ")
        if not own_cards:
            kept_card(name)
        return clean_name(name)

    if not nation and asking:
        question = "draw a Team card. Which nation is it?" if own_cards else "which nation? I drew"
        nation = _ask(f"{title} coach, {question}", other_than_rival, None if own_cards else drawn)
    if not nation and own_cards:
        raise VoicecoachError(f"With --cards box, say which nation {team} drew: --{team} NATION.")
    if not side and asking:
        side = _ask(f"{title} coach, senior or junior names?", _side, Side.SENIOR)
    side = side or Side.SENIOR
    card = _own_card(nation, side, can_ask) if nation and own_cards else kept_card(nation or drawn)
    card.check_side(side)
    if others and fold(card.nation) == fold(rival):
        raise VoicecoachError(f"Both teams are {card.nation}. Choose two different nations.")
    if people is None and asking:
        people = _ask(
            f"{title} team's names, coach first, with commas (Enter skips)", team_people, ""
        )
    coach, *players = people or ("",)
    return Bench(card, side, coach or None, tuple(players))


def _nation_of(card: str | None) -> str:
    return load_team(card).nation if card and Path(card).is_file() else card or ""


def _own_card(nation: str, side: Side, can_ask: bool) -> TeamCard:
    """The box's own names. The built-in ones stand in only after saying so."""
    if Path(nation).suffix or Path(nation).is_file():
        return load_team(Path(nation))
    path = paths.kept_card(nation)
    card = load_team(path) if path.exists() else TeamCard(clean_name(nation).title())
    if card.names(side):
        return card
    if not can_ask:
        if fold(nation) not in nations():
            raise VoicecoachError(f"I have not met {card.nation}'s {side} side. {_TYPE_IT_IN}")
        stand_in = load_team(fold(nation))
        note(
            f"I have not met your {stand_in.nation} card, so the built-in names stand in. "
            f"{_TYPE_IT_IN}"
        )
        return stand_in
    click.echo(
        f"I have not met {card.nation}'s {side} side. Type its names; I will keep them.", err=True
    )
    names: list[str] = []

    def new_name(text: str) -> str:
        if fold(text) in map(fold, names):
            raise ValueError("that name is already on the card")
        return clean_name(text)

    for number in SHIRT_NUMBERS:
        names.append(_ask(f"  Number {number}", new_name))
    if fold(nation) in nations():
        card = replace(card, language=load_team(fold(nation)).language)
    card = (
        replace(card, senior=tuple(names))
        if side == Side.SENIOR
        else replace(card, junior=tuple(names))
    )
    save_team(card, path)
    click.echo(f"Kept in {path}", err=True)
    return card


def _with_length(choices: Choices) -> Choices:
    def length(text: str) -> Choices:
        amount = text.lower().rstrip("abcdefghijklmnopqrstuvwxyz ").replace(",", ".")
        try:
            if "m" in text.lower() and 0 < float(amount) <= MAX_MINUTES:
                return replace(choices, minutes=float(amount))
            if "g" in text.lower() and 0 < int(amount) <= MAX_GOALS:
                return replace(choices, goals=int(amount))
        except ValueError:
            pass
        raise ValueError('answer like "3 goals" or "10 minutes"')

    return _ask("First to how many goals, or how many minutes a half?", length, "3 goals")


def _side(text: str) -> Side:
    for side in Side:
        if side.startswith(text.strip().lower()):
            return side
    raise ValueError("answer senior or junior")


def _ask(question: str, read: Callable[[str], Answer], default: str | None = None) -> Answer:
    while True:
        try:
            return read(
                click.prompt(question, default=default, show_default=bool(default), err=True)
            )
        except (ValueError, VoicecoachError) as error:
            note(f"  Try again: {error}")
