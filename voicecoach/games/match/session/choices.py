"""From what a table chooses to a match's set-up, whether by flags, questions or a page."""

import random
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from voicecoach.cards.collection import BUILT_IN, FEWEST_SCHEMES, OWN, find_schemes, find_team
from voicecoach.cards.schemes import Scheme
from voicecoach.cards.team import Side, TeamCard, load_team, nations
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.setup import MAX_PLAYERS, Bench, Setup, Strictness, Team
from voicecoach.phonetics import fold
from voicecoach.session.choices import any_seed, people_named

MAX_GOALS = 99
MAX_MINUTES = 600


@dataclass(frozen=True)
class Choices:
    """What shapes a match. None means not given."""

    cards: str | None = None
    dice: str | None = None
    red: str | None = None
    blue: str | None = None
    red_side: Side | None = None
    blue_side: Side | None = None
    red_people: tuple[str, ...] | None = None
    blue_people: tuple[str, ...] | None = None
    goals: int | None = None
    minutes: float | None = None
    printed: bool = False
    yellow_line: bool = False
    strictness: Strictness | None = None
    people: tuple[str, ...] = ()
    language: str = "en"
    wake_word: str = "referee"
    seed: int | None = None
    schemes: str | None = None
    directions: tuple[str, ...] = ()
    timers: float = 1.0
    on_screen_board: bool = False

    @property
    def is_bare(self) -> bool:
        return not (self.red and self.blue)

    def of(self, team: Team) -> tuple[str | None, Side | None, tuple[str, ...] | None]:
        if team == Team.RED:
            return self.red, self.red_side, self.red_people
        return self.blue, self.blue_side, self.blue_people

    def may_direct(self, team: Team) -> bool:
        return bool({team, "both"}.intersection(self.directions))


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


def half_minutes(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= MAX_MINUTES:
            return float(text)
    raise ValueError(f"it must be a number above 0 and at most {MAX_MINUTES}")


def settle(choices: Choices) -> Setup:
    """With nothing asked. A nation that was left out is drawn."""
    seed = any_seed(choices.seed)
    benches: dict[Team, Bench] = {}
    for team in Team:
        nation, side, people = choices.of(team)
        card = chosen_card(
            nation or drawn_nation(team, rival(team, choices, benches), seed), choices
        )
        side = side or Side.SENIOR
        check_card(card, side, benches)
        check_people(people, benches)
        benches[team] = make_bench(card, side, people, choices.may_direct(team))
    schemes = chosen_deck(choices)
    if choices.on_screen_board and not schemes:
        raise VoicecoachError(
            "The on-screen board checks each scheme, so it needs Scheme cards that I know. "
            "Choose another deck."
        )
    return make_setup(choices, benches, schemes, seed)


def rival(team: Team, choices: Choices, benches: dict[Team, Bench]) -> str:
    """The other team's nation, as far as it is known."""
    if team.other in benches:
        return benches[team.other].card.nation
    card = choices.of(team.other)[0]
    return load_team(card).nation if card and Path(card).is_file() else (card or "").split(":")[-1]


def drawn_nation(team: Team, rival: str, seed: int) -> str:
    return random.Random(f"{seed}/{team}").choice([n for n in nations() if n != fold(rival)])


def chosen_card(name: str, choices: Choices) -> TeamCard:
    """Asking for the built-in cards passes over the owner's card of the same nation."""
    is_built_in = choices.cards == BUILT_IN and name.strip().lower() in nations()
    return load_team(name) if is_built_in else find_team(name)


def chosen_deck(choices: Choices) -> tuple[Scheme, ...]:
    deck = choices.schemes or (None if choices.cards == OWN else BUILT_IN)
    return find_schemes(deck, at_least=FEWEST_SCHEMES) if deck else ()


def check_card(card: TeamCard, side: Side, others: dict[Team, Bench]) -> None:
    card.check_side(side)
    if any(fold(card.nation) == fold(bench.card.nation) for bench in others.values()):
        raise VoicecoachError(f"Both teams are {card.nation}. Choose two different nations.")


def check_people(people: tuple[str, ...] | None, others: dict[Team, Bench]) -> None:
    """A team with no coach's name has only seats, which both teams call alike."""
    rivals = {fold(name) for b in others.values() if b.coach for name in (b.coach, *b.players)}
    for name in people if people and people[0] else ():
        if fold(name) in rivals:
            raise VoicecoachError(
                f"{name} is on both teams. If those are two people, add an initial to one."
            )


def make_bench(
    card: TeamCard, side: Side, people: tuple[str, ...] | None, may_direct: bool
) -> Bench:
    coach, *players = people or ("",)
    return Bench(card, side, coach or None, tuple(players), may_direct)


def make_setup(
    choices: Choices, benches: dict[Team, Bench], schemes: tuple[Scheme, ...], seed: int
) -> Setup:
    named = [
        name for bench in benches.values() if bench.coach for name in (bench.coach, *bench.players)
    ]
    return Setup(
        benches,
        goals=choices.goals or 3,
        half_seconds=choices.minutes * 60 if choices.minutes else None,
        schemes=schemes,
        printed_schemes=choices.printed,
        own_die=choices.dice == "box",
        yellow_line=choices.yellow_line,
        strictness=choices.strictness or Strictness.NORMAL,
        people=(*choices.people, *named),
        language=choices.language,
        wake_word=choices.wake_word,
        seed=seed,
        timers=choices.timers,
        on_screen_board=choices.on_screen_board,
    )
