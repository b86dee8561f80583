"""The players' seats, and the Player cards that each of them holds."""

from msgspec import Struct

from voicecoach.cards.schemes import GOALIE
from voicecoach.games.match import moves
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Match
from voicecoach.table.seats import Seat


class Shirt(Struct):
    """`holder` is who was dealt its Player card."""

    number: int
    name: str
    holder: str | None


class Hand(Struct):
    team: Team
    nation: str
    shirts: list[Shirt]


class PlayerSeats:
    """Each is a chair, which an exoneration gives to the old coach."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        # A team whose players were not given has one seat for them all, with no chair.
        self._chairs: dict[str, tuple[Team, int | None]] = {}
        for team, bench in setup.benches.items():
            for chair in range(len(bench.players)):
                self._chairs[f"{team}-{chair + 1}"] = team, chair
            if not bench.players:
                self._chairs[f"{team}-players"] = team, None

    def has(self, seat: str) -> bool:
        return seat in self._chairs

    def seats(self, match: Match) -> list[Seat]:
        seats = []
        for seat, (team, chair) in self._chairs.items():
            player = self._player(match, team, chair)
            label = f"{player}, for {team}" if player else f"{team.title()}'s players"
            # Players who were only counted are Seat A and Seat B, on both teams.
            person = player if match.squads[team].coach else None
            seats.append(Seat(seat, label, shared=player is None, person=person))
        return seats

    def hand(self, match: Match, seat: str) -> Hand:
        team, chair = self._chairs[seat]
        return self.hand_of(match, team, self._player(match, team, chair))

    def hand_of(self, match: Match, team: Team, player: str | None) -> Hand:
        """With no `player`, the whole team's."""
        bench, held_by = self._setup.benches[team], match.squads[team].holders
        holders = dict(enumerate(held_by, GOALIE + 1))
        numbers = moves.hand(match, team, player)
        shirts = [Shirt(number, bench.name(number), holders.get(number)) for number in numbers]
        return Hand(team, bench.card.nation, shirts)

    def _player(self, match: Match, team: Team, chair: int | None) -> str | None:
        return None if chair is None else moves.chairs(self._setup, match, team)[chair]
