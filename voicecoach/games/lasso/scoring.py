"""Scoring the built-in game's untroubled characters, one at a time, stopping for the die."""

from itertools import chain

from msgspec.structs import replace

from voicecoach.games.lasso import events, morale
from voicecoach.games.lasso.cards import Character
from voicecoach.games.lasso.state import Phase, Spot, State
from voicecoach.games.lasso.turn import Turn


def begin(turn: Turn) -> None:
    state = turn.state
    state.phase, state.scorers = Phase.SCORING, len(_untroubled(state))
    _go_on(turn)


def rolled(turn: Turn, side: int) -> None:
    state = turn.state
    state.rolls += 1
    morale.roll(turn, turn.deck.die[side - 1])
    if not state.tally.rolls_owed:
        _score(turn, *_untroubled(state)[0])
        _go_on(turn)


def _go_on(turn: Turn) -> None:
    state = turn.state
    for place, character in _untroubled(state):
        if character.footballs:
            state.scored_before = state.tally.scored
            morale.footballs(turn, character.footballs, character.name)
            return
        _score(turn, place, character)
    state.believe += (*state.moves, *chain(*state.hands))
    state.moves, state.hands = (), ()
    morale.close_round(turn)


def _untroubled(state: State) -> list[tuple[int, Character]]:
    spots = enumerate(state.spots)
    return [(place, spot.character) for place, spot in spots if spot.character and not spot.tiles]


def _score(turn: Turn, place: int, card: Character) -> None:
    """A footballer's rolls are in the tally already."""
    state, event = turn.state, turn.state.event
    if card.footballs:
        rolls = state.tally.scored - state.scored_before
        points = max(rolls + event.footballer_morale, 0)
        state.tally = replace(state.tally, scored=state.scored_before)
    else:
        points = max(card.morale + event.staff_morale, 0)
    morale.score(turn, points, card.name)

    bonus = card.bonus_per_other * (state.scorers - 1)
    bonus += card.bonus_with_coach * (place in state.coaches)
    if bonus:
        morale.score(turn, bonus, card.name, is_bonus=True)
    if card.bonus_self_care or card.bonus_seconds:
        gift = state.believe[: card.bonus_self_care]
        state.believe, state.self_care = state.believe[len(gift) :], state.self_care + gift
        state.bonus_seconds += card.bonus_seconds
        turn.tell(events.Rewarded(card.name, len(gift), card.bonus_seconds))
    state.cheered_up += (card,)
    state.put(place, Spot(state.spots[place].location))
