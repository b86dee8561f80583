"""Where a game stands. Every field holds an immutable value, so a shallow copy is a snapshot."""

from enum import StrEnum

from msgspec import Struct

from voicecoach.games.lasso.cards import SELF_CARE_COST, Character, Colour, EventCard, Tile
from voicecoach.games.lasso.clock import Clock
from voicecoach.games.lasso.inputs import Command, Play
from voicecoach.games.lasso.setup import Setup

_NO_EVENT = EventCard("No event")


class Phase(StrEnum):
    NEW = "new"
    SHUFFLING = "shuffling"
    READY = "ready"
    PLAYING = "playing"
    PAUSED = "paused"
    ROUND_OVER = "round_over"
    SCORING = "scoring"
    GAME_OVER = "game_over"


class Pile(StrEnum):
    EVENTS = "events"
    CHARACTERS = "characters"
    TILES = "tiles"
    BELIEVE = "believe"


class Spot(Struct, frozen=True):
    """A location, with whoever is there, their troubles and the cards they were given."""

    location: str
    character: Character | None = None
    tiles: tuple[Tile, ...] = ()
    cards: tuple[Colour, ...] = ()


class Tally(Struct, frozen=True):
    """What the end of a round will do to Morale."""

    sixth_tiles: int = 0
    scored: int = 0
    gained: int = 0
    lost: int = 0
    cards_left: bool = False
    rolls_owed: int = 0


class State(Struct):
    """The fields from `spots` on are the built-in game's table. Piles are drawn from the front."""

    clock: Clock
    phase: Phase = Phase.NEW
    round: int = 1
    morale: int = 0
    timed_out: bool = False
    awaits_microphone: bool = False
    timer_seconds: int | None = None
    tally: Tally = Tally()
    reports: tuple[Command, ...] = ()
    # The tally before the first of the reports.
    unreported: Tally = Tally()
    guide_step: int = 0
    # The clock waits for the line with the latest receipt.
    receipts: int = 0
    rulings: tuple["Ruling", ...] = ()

    spots: tuple[Spot, ...] = ()
    # The spot of each coach.
    coaches: tuple[int, ...] = (0, 1)
    hands: tuple[tuple[Colour, ...], ...] = ()
    seat: int = 0
    # A play that left cards over. Nothing of it has happened.
    begun: Play | None = None
    moves: tuple[Colour, ...] = ()
    self_care: tuple[Colour, ...] = ()
    believe: tuple[Colour, ...] = ()
    biscuit_box: tuple[Tile, ...] = ()
    characters: tuple[Character, ...] = ()
    cheered_up: tuple[Character, ...] = ()
    events: tuple[EventCard, ...] = ()
    to_shuffle: tuple[Pile, ...] = ()
    rolls: int = 0
    # While scoring: how many characters score, and the tally before a footballer began to roll.
    scorers: int = 0
    scored_before: int = 0
    bonus_seconds: int = 0

    @classmethod
    def new(cls, setup: Setup) -> "State":
        state = cls(Clock.of(setup.seconds))
        if deck := setup.deck:
            state.spots = tuple(map(Spot, deck.locations))
            state.believe, state.biscuit_box = deck.believe, deck.tiles
            state.characters, state.events = deck.characters, deck.events if setup.events else ()
        return state

    @property
    def event(self) -> EventCard:
        return self.events[0] if self.events else _NO_EVENT

    @property
    def self_care_cost(self) -> int:
        return SELF_CARE_COST + self.event.self_care_cost

    @property
    def wild(self) -> set[Colour]:
        return {Colour.PINK, self.event.wild or Colour.PINK}

    def put(self, place: int, spot: Spot) -> None:
        self.spots = (*self.spots[:place], spot, *self.spots[place + 1 :])


class Ruling(Struct, frozen=True):
    """Something that can be overruled, and the game as it was before."""

    what: str
    before: State
