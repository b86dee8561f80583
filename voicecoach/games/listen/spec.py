"""Rulings on one coach, with no match around them."""

from voicecoach.games.spec import GameSpec

SPEC = GameSpec(
    __package__,
    "Listen",
    commands={"listen": "command"},
)
