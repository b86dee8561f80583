"""A season of Eurologica."""

from pathlib import Path

from voicecoach.games.eurologica.cards import Card
from voicecoach.games.spec import CardText, GameSpec, ReadableDeck, Tile


def _cards(file: Path | None) -> list[CardText]:
    return [CardText(c.title, c.effect, f"Event {c.number}: {c.title}.") for c in Card]


SPEC = GameSpec(
    __package__,
    "Eurologica",
    commands={"eurologica": "command"},
    tile=Tile("A league played blind, with secret orders on your own phone.", "trophy", "#382568"),
    summary=(
        "Four players each own one team in a league of eight, and keep secret which.",
        "The season is 14 sets of matches, played two sets a turn.",
        "You start with 14 home scores, 14 away scores and 12 events. Each can be used once.",
        "In each set you are allocated a home team and an away team, and you give each of them "
        "a score.",
        "You may also put one event on any team.",
        "Events then change the scores, in the order of their numbers. Copies of an event in "
        "one match cancel in pairs.",
        "A win earns three points, and a draw earns one.",
        "The player whose own team ends highest is the winner.",
    ),
    deck=ReadableDeck(
        "Eurologica events",
        ("eurologica", "event {number}"),
        "A Eurologica event, by its number or name.",
        _cards,
    ),
)
