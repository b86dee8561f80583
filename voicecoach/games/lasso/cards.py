"""The Ted Lasso cards. Each has a `name`, and a `text` in plain words made from its effects."""

from enum import StrEnum
from typing import Final, Literal

from msgspec import Struct

MOST_TILES = 5
SELF_CARE_COST = 5


class Colour(StrEnum):
    """A Believe card is nothing but its colour."""

    YELLOW = "yellow"
    RED = "red"
    BLUE = "blue"
    PURPLE = "purple"
    PINK = "pink"

    @property
    def card(self) -> str:
        return _BELIEVE[self][0]

    @property
    def emotion(self) -> str:
        return _BELIEVE[self][1]


BISCUIT = Colour.PINK
_BELIEVE = {
    Colour.YELLOW: ("Coaching", "skeptical"),
    Colour.RED: ("Quality Time", "angry"),
    Colour.BLUE: ("Jokes", "sad"),
    Colour.PURPLE: ("Inspirational Speeches", "insecure"),
    Colour.PINK: ("Biscuits", "wild"),
}

Tile = tuple[Colour, Colour]

RED_ONE: Final = "red 1"
Face = int | Literal["red 1"]


class Character(Struct, frozen=True, omit_defaults=True):
    """Two cards may show the same person, who is then never in two places at once."""

    name: str
    tiles: int
    morale: int = 0
    footballs: int = 0
    story: str = ""
    listens_to: str | None = None
    refuses: Colour | None = None
    no_self_care: bool = False
    neglect_tiles: int = 1
    bonus_with_coach: int = 0
    bonus_per_other: int = 0
    bonus_self_care: int = 0
    bonus_seconds: int = 0

    @property
    def worth(self) -> str:
        return counted(self.footballs, "football") if self.footballs else f"{self.morale} Morale"

    @property
    def effect(self) -> str:
        neglect = counted(self.neglect_tiles, "tile") if self.neglect_tiles else "no tile"
        return _sentences(
            (self.listens_to, f"Listens only to {self.listens_to}."),
            (self.refuses, f"Takes no {cards_called(self.refuses)}."),
            (self.no_self_care, "Self Care does not help."),
            (self.neglect_tiles != 1, f"Gains {neglect} when given no cards."),
            (self.bonus_with_coach, f"Bonus: {self.bonus_with_coach} Morale if a coach is there."),
            (self.bonus_per_other, f"Bonus: {self.bonus_per_other} Morale for each other scorer."),
            (self.bonus_self_care, f"Bonus: {counted(self.bonus_self_care, 'Self Care card')}."),
            (self.bonus_seconds, f"Bonus: {self.bonus_seconds} more seconds next round."),
        )

    @property
    def text(self) -> str:
        facts = f"{counted(self.tiles, 'Trouble tile')}. Worth {self.worth}."
        return " ".join(filter(None, (self.story, facts, self.effect)))


class EventCard(Struct, frozen=True, omit_defaults=True):
    """Its effects last for one round. Numbers are changes to the usual ones."""

    name: str
    story: str = ""
    seconds: int = 0
    cards: int = 0
    self_care_cost: int = 0
    extra_tiles: int = 0
    footballer_morale: int = 0
    staff_morale: int = 0
    stuck: str | None = None
    wild: Colour | None = None
    banned: Colour | None = None
    no_neglect: bool = False

    @property
    def effect(self) -> str:
        price = counted(SELF_CARE_COST + self.self_care_cost, "card")
        return _sentences(
            (self.seconds, f"You have {_change(self.seconds, 'second')}."),
            (self.cards, f"You get {_change(self.cards, 'card')}."),
            (self.self_care_cost, f"Self Care takes {price} for a tile."),
            (self.extra_tiles, f"Everyone with room gains {counted(self.extra_tiles, 'tile')}."),
            (self.footballer_morale, f"Footballers score {_change(self.footballer_morale)}."),
            (self.staff_morale, f"All but footballers score {_change(self.staff_morale)}."),
            (self.stuck, f"{self.stuck} cannot move."),
            (self.wild, f"All {cards_called(self.wild)} are wild."),
            (self.banned, f"Nobody takes {cards_called(self.banned)}."),
            (self.no_neglect, "Nobody gains a tile for having no cards."),
        )

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.story, self.effect)))


class BelieveCard(Struct, frozen=True):
    colour: Colour

    @property
    def name(self) -> str:
        return self.colour.card

    @property
    def text(self) -> str:
        if self.colour == BISCUIT:
            return "Pink, and wild: helps with any emotion."
        return f"{self.colour.title()}: helps someone who is {self.colour.emotion}."


class TroubleTile(Struct, frozen=True):
    colours: Tile

    @property
    def name(self) -> str:
        first, second = self.colours
        if first == second:
            return f"Doubly {first.emotion}"
        return f"{first.emotion.title()} and {second.emotion}"

    @property
    def text(self) -> str:
        first, second = self.colours
        cards = f"two {first} cards" if first == second else f"a {first} card and a {second} card"
        return f"A Trouble tile. It takes {cards}."


class Deck(Struct, frozen=True):
    """The coaches start at the first two locations."""

    believe: tuple[Colour, ...]
    tiles: tuple[Tile, ...]
    characters: tuple[Character, ...]
    events: tuple[EventCard, ...]
    locations: tuple[str, ...]
    coaches: tuple[str, ...]
    die: tuple[Face, ...]

    @property
    def cards(self) -> list[Character | EventCard | BelieveCard | TroubleTile]:
        """Every different card, for reading aloud."""
        believe = map(BelieveCard, dict.fromkeys(self.believe))
        tiles = map(TroubleTile, dict.fromkeys(self.tiles))
        return [*self.characters, *self.events, *believe, *tiles]


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def cards_called(colour: Colour | None) -> str:
    return "Biscuits" if colour == BISCUIT else f"{colour} cards"


def _change(amount: int, thing: str = "") -> str:
    if not thing:
        return f"{abs(amount)} {'more' if amount > 0 else 'less'}"
    return counted(abs(amount), f"{'more' if amount > 0 else 'fewer'} {thing}")


def _sentences(*effects: tuple[object, str]) -> str:
    return " ".join(sentence for applies, sentence in effects if applies)
