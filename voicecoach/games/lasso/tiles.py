"""Matching a character's Believe cards to their Trouble tiles."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import combinations
from typing import TypeVar

from voicecoach.games.lasso.cards import Colour, Tile

Thing = TypeVar("Thing")


def unmet(tiles: Iterable[Tile], cards: Iterable[Colour], wild: Collection[Colour]) -> list[Colour]:
    """The halves of these tiles that no card of their own colour covers."""
    halves = (colour for tile in tiles for colour in tile)
    return list(without(halves, (card for card in cards if card not in wild)))


def removable(
    tiles: Sequence[Tile], cards: Sequence[Colour], wild: Collection[Colour]
) -> tuple[Tile, ...]:
    """As many tiles as the cards can clear. A character has five at most, so all sets are tried."""
    wilds = sum(card in wild for card in cards)
    for size in range(min(len(tiles), len(cards) // 2), 0, -1):
        for chosen in combinations(tiles, size):
            if len(unmet(chosen, cards, wild)) <= wilds:
                return chosen
    return ()


def without(things: Iterable[Thing], taken: Iterable[Thing]) -> tuple[Thing, ...]:
    """One is left out for each that is taken."""
    owed, kept = Counter(taken), []
    for thing in things:
        owed[thing] -= 1
        if owed[thing] < 0:
            kept.append(thing)
    return tuple(kept)
