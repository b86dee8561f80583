"""A player's orders, and the scores and events that they spend."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from msgspec import Struct

from voicecoach.games.eurologica.cards import AWAY_POOL, HOME_POOL, Card
from voicecoach.games.eurologica.match import AWAY, HOME


class Play(NamedTuple):
    """An event, and the team that it is put on."""

    card: Card
    team: str


class Order(Struct, frozen=True):
    """For one set. `goals` are for the allocated home team and away team."""

    set: int
    goals: tuple[int | None, int | None] = (None, None)
    play: Play | None = None
    defaulted: bool = False

    @property
    def has_both_scores(self) -> bool:
        return None not in self.goals


class Hand(Struct, frozen=True):
    """What a player has still to spend. Each pool is in rising order."""

    pools: tuple[tuple[int, ...], tuple[int, ...]] = (HOME_POOL, AWAY_POOL)
    cards: tuple[Card, ...] = tuple(Card)

    def after(self, orders: Iterable[Order]) -> Self:
        home, away, cards = list(self.pools[HOME]), list(self.pools[AWAY]), list(self.cards)
        for order in orders:
            for pool, goals in zip((home, away), order.goals, strict=True):
                if goals is not None:
                    pool.remove(goals)
            if order.play:
                cards.remove(order.play.card)
        return type(self)((tuple(home), tuple(away)), tuple(cards))


def with_defaults(orders: Iterable[Order], hand: Hand) -> tuple[Order, ...]:
    """A missing score is the lowest in its pool that no other order needs."""
    orders = tuple(orders)
    if all(order.has_both_scores for order in orders):
        return orders
    spare_home, spare_away = map(iter, hand.after(orders).pools)
    completed = []
    for order in orders:
        home, away = order.goals
        goals = (
            next(spare_home) if home is None else home,
            next(spare_away) if away is None else away,
        )
        completed.append(Order(order.set, goals, order.play, defaulted=goals != order.goals))
    return tuple(completed)
