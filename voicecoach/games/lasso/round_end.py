"""The end of play, and the built-in game's tiles: neglect, matching and Self Care."""

from msgspec.structs import replace

from voicecoach.games.lasso import events
from voicecoach.games.lasso.cards import Colour, Tile, counted
from voicecoach.games.lasso.clock import Clock
from voicecoach.games.lasso.dealing import draw_tiles
from voicecoach.games.lasso.state import Phase, State
from voicecoach.games.lasso.tiles import removable, without
from voicecoach.games.lasso.turn import Illegal, Turn


def end_round(turn: Turn, timed_out: bool) -> None:
    state = turn.state
    state.clock = Clock(0.0, 0) if timed_out else state.clock.stopped(turn.at)
    state.phase, state.timed_out, state.guide_step = Phase.ROUND_OVER, timed_out, 0
    state.begun = None
    # A round that has been played is not unplayed by overruling once too often.
    state.rulings = tuple(
        ruling
        for ruling in state.rulings
        if (ruling.before.round, ruling.before.phase)
        in ((state.round, Phase.PLAYING), (state.round, Phase.PAUSED))
    )
    turn.tell(events.TimeUp() if timed_out else events.Done())
    if turn.setup.timer_only:
        return
    if turn.setup.deck:
        _add_tiles_to_the_neglected(turn)
        _remove_matched_tiles(turn)
        if any(state.hands):
            state.tally = replace(state.tally, cards_left=True)
            turn.tell(events.CardsLeft())
    turn.tell(events.RoundOver(timed_out, self_care_tiles(state)))


def self_care_tiles(state: State) -> int:
    """How many tiles the Self Care cards could remove now."""
    helpable = sum(len(state.spots[place].tiles) for place in _helpable(state))
    return min(len(state.self_care) // state.self_care_cost, helpable)


def spend_self_care(turn: Turn, name: str | None, colours: tuple[Colour, ...]) -> None:
    """With no `name`, on whoever is nearest to scoring."""
    turn.require(Phase.ROUND_OVER)
    state, cost = turn.state, turn.state.self_care_cost
    if len(state.self_care) < cost:
        have = len(state.self_care)
        raise Illegal(f"Self Care takes {counted(cost, 'card')}, and you have {have}.")
    place = find(state, name) if name else next(iter(_helpable(state)), None)
    if place is None:
        raise Illegal("Self Care can help nobody now.")
    spot = state.spots[place]
    if not (spot.character and spot.tiles):
        raise Illegal(f"There are no tiles at {spot.location}.")
    if spot.character.no_self_care:
        raise Illegal(f"Self Care does not help {spot.character.name}.")
    tile = next((tile for tile in spot.tiles if not without(colours, tile)), None)
    if not tile:
        raise Illegal(f"{spot.character.name} has no {' and '.join(colours)} tile.")
    turn.remember(f"Self Care for {spot.character.name}")
    state.believe += state.self_care[:cost]
    state.self_care = state.self_care[cost:]
    _remove(turn, place, (tile,), by_self_care=True)


def find(state: State, name: str) -> int:
    """The spot of a location or a character."""
    for place, spot in enumerate(state.spots):
        if name == spot.location or (spot.character and name == spot.character.name):
            return place
    raise Illegal(f"{name} is not on the board.")


def _helpable(state: State) -> list[int]:
    """Fewest tiles first, then the biggest card."""
    ranked = [
        (len(spot.tiles), -spot.character.tiles, place)
        for place, spot in enumerate(state.spots)
        if spot.tiles and spot.character and not spot.character.no_self_care
    ]
    return [place for _, _, place in sorted(ranked)]


def _add_tiles_to_the_neglected(turn: Turn) -> None:
    state = turn.state
    for place, spot in enumerate(state.spots):
        if not (character := spot.character) or spot.cards or state.event.no_neglect:
            continue
        if tiles := draw_tiles(state, place, character.neglect_tiles):
            turn.tell(events.TilesGained(character.name, tiles, neglected=True))
        if len(tiles) < character.neglect_tiles:
            state.tally = replace(state.tally, sixth_tiles=state.tally.sixth_tiles + 1)
            turn.tell(events.SixthTile(state.tally.sixth_tiles, character.name))


def _remove_matched_tiles(turn: Turn) -> None:
    state = turn.state
    for place, spot in enumerate(state.spots):
        # Matched or not, every card at a location is shuffled back before the next round.
        state.believe += spot.cards
        state.put(place, replace(spot, cards=()))
        if spot.cards:
            _remove(turn, place, removable(spot.tiles, spot.cards, state.wild))


def _remove(turn: Turn, place: int, tiles: tuple[Tile, ...], by_self_care: bool = False) -> None:
    state, spot = turn.state, turn.state.spots[place]
    assert spot.character
    remaining = without(spot.tiles, tiles)
    state.put(place, replace(spot, tiles=remaining))
    state.biscuit_box += tiles
    turn.tell(events.TilesRemoved(spot.character.name, tiles, remaining, by_self_care))
