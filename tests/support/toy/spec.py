from voicecoach.games.spec import CardText, GameSpec, ReadableDeck, Tile

SPEC = GameSpec(
    __package__,
    "Toy",
    commands={"toy": "command"},
    tile=Tile("Counts what is said."),
    summary=("Say anything, and it is counted.",),
    deck=ReadableDeck(
        "Toy cards",
        ("toy",),
        "The toy's one card.",
        lambda file: [CardText("Joker", "It does nothing.", "The Joker.")],
    ),
)
