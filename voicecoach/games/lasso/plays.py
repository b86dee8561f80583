"""A turn of the built-in game: one colour set, and a use for each card."""

from collections.abc import Sequence
from itertools import chain

from msgspec.structs import replace

from voicecoach.games.lasso import events, round_end
from voicecoach.games.lasso.cards import BISCUIT, Colour, cards_called, counted
from voicecoach.games.lasso.inputs import Play, Use
from voicecoach.games.lasso.state import Phase
from voicecoach.games.lasso.tiles import without
from voicecoach.games.lasso.turn import Illegal, Turn
from voicecoach.games.lasso.wording import cards_in_words

Cards = tuple[Colour, ...]


def play(turn: Turn, chosen: Play) -> None:
    turn.require_morale()
    if not turn.setup.deck:
        raise Illegal("You play the cards on your own table. Tell me the scores after the round.")
    turn.require(Phase.PLAYING)
    state = turn.state
    player, hand = turn.setup.players[state.seat], state.hands[state.seat]
    chosen = chosen if chosen.colour else _completed(chosen, state.begun, hand)
    cards = _colour_set(chosen, hand, player)
    shares = _shared_out(cards, chosen.uses)
    pairs = list(zip(chosen.uses, shares, strict=True))
    if left := without(cards, chain(*shares)):
        # Tried on a copy, so that a start that is illegal anyway is not kept.
        trial = Turn(turn.setup, state, turn.at)
        for use, share in pairs:
            _use(trial, use, share)
        state.begun = chosen
        reason = (
            f"Every card of the set must be used. That leaves {cards_in_words(left)}: where to?"
        )
        turn.tell(events.Refused(reason))
        return
    state.begun = None
    turn.remember(f"{player}'s play")
    used = [_use(turn, use, share) for use, share in pairs]
    hands = list(state.hands)
    hands[state.seat] = without(hand, cards)
    state.hands = tuple(hands)
    turn.tell(events.Played(player, tuple(used)))
    pass_turn(turn, state.seat + 1)


def pass_turn(turn: Turn, seat: int) -> None:
    """To the first player from `seat` on who has cards."""
    state, players = turn.state, turn.setup.players
    skipped: list[str] = []
    for offset in range(len(players)):
        state.seat = (seat + offset) % len(players)
        if hand := state.hands[state.seat]:
            turn.tell(events.ToPlay(players[state.seat], hand, tuple(skipped)))
            return
        skipped.append(players[state.seat])
    round_end.end_round(turn, timed_out=False)


def _completed(rest: Play, begun: Play | None, hand: Cards) -> Play:
    if begun:
        return replace(begun, uses=begun.uses + rest.uses)
    if len(set(hand)) > 1:
        raise Illegal(f"Which colour? You have {cards_in_words(hand)}.")
    return replace(rest, colour=hand[0])


def _colour_set(chosen: Play, hand: Cards, player: str) -> Cards:
    cards = tuple(card for card in hand if card == chosen.colour)
    if not cards:
        raise Illegal(
            f"{player} has no {cards_called(chosen.colour)}, only {cards_in_words(hand)}."
        )
    if chosen.colour == BISCUIT or chosen.biscuits == 0:
        return cards
    held = hand.count(BISCUIT)
    if held < (chosen.biscuits or 1):
        raise Illegal(f"{player} has {counted(held, 'Biscuit') if held else 'no Biscuits'}.")
    return cards + (BISCUIT,) * (chosen.biscuits or held)


def _shared_out(cards: Cards, uses: Sequence[Use]) -> list[Cards]:
    """The uses that say most about their cards choose first."""
    left, shares = cards, dict[int, Cards]()
    by_claim = sorted(enumerate(uses), key=lambda pair: (not pair[1].count, not pair[1].colour))
    for index, use in by_claim:
        share = tuple(card for card in left if use.colour in (None, card))[: use.count]
        if len(share) < (use.count or 1):
            raise Illegal(f"That takes more cards than the set has: {cards_in_words(cards)}.")
        shares[index], left = share, without(left, share)
    return [shares[index] for index in range(len(uses))]


def _use(turn: Turn, use: Use, cards: Cards) -> events.Used:
    state = turn.state
    if use.place is None:
        state.self_care += cards
        return events.Used(cards)
    place = round_end.find(state, use.place)
    if use.coach:
        return _move_coach(turn, use.coach, place, cards)
    return _be_kind(turn, place, cards)


def _move_coach(turn: Turn, coach: str, place: int, cards: Cards) -> events.Used:
    state, spot = turn.state, turn.state.spots[place]
    mover = turn.deck.coaches.index(coach)
    if coach == state.event.stuck:
        raise Illegal(f"{state.event.name}: {coach} cannot move this round.")
    if state.coaches[mover] == place:
        raise Illegal(f"{coach} is at {spot.location} already.")
    state.coaches = (*state.coaches[:mover], place, *state.coaches[mover + 1 :])
    state.moves += cards
    return events.Used(cards, spot.character.name if spot.character else spot.location, coach)


def _be_kind(turn: Turn, place: int, cards: Cards) -> events.Used:
    state, spot = turn.state, turn.state.spots[place]
    if not (character := spot.character):
        raise Illegal(f"Nobody is at {spot.location}.")
    there = [name for name, at in zip(turn.deck.coaches, state.coaches, strict=True) if at == place]
    if character.listens_to and character.listens_to not in there:
        raise Illegal(f"{character.name} listens only to {character.listens_to}, who is not there.")
    if not there:
        raise Illegal(f"No coach is with {character.name}. Move one there first.")
    for card in cards:
        if card == state.event.banned:
            raise Illegal(f"{state.event.name}: nobody takes {cards_called(card)} this round.")
        if card == character.refuses:
            raise Illegal(f"{character.name} takes no {cards_called(card)}.")
    state.put(place, replace(spot, cards=spot.cards + cards))
    return events.Used(cards, character.name)
