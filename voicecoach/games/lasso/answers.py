"""Answers to the table's questions. Whatever a screen shows can be asked for."""

from voicecoach.games.lasso import reports, round_end
from voicecoach.games.lasso.cards import SELF_CARE_COST, counted
from voicecoach.games.lasso.guide import commands_in_words
from voicecoach.games.lasso.inputs import Command, Verb
from voicecoach.games.lasso.setup import CARDS_DEALT
from voicecoach.games.lasso.state import Phase
from voicecoach.games.lasso.turn import Illegal, Turn
from voicecoach.games.lasso.view import Hand, Place, view
from voicecoach.games.lasso.wording import (
    cards_in_words,
    listed,
    shares_in_words,
    tiles_in_words,
    time_in_words,
)


def answer(turn: Turn, command: Command) -> tuple[str, ...]:
    match command.verb:
        case Verb.HELP:
            return commands_in_words(turn.setup)
        case Verb.STATUS:
            return status(turn)
        case Verb.REPORTS:
            return (reports.in_words(turn.state),)
        case Verb.DEAL:
            return (_deal(turn, command.number or CARDS_DEALT),)
        case Verb.SELF_CARE:
            return (_self_care(turn, command.number),)
    return _about_the_cards(turn, command)


def status(turn: Turn) -> tuple[str, ...]:
    seen = view(turn.setup, turn.state, turn.at)
    facts = []
    if seen.morale is not None:
        facts.append(f"Round {seen.round} of {seen.rounds}.")
        facts.append(f"Morale is {seen.morale} of {seen.winning_morale}.")
    if seen.morale is not None and seen.morale_to_be != seen.morale:
        facts.append(f"It is about to be {seen.morale_to_be}.")
    if turn.setup.deck:
        facts.append(f"{counted(seen.self_care, 'card')} in Self Care.")
    if seen.phase in (Phase.READY, Phase.PLAYING, Phase.PAUSED):
        facts.append(f"{time_in_words(seen.seconds_left)} on the timer.")
    return (" ".join([*facts, seen.prompt]),)


def _deal(turn: Turn, cards: int) -> str:
    if turn.setup.deck:
        raise Illegal("With the built-in cards I do the dealing myself.")
    players, shares = turn.setup.players, turn.setup.shares(cards, turn.state.round)
    return f"{counted(cards, 'card')}: {shares_in_words(dict(zip(players, shares, strict=True)))}."


def _self_care(turn: Turn, cards: int | None) -> str:
    if turn.setup.deck:
        raise Illegal('Tell me "self care" and a name, at the end of the round.')
    if cards is None:
        return (
            f"At the end of the round, {SELF_CARE_COST} Self Care cards remove any one tile. "
            "Cards that you do not spend stay for later rounds."
        )
    tiles, spare = divmod(cards, SELF_CARE_COST)
    return (
        f"With {counted(cards, 'Self Care card')} you may remove {counted(tiles, 'tile')}, "
        f"and keep {spare} for later rounds."
    )


def _about_the_cards(turn: Turn, command: Command) -> tuple[str, ...]:
    coaches, state = turn.deck.coaches, turn.state
    seen = view(turn.setup, state, turn.at)
    if command.verb == Verb.EVENT:
        return (f"{state.event.name}. {state.event.text}".strip(),)
    if command.verb in (Verb.HAND, Verb.HANDS):
        turn.require(Phase.PLAYING, Phase.PAUSED)
        return tuple(_hand(h) for h in seen.hands if h.to_play or command.verb == Verb.HANDS)
    if command.place in coaches:
        return tuple(_place(place) for place in seen.places if command.place in place.coaches)
    if command.place:
        place = seen.places[round_end.find(state, command.place)]
        card = (
            f"Tiles: {tiles_in_words(place.tiles) or 'none'}. Worth {place.worth}. {place.effect}"
        )
        return (_place(place), card.strip()) if place.character else (_place(place),)
    return tuple(map(_place, seen.places))


def _hand(hand: Hand) -> str:
    return f"{hand.player}: {cards_in_words(hand.cards or ()) or 'no cards'}."


def _place(place: Place) -> str:
    company = f", with {listed(place.coaches)}," if place.coaches else ""
    if not place.character:
        return f"{place.location}{company} is empty."
    if len(place.needs) <= place.wilds:
        needs = "needs nothing more"
    else:
        wilds = f", less {counted(place.wilds, 'wild card')}" if place.wilds else ""
        needs = f"needs {cards_in_words(place.needs)}{wilds}"
    return f"{place.character} at {place.location}{company} {needs}."
