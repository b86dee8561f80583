"""Turning a player's wishes into orders, or refusing them with the reason."""

from collections.abc import Sequence

from msgspec.structs import replace

from voicecoach.games.eurologica.events import Fault, Refusal
from voicecoach.games.eurologica.inputs import Wish
from voicecoach.games.eurologica.match import HOME
from voicecoach.games.eurologica.orders import Order
from voicecoach.games.eurologica.views import PrivateView
from voicecoach.games.eurologica.words import VENUE_NAMES, listed


def granted(wishes: Sequence[Wish], view: PrivateView) -> tuple[Order, ...]:
    """The turn's orders with all these wishes in them. One bad wish refuses them all."""
    orders = {order.set: order for order in view.draft or view.orders}
    for index, wish in enumerate(wishes):
        check_set(wish.set, view, wish.line)
        _check_teams(wish, view)
        _check_once(wish, [each for each in wishes[:index] if each.set == wish.set])
        orders[wish.set] = _amended(orders[wish.set], wish, view)
    # Only now, so that one message can move a score or an event from one set to the other.
    for wish in reversed(wishes):
        _check_hand(wish, [order for order in orders.values() if order.set != wish.set], view)
    return tuple(orders.values())


def check_set(number: int, view: PrivateView, line: int | None = None) -> None:
    sets = view.public.sets
    if number not in sets:
        state = "has been played" if 0 < number < sets[0] else "is not open"
        reason = f"Set {number} {state}. This turn is sets {listed(sets)}."
        raise Refusal(Fault.WRONG_SET, reason, line)


def _check_teams(wish: Wish, view: PrivateView) -> None:
    allocation = view.allocation(wish.set)
    for team, _ in wish.scores:
        if team not in allocation:
            reason = f"In set {wish.set} you give scores to {listed(allocation)}, not to {team}."
            raise Refusal(Fault.WRONG_TEAM, reason, wish.line)
    for _, team in wish.plays:
        if team not in view.public.teams:
            raise Refusal(Fault.WRONG_TEAM, f"{team} is not in this league.", wish.line)


def _check_once(wish: Wish, earlier: Sequence[Wish]) -> None:
    plays = list(dict.fromkeys(play for each in (*earlier, wish) for play in each.plays))
    if len(plays) > 1:
        both = listed([f"{card.title} on {team}" for card, team in plays[:2]])
        reason = f"Only one event a set, and set {wish.set} has {both}. Choose one."
        raise Refusal(Fault.TWO_EVENTS, reason, wish.line)
    given: dict[str, int] = {}
    for team, goals in (score for each in (*earlier, wish) for score in each.scores):
        if given.setdefault(team, goals) != goals:
            reason = f"Set {wish.set} gives {team} both {given[team]} and {goals}. Choose one."
            raise Refusal(Fault.TWO_SCORES, reason, wish.line)


def _amended(order: Order, wish: Wish, view: PrivateView) -> Order:
    order = Order(order.set) if wish.afresh else order
    scores, (home, away) = dict(wish.scores), view.allocation(wish.set)
    goals = scores.get(home, order.goals[0]), scores.get(away, order.goals[1])
    kept = None if wish.no_event else order.play
    return replace(order, goals=goals, play=next(iter(wish.plays), kept))


def _check_hand(wish: Wish, others: Sequence[Order], view: PrivateView) -> None:
    for team, goals in wish.scores:
        venue = view.allocation(wish.set).index(team)
        pool, name = view.hand.pools[venue], VENUE_NAMES[venue]
        needed = [order.set for order in others if order.goals[venue] == goals]
        if goals not in pool:
            left = listed(sorted(set(pool)), "or")
            reason = f"You have no {goals} left for {'a' if venue == HOME else 'an'} {name} team."
            raise Refusal(Fault.SPENT_SCORE, f"{reason} Give {team} {left}.", wish.line)
        if pool.count(goals) <= len(needed):
            reason = f"Your last {name} {goals} is in set {needed[0]}. Change one of the two."
            raise Refusal(Fault.SPENT_SCORE, reason, wish.line)
    for card, _ in wish.plays:
        for order in (*view.played, *others):
            if order.play and order.play.card == card:
                reason = f"You have used {card.title} in set {order.set}. Each event is used once."
                raise Refusal(Fault.USED_EVENT, reason, wish.line)
