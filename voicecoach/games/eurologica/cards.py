"""Eurologica's twelve event cards and its score pools. The descriptions are our own."""

from enum import IntEnum

HOME_POOL = (0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 3, 4)
AWAY_POOL = (0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 3)


class Card(IntEnum):
    """An event that a player can put on a team. A match applies them in this order."""

    STALEMATE = 1
    SETTLE_FOR_A_POINT = 2
    DODGY_REF = 3
    BACKS_TO_THE_WALL = 4
    BARN_DOOR = 5
    PENALTY = 6
    STRETCHERED_OFF = 7
    HAT_TRICK_HERO = 8
    DEFENSIVE_BLUNDER = 9
    MARCHING_ORDERS = 10
    WONDER_WINNER = 11
    MYSTERY_TIME = 12

    @property
    def number(self) -> int:
        return self.value

    @property
    def title(self) -> str:
        """The name on the card."""
        return _FACES[self][0]

    @property
    def effect(self) -> str:
        """Whole sentences that can be read aloud as they stand."""
        return _FACES[self][1]


_FACES = {
    Card.STALEMATE: (
        "Stalemate",
        "The match ends goalless if either team was given two goals or more.",
    ),
    Card.SETTLE_FOR_A_POINT: (
        "Settle for a point",
        "The match ends one all unless a team leads by two or more.",
    ),
    Card.DODGY_REF: (
        "Dodgy ref",
        "The teams swap scores on a roll of 1, 2 or 3.",
    ),
    Card.BACKS_TO_THE_WALL: (
        "Backs to the wall",
        "No later event gives this team's opponents a goal.",
    ),
    Card.BARN_DOOR: (
        "Barn door",
        "No later event gives this team a goal.",
    ),
    Card.PENALTY: (
        "Hotly-disputed penalty",
        "This team gains a goal on a roll of 4 or less.",
    ),
    Card.STRETCHERED_OFF: (
        "Stretchered off",
        "In each of its next four matches, this team loses a goal on a roll of 6.",
    ),
    Card.HAT_TRICK_HERO: (
        "Hat-trick hero",
        "This team goes up to three goals, or gains one if it has three or more already.",
    ),
    Card.DEFENSIVE_BLUNDER: (
        "Defensive blunder",
        "If this team is level or one ahead, its opponents gain a goal.",
    ),
    Card.MARCHING_ORDERS: (
        "Marching orders",
        "This team rolls once for each of its goals, and loses one for every 1 or 2.",
    ),
    Card.WONDER_WINNER: (
        "Wonder winner",
        "If the match is level, this team gains a goal.",
    ),
    Card.MYSTERY_TIME: (
        "Mystery time",
        "If this team is at home, and level or one behind, it gains a goal.",
    ),
}
