"""What the room may know and what one player may know, as plain data for any screen."""

from msgspec import Struct

from voicecoach.games.eurologica.events import Owner, Result, Reveal, Table
from voicecoach.games.eurologica.orders import Hand, Order
from voicecoach.games.eurologica.schedule import Pair, Rota
from voicecoach.games.eurologica.state import Phase, Season
from voicecoach.games.eurologica.table import Row


class PublicView(Struct, frozen=True):
    """`sets` are open for orders. `tables` has one table for each turn that is over."""

    teams: tuple[str, ...]
    fixtures: tuple[tuple[Pair, ...], ...]
    turn: int
    sets: tuple[int, ...]
    rows: tuple[Row, ...]
    results: tuple[Result, ...]
    tables: tuple[Table, ...]
    reveal: Reveal | None


class PrivateView(Struct, frozen=True):
    """`hand` still holds what this turn's `orders` will spend."""

    player: str
    team: str
    rota: Rota
    hand: Hand
    orders: tuple[Order, ...]
    draft: tuple[Order, ...] | None
    played: tuple[Order, ...]
    in_hand: int
    public: PublicView

    def allocation(self, set_number: int) -> Pair:
        return self.rota[set_number - 1]

    def opponents(self, set_number: int, team: str) -> str:
        home, away = next(pair for pair in self.public.fixtures[set_number - 1] if team in pair)
        return away if team == home else home


def public_view(season: Season) -> PublicView:
    # A name that changed between two looks would give its owner away.
    is_drawn = bool(season.turn)
    return PublicView(
        teams=tuple(sorted(season.teams)) if is_drawn else (),
        fixtures=season.fixtures,
        turn=season.turn,
        sets=tuple(season.sets) if season.phase == Phase.ORDERS else (),
        rows=season.rows if is_drawn else (),
        results=season.results,
        tables=season.tables,
        reveal=reveal(season) if season.phase == Phase.OVER else None,
    )


def private_view(season: Season, player: str) -> PrivateView:
    seat = season.seats[player]
    secrets = seat.team, seat.rota, seat.hand, seat.orders, seat.draft, seat.played
    return PrivateView(player, *secrets, seat.in_hand, public_view(season))


def reveal(season: Season) -> Reveal:
    players = {seat.team: player for player, seat in season.seats.items()}
    owners = tuple(
        Owner(players[row.team], row.team, row.position)
        for row in season.rows
        if row.team in players
    )
    best = owners[0].position
    return Reveal(owners, tuple(owner.player for owner in owners if owner.position == best))
