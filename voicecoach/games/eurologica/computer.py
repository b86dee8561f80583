"""The computer player. It sees only its own private view, as a person would.

It keeps its best scores for its own team and its worst for that team's opponents. It plays an
event when that is worth more points than the event usually is, counting a close rival's loss as
part of a gain.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean

from voicecoach.games.eurologica.cards import AWAY_POOL, HOME_POOL, Card
from voicecoach.games.eurologica.match import (
    AWAY,
    FACES,
    HOME,
    INJURY_MATCHES,
    VENUES,
    DieNeeded,
    Side,
    settle,
)
from voicecoach.games.eurologica.orders import Hand, Order, Play
from voicecoach.games.eurologica.schedule import SETS
from voicecoach.games.eurologica.table import points_for
from voicecoach.games.eurologica.views import PrivateView

# What a point for a level rival costs, beside one's own. Only three of the seven are owned.
_RIVALRY = 0.3
# Points a match, for the events whose worth lies in other events or in later matches.
_SAFEGUARD = 0.05
_INJURY = 0.1
# Enough to keep two computers from playing the same event, which would cancel.
_WHIM = 0.015
# While there are sets to spare, an event that gains less than this is kept for a better one.
_WORTH_PLAYING = 0.2

_Points = tuple[float, float]


def computer_orders(view: PrivateView, whims: Sequence[int], win_points: int) -> tuple[Order, ...]:
    """`whims` is a shuffle of the events, which gives each computer its own taste."""
    stakes, hand, orders = _stakes(view), view.hand, []
    wants = [_wants(view, venue, stakes) for venue in VENUES]
    for index, number in enumerate(view.public.sets):
        home, away = (_score(wants[venue][index:], hand.pools[venue]) for venue in VENUES)
        play = _play(view, number, (home, away), hand, stakes, whims, win_points)
        orders.append(Order(number, (home, away), play))
        hand = hand.after(orders[-1:])
    return tuple(orders)


def _stakes(view: PrivateView) -> dict[str, float]:
    """What a point for each team is worth to this player."""
    rows = view.public.rows
    own = next(row for row in rows if row.team == view.team)
    reach = 3 + SETS - own.played
    stakes = {
        row.team: -_RIVALRY / (1 + (2 * (row.points - own.points) / reach) ** 2) for row in rows
    }
    return stakes | {view.team: 1.0}


def _wants(view: PrivateView, venue: int, stakes: Mapping[str, float]) -> list[float]:
    """How much goals are wanted for each team that is still to be allocated at this venue."""
    first = view.public.sets[0] - 1
    return [
        stakes[fixture[venue]] - stakes[fixture[1 - venue]]
        for allocation, fixtures in zip(
            view.rota[first:], view.public.fixtures[first:], strict=True
        )
        for fixture in fixtures
        if fixture[venue] == allocation[venue]
    ]


def _score(wants: Sequence[float], pool: Sequence[int]) -> int:
    """The next team's share, if the pool were dealt out in order of want."""
    return pool[sorted(wants).index(wants[0])]


def _play(
    view: PrivateView,
    number: int,
    goals: tuple[int, int],
    hand: Hand,
    stakes: Mapping[str, float],
    whims: Sequence[int],
    win_points: int,
) -> Play | None:
    allocation, sets_after = view.allocation(number), SETS - number
    injury = _INJURY * min(INJURY_MATCHES, sets_after)
    bars = {card: _usual_worth(card, win_points) - _WHIM * whims[card - 1] for card in hand.cards}
    best, best_worth = None, _WORTH_PLAYING if len(hand.cards) <= sets_after else float("-inf")
    for fixture in view.public.fixtures[number - 1]:
        home = goals[HOME] if fixture.home == allocation.home else None
        away = goals[AWAY] if fixture.away == allocation.away else None
        home_stake, away_stake = stakes[fixture.home], stakes[fixture.away]
        gains = _gains(home, away, win_points)
        for card, bar in bars.items():
            for team, (home_gain, away_gain) in zip(fixture, gains[card], strict=True):
                worth = home_gain * home_stake + away_gain * away_stake - bar
                if card is Card.STRETCHERED_OFF:
                    worth -= injury * stakes[team]
                if worth > best_worth:
                    best, best_worth = Play(card, team), worth
    return best


@cache
def _usual_worth(card: Card, win_points: int) -> float:
    """To one's own team, put on the better of the two sides in an unknown match."""
    on_each = _gains(None, None, win_points)[card]
    return fmean(max(gain[own] for gain in on_each) for own in VENUES)


@cache
def _gains(home: int | None, away: int | None, win_points: int) -> dict[Card, list[_Points]]:
    """The points that each event, on each side, adds for the two teams. None is a hidden score."""
    homes = Counter(HOME_POOL if home is None else [home])
    aways = Counter(AWAY_POOL if away is None else [away])
    scores = [(h, a) for h in homes for a in aways]
    chances = [homes[h] * aways[a] for h, a in scores]

    def mean_gain(card: Card, venue: int) -> _Points:
        gains = [_gain(card, venue, h, a, win_points) for h, a in scores]
        home_gains, away_gains = zip(*gains, strict=True)
        return fmean(home_gains, chances), fmean(away_gains, chances)

    return {card: [mean_gain(card, venue) for venue in VENUES] for card in Card}


@cache
def _gain(card: Card, venue: int, home: int, away: int, win_points: int) -> _Points:
    if card in (Card.BACKS_TO_THE_WALL, Card.BARN_DOOR):
        helps_home = (card == Card.BACKS_TO_THE_WALL) == (venue == HOME)
        return (_SAFEGUARD, -_SAFEGUARD) if helps_home else (-_SAFEGUARD, _SAFEGUARD)
    sides = Side("", home, (card,) * (venue == HOME)), Side("", away, (card,) * (venue == AWAY))
    home_points, away_points = _expected_points(*sides, (), win_points)
    return (
        home_points - points_for(home, away, win_points),
        away_points - points_for(away, home, win_points),
    )


def _expected_points(home: Side, away: Side, dice: tuple[int, ...], win_points: int) -> _Points:
    try:
        (scored, conceded), _ = settle(home, away, dice)
    except DieNeeded:
        faces = range(1, FACES + 1)
        each = [_expected_points(home, away, (*dice, face), win_points) for face in faces]
        return fmean(points[HOME] for points in each), fmean(points[AWAY] for points in each)
    return points_for(scored, conceded, win_points), points_for(conceded, scored, win_points)
