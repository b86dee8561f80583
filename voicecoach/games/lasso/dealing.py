"""Starting a round: shuffling, refilling the locations, the event and the deal."""

from itertools import islice

from msgspec.structs import replace

from voicecoach.games.game import Draw
from voicecoach.games.lasso import events
from voicecoach.games.lasso.cards import MOST_TILES, Character, Colour, Tile
from voicecoach.games.lasso.clock import Clock
from voicecoach.games.lasso.setup import CARDS_DEALT, ROUND_SECONDS, ROUNDS
from voicecoach.games.lasso.state import Phase, Pile, Spot, State, Tally
from voicecoach.games.lasso.turn import Turn

_FIELDS = {
    Pile.EVENTS: "events",
    Pile.CHARACTERS: "characters",
    Pile.TILES: "biscuit_box",
    Pile.BELIEVE: "believe",
}


def open_round(turn: Turn) -> None:
    state = turn.state
    state.tally, state.timed_out, state.guide_step = Tally(), False, 0
    state.clock = Clock.of(turn.setup.seconds)
    if turn.setup.deck:
        state.phase = Phase.SHUFFLING
        state.to_shuffle = tuple(Pile) if state.round == 1 else (Pile.TILES, Pile.BELIEVE)
    else:
        _ready(turn, CARDS_DEALT)


def next_shuffle(state: State) -> Draw:
    pile = state.to_shuffle[0]
    return Draw(pile, state.round, len(getattr(state, _FIELDS[pile])))


def shuffle(turn: Turn, order: tuple[int, ...]) -> None:
    state = turn.state
    pile, state.to_shuffle = state.to_shuffle[0], state.to_shuffle[1:]
    cards = getattr(state, _FIELDS[pile])
    # From a fixed order, so that taking a play back and making another buys no new deal.
    cards = sorted(cards) if pile in (Pile.TILES, Pile.BELIEVE) else cards
    setattr(state, _FIELDS[pile], tuple(cards[place - 1] for place in order))
    if not state.to_shuffle:
        state.events = state.events[:ROUNDS]
        _refill(turn)
        _turn_event(turn)
        _deal(turn)


def draw_tiles(state: State, place: int, count: int) -> tuple[Tile, ...]:
    """Adds as many of them as the character has room for."""
    spot = state.spots[place]
    count = min(count, MOST_TILES - len(spot.tiles))
    drawn, state.biscuit_box = state.biscuit_box[:count], state.biscuit_box[count:]
    state.put(place, replace(spot, tiles=spot.tiles + drawn))
    return drawn


def _refill(turn: Turn) -> None:
    state = turn.state
    for place, spot in enumerate(state.spots):
        if not spot.character and (card := _draw_character(state)):
            state.put(place, Spot(spot.location, card))
            tiles = draw_tiles(state, place, card.tiles)
            turn.tell(events.Arrived(card.name, spot.location, tiles, card.worth, card.effect))


def _draw_character(state: State) -> Character | None:
    present = {spot.character.name for spot in state.spots if spot.character}
    for index, card in enumerate(pile := state.characters):
        if card.name not in present:
            state.characters = pile[index + 1 :] + pile[:index]
            return card
    return None


def _turn_event(turn: Turn) -> None:
    state, card = turn.state, turn.state.event
    # A lengthened timer is changed in proportion.
    share = (card.seconds + state.bonus_seconds) / ROUND_SECONDS
    state.clock, state.bonus_seconds = Clock.of(max(round(turn.setup.seconds * (1 + share)), 1)), 0
    if state.events:
        turn.tell(events.EventTurned(card.name, card.text))
    for place, spot in enumerate(state.spots):
        if spot.character and (tiles := draw_tiles(state, place, card.extra_tiles)):
            turn.tell(events.TilesGained(spot.character.name, tiles))


def _deal(turn: Turn) -> None:
    state = turn.state
    count = min(CARDS_DEALT + state.event.cards, len(state.believe))
    cards = iter(state.believe)
    state.hands = tuple(
        tuple(sorted(islice(cards, share), key=list(Colour).index))
        for share in turn.setup.shares(count, state.round)
    )
    state.believe = tuple(cards)
    _ready(turn, count)


def _ready(turn: Turn, cards: int) -> None:
    setup, state = turn.setup, turn.state
    state.phase, state.seat = Phase.READY, setup.dealer(state.round)
    shares = dict(zip(setup.players, setup.shares(cards, state.round), strict=True))
    turn.tell(events.RoundReady(setup.players[state.seat], shares))
