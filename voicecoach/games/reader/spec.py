"""Any game's cards and rules, read aloud."""

from voicecoach.games.spec import GameSpec, Tile

SPEC = GameSpec(
    __package__,
    "Card reader",
    commands={"read": "command"},
    tile=Tile("Any card or rules, in large type and read aloud.", "card", "#0e4148"),
)
