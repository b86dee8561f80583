"""Playing a turn: closing the orders, then each match as its dice come, then the table."""

from msgspec.structs import replace

from voicecoach.games.eurologica.cards import Card
from voicecoach.games.eurologica.computer import computer_orders
from voicecoach.games.eurologica.events import (
    Event,
    OrdersPlayed,
    Result,
    SetBegan,
    Table,
    TurnOpened,
)
from voicecoach.games.eurologica.match import INJURY_MATCHES, DieNeeded, Side, settle
from voicecoach.games.eurologica.orders import Order, with_defaults
from voicecoach.games.eurologica.schedule import TURNS, sets_of
from voicecoach.games.eurologica.state import Pending, Phase, Season, Setup
from voicecoach.games.eurologica.table import table_after
from voicecoach.games.eurologica.views import private_view, reveal

Step = tuple[Season, list[Event]]


def open_turn(season: Season) -> Step:
    turn = season.turn + 1
    blank = tuple(map(Order, sets_of(turn)))
    seats = {
        player: replace(seat, orders=blank, in_hand=blank[0].set)
        for player, seat in season.seats.items()
    }
    season = replace(season, phase=Phase.ORDERS, turn=turn, seats=seats, attended=frozenset())
    return season, [turn_opened(season)]


def turn_opened(season: Season) -> TurnOpened:
    return TurnOpened(season.turn, {number: season.fixtures[number - 1] for number in season.sets})


def close_orders(setup: Setup, season: Season) -> Step:
    """Orders that were read back but never confirmed are dropped."""
    seats, secrets = {}, []
    for player, seat in season.seats.items():
        if player in setup.people:
            orders = with_defaults(seat.orders, seat.hand)
        else:
            orders = computer_orders(private_view(season, player), seat.whims, setup.win_points)
        hand, played = seat.hand.after(orders), seat.played + orders
        seats[player] = replace(seat, hand=hand, played=played, orders=(), draft=None)
        secrets.append(OrdersPlayed(player, orders))
    season = replace(season, phase=Phase.MATCH_DAY, seats=seats)
    pending = tuple(match for number in season.sets for match in _matches(season, number))
    season, events = play_matches(setup, replace(season, pending=pending))
    return season, [*secrets, *events]


def play_matches(setup: Setup, season: Season) -> Step:
    """As many as can be settled before a die is needed."""
    events: list[Event] = []
    while season.pending:
        match = season.pending[0]
        home, away = (
            replace(side, injuries=len(season.injuries.get(side.team, ())))
            for side in (match.home, match.away)
        )
        try:
            score, incidents = settle(home, away, season.dice, setup.play_on)
        except DieNeeded:
            return season, events
        if not season.results or season.results[-1].set != match.set:
            events.append(SetBegan(match.set))
        result = Result(
            match.set, home.team, away.team, *score, (home.goals, away.goals), incidents
        )
        events.append(result)
        season = replace(
            season,
            pending=season.pending[1:],
            dice=(),
            injuries=_injuries_after(season.injuries, result),
            results=(*season.results, result),
        )
    season, closing = _end_turn(setup, season)
    return season, events + closing


def _matches(season: Season, number: int) -> list[Pending]:
    """Who gave each score and event is forgotten here."""
    goals: dict[str, int] = {}
    cards: dict[str, list[Card]] = {team: [] for team in season.teams}
    for seat in season.seats.values():
        order = seat.played[number - 1]
        for team, given in zip(seat.rota[number - 1], order.goals, strict=True):
            goals[team] = given or 0
        if order.play:
            cards[order.play.team].append(order.play.card)
    sides = {team: Side(team, goals[team], tuple(sorted(cards[team]))) for team in season.teams}
    return [Pending(number, sides[home], sides[away]) for home, away in season.fixtures[number - 1]]


def _injuries_after(
    injuries: dict[str, tuple[int, ...]], result: Result
) -> dict[str, tuple[int, ...]]:
    new = [incident.venue for incident in result.incidents if incident.is_new_injury]
    after = dict(injuries)
    for venue, team in enumerate(result.fixture):
        lasting = [matches - 1 for matches in after.pop(team, ()) if matches > 1]
        if lasting := lasting + [INJURY_MATCHES] * new.count(venue):
            after[team] = tuple(lasting)
    return after


def _end_turn(setup: Setup, season: Season) -> Step:
    sets = season.sets
    scores = ((result.fixture, result.score) for result in season.results if result.set in sets)
    rows = table_after(season.rows, scores, setup.win_points)
    is_last = season.turn == TURNS
    table = Table(season.turn, rows, {} if is_last else dict(sorted(season.injuries.items())))
    season = replace(season, tables=(*season.tables, table))
    if is_last:
        return replace(season, phase=Phase.OVER), [table, reveal(season)]
    season, opened = open_turn(season)
    return season, [table, *opened]
