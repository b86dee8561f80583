"""`resolve` and `simulate`: one match, or a whole season, with nothing kept."""

import re
from collections.abc import Iterable, Iterator

import click
import msgspec

from voicecoach.cli import options
from voicecoach.cli.screen import Screen
from voicecoach.cli.terminal import Terminal
from voicecoach.errors import VoicecoachError
from voicecoach.games.eurologica.cards import Card
from voicecoach.games.eurologica.commentary import commentary
from voicecoach.games.eurologica.events import Event, Refusal, Result, Reveal, SetBegan
from voicecoach.games.eurologica.match import AWAY, FACES, HOME, DieNeeded, Side, settle
from voicecoach.games.eurologica.mentions import Kind, mentions
from voicecoach.games.eurologica.simulation import simulated
from voicecoach.games.eurologica.state import Setup
from voicecoach.games.eurologica.terminal import seasons
from voicecoach.games.eurologica.terminal.printer import SeasonPrinter
from voicecoach.games.eurologica.words import VENUE_NAMES, counted
from voicecoach.games.game import Draw
from voicecoach.loop import shuffled
from voicecoach.session.choices import any_seed

MAX_GOALS = 99
MAX_LISTED = 200

_SCORE = re.compile(r"\s*(\d{1,2})\s*[-–:]\s*(\d{1,2})\s*")


@click.command()
@click.argument("score")
@click.option("--home", multiple=True, metavar="EVENTS", help="By number or name, such as 10,7.")
@click.option("--away", multiple=True, metavar="EVENTS", help="As --home, for the away team.")
@click.option(
    "--dice", multiple=True, metavar="ROLLS", help="In the order needed.  [default: rolled for you]"
)
@click.option("--injured", multiple=True, metavar="home|away", help="An earlier injury.")
@seasons.play_on_option
@options.seed
@options.as_json
def resolve(
    score: str,
    home: tuple[str, ...],
    away: tuple[str, ...],
    dice: tuple[str, ...],
    injured: tuple[str, ...],
    play_on: bool,
    seed: int | None,
    as_json: bool,
) -> None:
    """Settle one match from its assigned SCORE, such as 1-2."""
    if not (goals := _SCORE.fullmatch(score)):
        raise VoicecoachError(f"{score!r} is not a score. Give one like 1-2, up to {MAX_GOALS}.")
    injuries = [_venue(text) for text in _listed(injured)]
    sides = [
        Side(VENUE_NAMES[v].title(), int(goals[v + 1]), tuple(_cards(cards)), injuries.count(v))
        for v, cards in ((HOME, home), (AWAY, away))
    ]
    rolls = [_roll(text) for item in _listed(dice) for text in item.split()]
    seed = any_seed(seed)
    while True:
        try:
            final, incidents = settle(sides[HOME], sides[AWAY], rolls, play_on)
            break
        except DieNeeded as needed:
            if dice:
                raise VoicecoachError(
                    f"{needed.card.title} needs another die after the "
                    f"{counted(len(rolls), 'roll')} given. Add to --dice."
                ) from None
            rolls.append(shuffled(seed, Draw("dice", len(rolls), FACES))[0])
    assigned = sides[HOME].goals, sides[AWAY].goals
    story = commentary(Result(0, "Home", "Away", *final, assigned, incidents))
    screen = Screen(as_json)
    if incidents:
        screen.say(story[0])
    for incident, said in zip(incidents, story[1:], strict=False):
        screen.report({"kind": "incident", **msgspec.to_builtins(incident), "said": said}, said)
    screen.report({"kind": "result", "home": final[HOME], "away": final[AWAY]}, story[-1])


@click.command()
@seasons.house_rules
@options.seed
@options.as_json
def simulate(win_points: int, play_on: bool, seed: int | None, as_json: bool) -> None:
    """Play a season between four computer players."""
    events: list[Event] = []
    season = simulated(Setup((), any_seed(seed), win_points, play_on), events.append)
    shown: list[Event] = [
        event for event in events if isinstance(event, SetBegan | Result | Reveal)
    ]
    # Scripts look for the table on the last line, and people for the winner.
    shown.insert(len(shown) if as_json else -1, season.tables[-1])
    printer = SeasonPrinter(Terminal(Screen(as_json)))
    for event in shown:
        printer.present(event)


def _listed(values: Iterable[str]) -> list[str]:
    items = [item.strip() for value in values for item in value.split(",") if item.strip()]
    if len(items) > MAX_LISTED or sum(map(len, items)) > 30 * MAX_LISTED:
        raise VoicecoachError(f"That list is too long for one match. Give at most {MAX_LISTED}.")
    return items


def _cards(values: Iterable[str]) -> Iterator[Card]:
    for text in _listed(values):
        try:
            found = [mention for mention in mentions(text, ()) if mention.kind != Kind.EVENT]
        except Refusal as refusal:
            raise VoicecoachError(refusal.reason) from None
        are_cards = (m.kind in (Kind.CARD, Kind.NUMBER) and 0 < m.value <= len(Card) for m in found)
        if not found or not all(are_cards) or text.startswith("-"):
            raise VoicecoachError(
                f"{text!r} is not an event. Give its number, 1 to 12, or a name like 'barn door'."
            )
        yield from (Card(mention.value) for mention in found)


def _roll(text: str) -> int:
    if text not in map(str, range(1, FACES + 1)):
        raise VoicecoachError(f"{text!r} is not a roll of a die. Give numbers from 1 to {FACES}.")
    return int(text)


def _venue(text: str) -> int:
    if text.lower() not in VENUE_NAMES:
        raise VoicecoachError(f"{text!r} is not a side. Give --injured home or --injured away.")
    return VENUE_NAMES.index(text.lower())
