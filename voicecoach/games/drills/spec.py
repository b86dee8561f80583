"""Training for one HysteriCoach coach."""

from voicecoach.games.spec import GameSpec, Tile

SPEC = GameSpec(
    __package__,
    "Training",
    commands={"drill": "command", "progress": "progress"},
    tile=Tile("Learn the names, steer a scheme, and watch yourself improve.", "chart", "#5a2a18"),
)
