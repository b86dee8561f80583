"""Play the built-in Ted Lasso game many times, well and carelessly, to tune its deck.

python scripts/simulate_lasso.py [GAMES [DECK_FILE]]

Both kinds of player go through the real rules and the real clock, and see only what the table sees.
"""

import random
import statistics
import sys
from collections import Counter
from pathlib import Path

from voicecoach.games.lasso import events
from voicecoach.games.lasso.cards import BISCUIT
from voicecoach.games.lasso.deck_file import load_deck
from voicecoach.games.lasso.inputs import Command, Opened, Order, Play, Playing, Use, Verb
from voicecoach.games.lasso.round_end import self_care_tiles
from voicecoach.games.lasso.rules import TedLasso
from voicecoach.games.lasso.setup import PLAYERS, WINNING_MORALE, Setup
from voicecoach.games.lasso.state import Phase, State
from voicecoach.games.lasso.tiles import unmet
from voicecoach.loop import Loop

# What a turn is assumed to take, not counting the host's own speech.
SECONDS_A_TURN = 4.0
SECONDS_A_USE = 2.0


def takes(state, place, card):
    character = state.spots[place].character
    return bool(character) and card not in (character.refuses, state.event.banned)


def is_attended(deck, state, place, coaches):
    character = state.spots[place].character
    there = [name for name, at in zip(deck.coaches, coaches, strict=True) if at == place]
    return bool(character and there) and character.listens_to in (None, *there)


def moves(deck, state, coaches):
    """Every legal move, and where it leaves the coaches."""
    for mover, coach in enumerate(deck.coaches):
        for place, spot in enumerate(state.spots):
            if coach != state.event.stuck and coaches[mover] != place:
                yield Use(spot.location, coach, 1), (*coaches[:mover], place, *coaches[mover + 1 :])


def careless(deck, state, chance):
    """Any colour. Each card goes to whoever is by a coach, or now and then to another use."""
    hand, coaches, uses = state.hands[state.seat], state.coaches, []
    colour = chance.choice(hand)
    for _ in range(hand.count(colour)):
        near = [
            p for p in coaches if is_attended(deck, state, p, coaches) and takes(state, p, colour)
        ]
        whim = chance.random()
        if near and whim < 0.7:
            uses.append(Use(state.spots[chance.choice(near)].location, count=1))
        elif whim < 0.85:
            use, coaches = chance.choice(list(moves(deck, state, coaches)))
            uses.append(use)
        else:
            uses.append(Use(count=1))
    return Play(colour, merged(uses))


def good(deck, state, chance):
    """Give cards where they are needed, move a coach who has nothing to do, save the rest.

    It looks no further ahead than its own set: a family could play like this.
    """
    hand = state.hands[state.seat]
    plans = [plan(deck, state, colour, hand.count(colour)) for colour in dict.fromkeys(hand)]
    return max(plans, key=lambda pair: pair[0])[1]


def plan(deck, state, colour, count):
    given = [list(spot.cards) for spot in state.spots]
    to_come = Counter(card for hand in state.hands for card in hand)
    coaches, wild, uses, worth = state.coaches, state.wild, [], 0.0

    def need(place, cards):
        """How many of `cards` this character has a use for, weighted by how near they are."""
        spot = state.spots[place]
        cards = {card: n for card, n in cards.items() if takes(state, place, card)}
        missing = unmet(spot.tiles, given[place], wild)
        short = len(missing) - sum(card in wild for card in given[place])
        if short <= 0:
            return 0.0
        fits = (n if card in wild else min(n, missing.count(card)) for card, n in cards.items())
        useful = min(short, sum(fits))
        value = spot.character.morale + 3 * spot.character.footballs
        return useful * value / (short + 1)

    def attended(coaches):
        return [p for p in dict.fromkeys(coaches) if is_attended(deck, state, p, coaches)]

    def prospects(coaches):
        return sum(later[place] for place in attended(coaches))

    for _ in range(count):
        to_come[colour] -= 1
        later = [need(place, to_come) for place in range(len(given))]
        gain, place = max(
            ((need(p, Counter([colour])), p) for p in attended(coaches)), default=(0, None)
        )
        idle = not all(later[p] for p in coaches) or len(attended(coaches)) < 2
        if idle:
            move, moved = max(moves(deck, state, coaches), key=lambda pair: prospects(pair[1]))
        if idle and prospects(moved) > prospects(coaches) + 2 * gain + 1:
            uses, coaches, worth = [*uses, move], moved, worth + 1
        elif gain:
            given[place].append(colour)
            uses, worth = [*uses, Use(state.spots[place].location, count=1)], worth + 1
        else:
            uses.append(Use(count=1))
    return worth / count - 0.4 * (colour == BISCUIT), Play(colour, merged(uses))


def merged(uses):
    """As a person would say it: "two to the captain"."""
    said = []
    for use in uses:
        if said and not (use.coach or said[-1].coach) and use.place == said[-1].place:
            use = Use(use.place, count=said.pop().count + 1)
        said.append(use)
    return tuple(said)


def play_game(deck, players, player, seed, after_each_step=None):
    """The final state."""
    setup = Setup(tuple(f"Player {n + 1}" for n in range(players)), deck, seed=seed)

    def watch(event):
        if event.receipt:
            loop.announced(event.receipt)
        # The whistle may go while a play is being said. Nothing else may be refused.
        assert not isinstance(event, events.Refused) or loop.state.timed_out, event

    loop = Loop(TedLasso(setup), State.new(setup), watch, journal=after_each_step, seed=seed)
    loop.take(Opened(0))
    chance = random.Random(seed)
    while (state := loop.state).phase != Phase.GAME_OVER:
        if state.phase == Phase.PLAYING:
            play = player(deck, state, chance)
            loop.take(Playing(loop.now + SECONDS_A_TURN + SECONDS_A_USE * len(play.uses), play))
        elif state.phase == Phase.READY:
            loop.take(Order(loop.now, Command(Verb.START)))
        else:
            verb = Verb.SELF_CARE if self_care_tiles(state) else Verb.NEXT_ROUND
            loop.take(Order(loop.now, Command(verb)))
    return loop.state


def main(games="200", path=None):
    deck = load_deck(path and Path(path))
    for players in PLAYERS:
        row = []
        for player in (good, careless):
            morales = [play_game(deck, players, player, seed).morale for seed in range(int(games))]
            wins = sum(morale >= WINNING_MORALE for morale in morales) / len(morales)
            row.append(f"{player.__name__} wins {wins:.0%}, median {statistics.median(morales):g}")
        print(f"{players} players:", "; ".join(row), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
