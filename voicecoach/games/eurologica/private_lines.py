"""What the games master tells one player, on their own screen or in headphones."""

from collections import Counter
from collections.abc import Sequence

from voicecoach.games.eurologica.events import (
    AskedPrivately,
    OrdersDropped,
    OrdersTaken,
    PassedOver,
    Prompted,
    ReadBack,
    Refused,
    Secret,
    TeamNamed,
    Topic,
)
from voicecoach.games.eurologica.lines import DEFAULT, card_line, public_answer
from voicecoach.games.eurologica.match import VENUES
from voicecoach.games.eurologica.orders import Order
from voicecoach.games.eurologica.schedule import SETS, SETS_A_TURN
from voicecoach.games.eurologica.views import PrivateView
from voicecoach.games.eurologica.words import VENUE_NAMES, counted, listed

NAME_WARNING = "A made-up name gives its owner away, and so may the club you support."
DEFAULT_RULE = f"A score that you do not give is {DEFAULT}."

_UNLISTED = "None of the clubs that I draw has that name, so others may guess that it is owned."


def private_lines(event: Secret, view: PrivateView) -> list[str]:
    match event:
        case TeamNamed():
            return [f"Your team is {event.team}.", *([] if event.is_listed else [_UNLISTED])]
        case ReadBack():
            pairs = zip(event.orders, event.replaced, strict=True)
            return [order_line(new, view) + _swap(new, old) for new, old in pairs]
        case OrdersTaken():
            return ["Taken. You can change it until the set is played."]
        case OrdersDropped():
            return ["Dropped. Nothing was spent."]
        case Refused():
            return [f"Not taken. {event.reason}"]
        case PassedOver():
            return [f'I passed over "{" ".join(event.words)}".']
        case AskedPrivately():
            return _answer(event.topic, view)
        case Prompted():
            return [_prompt(view)]
    return []


def order_line(order: Order, view: PrivateView) -> str:
    scores = [
        f"no score for {team}" if goals is None else f"{team} {goals}"
        for team, goals in zip(view.allocation(order.set), order.goals, strict=True)
    ]
    event = f"{order.play.card.title} on {order.play.team}" if order.play else "no event"
    default = ", with the default" if order.defaulted else ""
    return f"Set {order.set}{default}: {', '.join(scores)}, {event}."


def allocation_line(number: int, view: PrivateView) -> str:
    home, away = view.allocation(number)
    return (
        f"Set {number}: {home} at home to {view.opponents(number, home)}, "
        f"and {away} away to {view.opponents(number, away)}."
    )


def allocations(view: PrivateView) -> list[str]:
    return [allocation_line(number, view) for number in range(len(view.played) + 1, SETS + 1)]


def defaults_taken(view: PrivateView) -> list[str]:
    return [order_line(order, view) for order in view.played[-SETS_A_TURN:] if order.defaulted]


def sheet(view: PrivateView) -> list[str]:
    if not view.public.turn:
        return [f"Your team is {view.team}, unless you name another.", NAME_WARNING]
    hand = view.hand.after(view.orders)
    given = [order_line(order, view) for order in view.orders if order != Order(order.set)]
    return [
        f"You own {view.team}.",
        *defaults_taken(view),
        *(allocation_line(number, view) for number in view.public.sets),
        *(f"{VENUE_NAMES[v].title()} scores left: {_pool(hand.pools[v])}." for v in VENUES),
        f"Events left: {listed(card.title for card in hand.cards) if hand.cards else 'none'}.",
        *(f"Ordered. {line}" for line in given),
        *([] if all(order.has_both_scores for order in view.orders) else [DEFAULT_RULE]),
    ]


def example(view: PrivateView) -> str:
    """An order that would be taken as it stands."""
    hand = view.hand.after(order for order in view.orders if order.set != view.in_hand)
    home, away = view.allocation(view.in_hand)
    event = f", {hand.cards[-1].title} on {home}" if hand.cards else ""
    return f"{home} {hand.pools[0][-1]}, {away} {hand.pools[1][0]}{event}"


def _answer(topic: Topic, view: PrivateView) -> list[str]:
    match topic:
        case Topic.HELP | Topic.SHEET | Topic.ALLOCATIONS if not view.public.turn:
            return sheet(view)
        case Topic.SHEET:
            return sheet(view)
        case Topic.ALLOCATIONS:
            return allocations(view)
        case Topic.EVENTS:
            return [card_line(card) for card in view.hand.cards] or ["You have no events left."]
        case Topic.HELP:
            return [
                f'Give an order whole or in parts, such as "{example(view)}".',
                f'Begin with "set {view.public.sets[-1]}" to choose the set. '
                '"no event" takes an event back, and "clear" the whole set.',
                'Ask for "sheet", "events", "allocations", "table", "fixtures" or "repeat".',
            ]
    return public_answer(topic, view.public)


def _prompt(view: PrivateView) -> str:
    if not view.public.turn:
        return f'"done" keeps {view.team}. For another name: "my team is", and the name.'
    if view.draft:
        return "Is that right? Yes, no, or add to it."
    if all(order.has_both_scores for order in view.orders):
        return 'Both sets are in. Change anything, or finish with "done".'
    return f"Your order for set {view.in_hand}: {listed(view.allocation(view.in_hand))}?"


def _swap(new: Order, old: Order) -> str:
    if new.play and old.play and new.play.card != old.play.card:
        return f" One event a set, so you get {old.play.card.title} back."
    return ""


def _pool(pool: Sequence[int]) -> str:
    names = ("nil", "one", "two", "three", "four")
    counts = [counted(times, names[goals]) for goals, times in Counter(pool).items()]
    return listed(counts) if counts else "none"
