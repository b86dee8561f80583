"""Agreeing a match: from the options, and by asking for whatever they left out."""

from dataclasses import replace
from pathlib import Path

import click

from voicecoach import paths
from voicecoach.cards.collection import (
    BUILT_IN,
    FEWEST_SCHEMES,
    OWN,
    kept_team,
    own_schemes,
)
from voicecoach.cards.team import (
    Side,
    TeamCard,
    clean_name,
    is_path,
    load_team,
    nations,
    save_team,
)
from voicecoach.cli.asking import Asker
from voicecoach.cli.cards.typing_in import ask_side
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.lines import STRICTNESS
from voicecoach.games.match.session.choices import (
    MAX_GOALS,
    MAX_MINUTES,
    Choices,
    check_card,
    check_people,
    chosen_card,
    chosen_deck,
    drawn_nation,
    make_bench,
    make_setup,
    rival,
    team_people,
)
from voicecoach.games.match.setup import Bench, Setup, Strictness, Team
from voicecoach.notes import note
from voicecoach.phonetics import fold
from voicecoach.session.choices import any_seed

_TYPE_IT_IN = "Run 'voicecoach match' in a terminal to type in yours."
_DEAL_YOURS = "Shall I deal the Scheme cards that you entered?"
_HOW_STRICT = " ".join(
    [*(f"{each.title()}: {what}." for each, what in STRICTNESS.items()), "How strict shall I be?"]
)


def agree(choices: Choices, asker: Asker | None) -> Setup:
    """Once both nations are given, nothing is asked but a card that has not been met."""
    asking = asker if choices.is_bare else None
    seed = any_seed(choices.seed)
    if asking and not choices.cards:
        has_box = asking.confirm("Are you playing with the boxed game?")
        dice = choices.dice or ("box" if has_box else None)
        choices = replace(choices, cards="box" if has_box else "builtin", dice=dice)
    has_deck = asking and choices.cards == OWN and len(own_schemes()) >= FEWEST_SCHEMES
    if asking and has_deck and not choices.schemes and asking.confirm(_DEAL_YOURS, default=False):
        choices = replace(choices, schemes=OWN)
    schemes = chosen_deck(choices)
    benches: dict[Team, Bench] = {}
    for team in Team:
        benches[team] = _bench(team, choices, benches, seed, asker)
    if asking and not (choices.goals or choices.minutes):
        choices = _with_length(choices, asking)
    if asking and not choices.strictness:
        choices = replace(choices, strictness=asking.ask(_HOW_STRICT, _strictness, "normal"))
    return make_setup(choices, benches, schemes, seed)


def _bench(
    team: Team, choices: Choices, others: dict[Team, Bench], seed: int, asker: Asker | None
) -> Bench:
    nation, side, people = choices.of(team)
    asking = asker if choices.is_bare else None
    own_cards, title = choices.cards == OWN, team.title()
    taken = rival(team, choices, others)
    drawn = drawn_nation(team, taken, seed)

    def other_than_rival(name: str) -> str:
        if fold(name.split(":")[-1]) == fold(taken):
            raise ValueError("the two nations must differ")
        if not own_cards or _is_built_in(name):
            chosen_card(name, choices)
        return clean_name(name)

    def other_than_rivals(text: str) -> tuple[str, ...]:
        check_people(named := team_people(text), others)
        return named

    if not nation and asking:
        question = "draw a Team card. Which nation is it?" if own_cards else "which nation? I drew"
        nation = asking.ask(
            f"{title} coach, {question}", other_than_rival, None if own_cards else drawn
        )
    if not nation and own_cards:
        raise VoicecoachError(f"With --cards box, say which nation {team} drew: --{team} NATION.")
    if not side and asking:
        side = asking.ask(f"{title} coach, senior or junior names?", _side, Side.SENIOR)
    side = side or Side.SENIOR
    if nation and own_cards and not _is_built_in(nation):
        card = _own_card(nation, side, asker)
    else:
        card = chosen_card(nation or drawn, choices)
    check_card(card, side, others)
    if people is None and asking:
        people = asking.ask(
            f"{title} team's names, coach first, with commas (Enter skips)", other_than_rivals, ""
        )
    check_people(people, others)
    may_direct = choices.may_direct(team)
    if asking and asking.terminal.screen.accessible and not choices.directions:
        may_direct = asking.confirm(
            f"Does {team} have a player who cannot see the coach's gestures?", default=False
        )
    return make_bench(card, side, people, may_direct)


def _is_built_in(nation: str) -> bool:
    return nation.lower().startswith(f"{BUILT_IN}:")


def _own_card(nation: str, side: Side, asker: Asker | None) -> TeamCard:
    """The box's own names. The built-in ones stand in only after saying so."""
    if is_path(nation):
        return load_team(Path(nation))
    path = paths.kept_card(nation)
    card = kept_team(nation)
    if card.names(side):
        return card
    if not asker:
        if fold(nation) not in nations():
            raise VoicecoachError(f"I have not met {card.nation}'s {side} side. {_TYPE_IT_IN}")
        stand_in = load_team(fold(nation))
        note(
            f"I have not met your {stand_in.nation} card, so the built-in names stand in. "
            f"{_TYPE_IT_IN}"
        )
        return stand_in
    asker.terminal.tell(f"I have not met {card.nation}'s {side} side. I will keep its names.")
    asker.terminal.devices.finish_speaking()
    card = ask_side(asker, card, side)
    save_team(card, path)
    click.echo(f"Kept in {path}", err=True)
    return card


def _with_length(choices: Choices, asker: Asker) -> Choices:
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

    return asker.ask("First to how many goals, or how many minutes a half?", length, "3 goals")


def _strictness(text: str) -> Strictness:
    for strictness in Strictness:
        if strictness.startswith(text.strip().lower()):
            return strictness
    raise ValueError("answer lenient, normal or strict")


def _side(text: str) -> Side:
    for side in Side:
        if side.startswith(text.strip().lower()):
            return side
    raise ValueError("answer senior or junior")
