"""One player's secrets, as their own phone shows them, and the order that they tap on it."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from voicecoach.errors import VoicecoachError
from voicecoach.games.eurologica.cards import Card
from voicecoach.games.eurologica.checking import check_set
from voicecoach.games.eurologica.events import Refusal
from voicecoach.games.eurologica.inputs import Wish
from voicecoach.games.eurologica.match import VENUES
from voicecoach.games.eurologica.orders import Order, Play
from voicecoach.games.eurologica.private_lines import (
    allocations,
    defaults_taken,
    example,
    order_line,
)
from voicecoach.games.eurologica.views import PrivateView
from voicecoach.table.talk import Text


class Allocated(Struct, frozen=True):
    """`left` has how many of each score the pool holds, apart from the turn's other set."""

    team: str
    opponents: str
    left: dict[int, int]


class EventCard(Struct, frozen=True):
    number: int
    title: str
    effect: str


class OpenSet(Struct, frozen=True):
    """`order` is the one that stands, and `ordered` is the same in words."""

    order: Order
    ordered: str | None
    teams: Sequence[Allocated]
    events: Sequence[EventCard]


class Sheet(Struct, frozen=True):
    """`read_back` is waiting for a yes or a no."""

    team: str
    sets: Sequence[OpenSet] = ()
    in_hand: int = 0
    read_back: Sequence[str] = ()
    example: str = ""
    pools: Sequence[Sequence[int]] = ()
    events: Sequence[EventCard] = ()
    defaults: Sequence[str] = ()
    allocations: Sequence[str] = ()


class Tapped(Struct, frozen=True):
    """A set's whole order. `goals` are for the allocated home team and away team."""

    set: int
    goals: tuple[int | None, int | None]
    play: tuple[Card, Text] | None = None

    def wish(self, view: PrivateView) -> Wish:
        if not view.public.sets:
            raise VoicecoachError("Orders are not open.")
        try:
            check_set(self.set, view)
        except Refusal as refusal:
            raise VoicecoachError(refusal.reason) from None
        given = zip(view.allocation(self.set), self.goals, strict=True)
        scores = tuple((team, goals) for team, goals in given if goals is not None)
        return Wish(self.set, scores, (Play(*self.play),) if self.play else (), afresh=True)


def sheet(view: PrivateView) -> Sheet:
    if not view.public.sets:
        return Sheet(view.team)
    hand, draft = view.hand.after(view.orders), view.draft or ()
    # An order that was given again unchanged is read back all the same.
    changed = [order for order in draft if order not in view.orders or order.set == view.in_hand]
    return Sheet(
        view.team,
        [_open_set(order, view) for order in view.orders],
        view.in_hand,
        [order_line(order, view) for order in changed],
        example(view),
        hand.pools,
        _cards(hand.cards),
        defaults_taken(view),
        allocations(view),
    )


def _open_set(order: Order, view: PrivateView) -> OpenSet:
    hand = view.hand.after(other for other in view.orders if other.set != order.set)
    teams = [
        Allocated(team, view.opponents(order.set, team), dict(Counter(hand.pools[venue])))
        for venue, team in zip(VENUES, view.allocation(order.set), strict=True)
    ]
    ordered = None if order == Order(order.set) else order_line(order, view)
    return OpenSet(order, ordered, teams, _cards(hand.cards))


def _cards(cards: Sequence[Card]) -> list[EventCard]:
    return [EventCard(card.number, card.title, card.effect) for card in cards]
