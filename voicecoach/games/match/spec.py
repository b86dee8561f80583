"""A whole match of HysteriCoach."""

from voicecoach.games.spec import GameSpec, Tile

SPEC = GameSpec(
    __package__,
    "HysteriCoach",
    commands={"demo": "demo", "match": "command"},
    tile=Tile("Shout your team into position. I referee the match.", "pitch", "#0d3a25"),
    summary=(
        "Two teams play at once. Each has a coach, up to six players, seven tokens and a ball.",
        "The coach holds a secret Scheme card, which shows where some tokens must go.",
        "Players share out the Player cards, and move only those tokens. Any of them may move "
        "the goalie.",
        "The coach shouts a token's whole name from the Team card, and steers it with gestures.",
        "Once it is on its square, the coach shouts pass, and the ball goes to it.",
        "At the last token the coach shouts shoot. Both teams stop, and the scheme is checked.",
        "If it is right, the shooter rolls the die, and scores by rolling more than the goals "
        "that their team already has.",
        "A 6 scores whatever happens, and a 1 never does.",
        "After a goal, both coaches take new schemes. After a miss or a wrong scheme, only the "
        "one who shot does.",
        "A coach who says a shirt number, a role, a direction or someone's real name, or who "
        "points at a token, loses the scheme.",
        "The same goes for a team in which someone moves or rolls for a team-mate.",
        "A coach who touches a token, or a player who meddles with one that is not theirs, "
        "gives away a penalty.",
        "Play two timed halves, or until one team has three goals.",
    ),
)
