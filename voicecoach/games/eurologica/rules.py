"""The season as a game for the loop."""

from collections.abc import Sequence
from math import factorial

from msgspec.structs import replace

from voicecoach.games.eurologica import matchday, schedule
from voicecoach.games.eurologica.cards import Card
from voicecoach.games.eurologica.checking import granted
from voicecoach.games.eurologica.clubs import CLUBS
from voicecoach.games.eurologica.events import (
    Event,
    Fault,
    LeagueDrawn,
    OrdersDropped,
    OrdersTaken,
    ReadBack,
    Refusal,
    TeamNamed,
)
from voicecoach.games.eurologica.inputs import (
    Confirm,
    FromPlayer,
    GoOn,
    NameTeam,
    Propose,
    Wish,
    Withdraw,
)
from voicecoach.games.eurologica.match import FACES
from voicecoach.games.eurologica.matchday import Step
from voicecoach.games.eurologica.naming import team_name
from voicecoach.games.eurologica.schedule import PLAYERS, TEAMS
from voicecoach.games.eurologica.state import Phase, Season, Seat, Setup
from voicecoach.games.eurologica.views import private_view
from voicecoach.games.game import Draw, Drawn, Game, Input


class Eurologica(Game[Season, Event]):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def is_over(self, state: Season) -> bool:
        return state.phase == Phase.OVER

    def draw(self, state: Season) -> Draw | None:
        match state.phase:
            case Phase.MATCH_DAY:
                return Draw(f"dice of match {len(state.results) + 1}", len(state.dice), FACES)
            case Phase.PICKING_CLUBS:
                return Draw("clubs", 0, len(CLUBS))
            case Phase.DRAWING_FIXTURES:
                return Draw("fixtures", 0, TEAMS)
            case Phase.DEALING if waiting := self._without_whims(state):
                return Draw("whims", len(waiting), len(Card))
            case Phase.DEALING:
                return Draw("rotas", 0, factorial(PLAYERS))
        return None

    def step(self, state: Season, happening: Input) -> Step:
        match happening:
            case Drawn():
                return self._drawn(state, happening.order)
            case GoOn() if state.phase == Phase.NAMING:
                return replace(state, phase=Phase.DRAWING_FIXTURES), []
            case GoOn() if state.phase == Phase.ORDERS:
                return matchday.close_orders(self.setup, state)
            case FromPlayer() if happening.player in self.setup.people:
                try:
                    return _from_player(state, happening)
                except Refusal as refusal:
                    return state, [refusal.told_to(happening.player)]
        return state, []

    def _drawn(self, season: Season, order: Sequence[int]) -> Step:
        match season.phase:
            case Phase.MATCH_DAY:
                season = replace(season, dice=(*season.dice, order[0]))
                return matchday.play_matches(self.setup, season)
            case Phase.PICKING_CLUBS:
                # All eight come first, so that "already in the league" need not mean "owned".
                teams = tuple(CLUBS[number - 1] for number in order[:TEAMS])
                seats = dict(zip(self.setup.players, map(Seat, teams), strict=False))
                return replace(season, phase=Phase.NAMING, teams=teams, seats=seats), []
            case Phase.DRAWING_FIXTURES:
                teams = tuple(sorted(season.teams)[number - 1] for number in order)
                fixtures = schedule.fixtures(teams)
                return replace(season, phase=Phase.DEALING, teams=teams, fixtures=fixtures), []
            case Phase.DEALING if waiting := self._without_whims(season):
                seat = replace(season.seats[waiting[0]], whims=tuple(order))
                return season.with_seat(waiting[0], seat), []
            case Phase.DEALING:
                return _deal_rotas(season, order)
        return season, []

    def _without_whims(self, season: Season) -> list[str]:
        return [player for player in self.setup.computers if not season.seats[player].whims]


def _deal_rotas(season: Season, order: Sequence[int]) -> Step:
    deals = schedule.fair_deals(season.teams, [seat.team for seat in season.seats.values()])
    deal = deals[next(number for number in order if number <= len(deals)) - 1]
    seats = {
        player: replace(seat, rota=rota)
        for (player, seat), rota in zip(season.seats.items(), deal, strict=True)
    }
    season, opened = matchday.open_turn(replace(season, seats=seats))
    return season, [LeagueDrawn(tuple(sorted(season.teams))), *opened]


def _from_player(season: Season, happening: FromPlayer) -> Step:
    player = happening.player
    seat = season.seats[player]
    attended = replace(season, attended=season.attended | {player})
    match happening:
        case NameTeam() if season.phase == Phase.NAMING:
            return _name_team(attended, player, happening.team)
        case Propose() if season.phase == Phase.ORDERS:
            return _read_back(season, player, happening.wishes)
        case Confirm() if orders := seat.draft:
            in_hand = next((each.set for each in orders if not each.has_both_scores), seat.in_hand)
            seat = replace(seat, orders=orders, draft=None, in_hand=in_hand)
            return attended.with_seat(player, seat), [OrdersTaken(player, orders)]
        case Withdraw() if seat.draft:
            return season.with_seat(player, replace(seat, draft=None)), [OrdersDropped(player)]
    raise Refusal(Fault.WRONG_TIME, _why_not_now(season, happening))


def _name_team(season: Season, player: str, typed: str) -> Step:
    seat = season.seats[player]
    name = team_name(typed, [team for team in season.teams if team != seat.team])
    teams = tuple(name if team == seat.team else team for team in season.teams)
    season = replace(season, teams=teams).with_seat(player, replace(seat, team=name))
    return season, [TeamNamed(player, name, is_listed=name in CLUBS)]


def _read_back(season: Season, player: str, wishes: Sequence[Wish]) -> Step:
    if not wishes:
        raise Refusal(Fault.UNCLEAR, "There is no order in that.")
    seat = season.seats[player]
    draft = granted(wishes, private_view(season, player))
    sets = {wish.set for wish in wishes} | {new.set for new in draft if new not in seat.orders}
    new, old = (tuple(o for o in orders if o.set in sets) for orders in (draft, seat.orders))
    seat = replace(seat, draft=draft, in_hand=wishes[-1].set)
    return season.with_seat(player, seat), [ReadBack(player, new, old)]


def _why_not_now(season: Season, happening: FromPlayer) -> str:
    if season.phase == Phase.OVER:
        return "The season is over."
    if isinstance(happening, NameTeam):
        return "The season has begun, so the names are fixed."
    if isinstance(happening, Propose):
        return "Orders are not open yet."
    return "There is no order waiting for a yes or a no."
