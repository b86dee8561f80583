"""The on-screen board at the table: its seats, what they see, and which tokens each may move."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from voicecoach.cards.schemes import GOALIE, Move
from voicecoach.cards.team import SHIRT_NUMBERS
from voicecoach.errors import VoicecoachError
from voicecoach.games.match import moves
from voicecoach.games.match.inputs import Moved, Step
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.table.seats import Seat

TABLET = Seat("board", "The shared board", shared=True)


class Steps(Struct, forbid_unknown_fields=True):
    """All that a board's page sends: where each token under a finger has got to."""

    steps: Annotated[list[Step], Meta(max_length=len(Team) * len(SHIRT_NUMBERS))]


class TokenView(Struct):
    """`column` and `row` are as its team counts, from 1. It may go as far as the row `reach`."""

    team: Team
    number: int
    column: int
    row: int
    reach: int
    has_ball: bool


class Shirt(Struct):
    """`holder` is who was dealt its Player card."""

    number: int
    name: str
    holder: str | None


class Hand(Struct):
    team: Team
    nation: str
    shirts: list[Shirt]


class BoardView(Struct):
    """It holds no secret. `hands` are what this seat may move, if it is one of the board's."""

    columns: int
    rows: int
    tokens: list[TokenView]
    lining_up: bool
    hands: list[Hand] | None


class BoardSeats:
    """A player's seat is a chair and not a name, so a phone stays seated through an exoneration."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        # A team whose players were not given has one seat for them all, with no chair.
        self._chairs: dict[str, tuple[Team, int | None]] = {}
        for team, bench in setup.benches.items() if setup.on_screen_board else ():
            for chair in range(len(bench.players)):
                self._chairs[f"{team}-{chair + 1}"] = team, chair
            if not bench.players:
                self._chairs[f"{team}-players"] = team, None

    def has(self, seat: str) -> bool:
        return seat in self._chairs or (seat == TABLET.id and self._setup.on_screen_board)

    def seats(self, match: Match) -> list[Seat]:
        phones = []
        for seat, (team, chair) in self._chairs.items():
            player = self._player(match, team, chair)
            label = f"{player}, for {team}" if player else f"{team.title()}'s players"
            phones.append(Seat(seat, label, shared=player is None))
        return [TABLET, *phones] if phones else []

    def view(self, match: Match, seat: str) -> BoardView | None:
        if not match.pitch:
            return None
        board, tokens = self._setup.board, []
        for team, squad in match.pitch.tokens.items():
            attack = match.attacks[team]
            ball = GOALIE if match.phase == Phase.KICK_OFF else attack.ball(match.shot_by(team))
            for number, token in squad.items():
                place, reach = Move(number, token.square), moves.reach(match, board, number)
                tokens.append(
                    TokenView(team, number, place.column, place.row, reach, number == ball)
                )
        hands = [self._hand(match, *each) for each in self._movable(match, seat).items()]
        return BoardView(
            board.columns, board.rows, tokens, moves.is_lining_up(match), hands or None
        )

    def act(self, match: Match, seat: str, action: dict[str, Any], at: float) -> list[Moved]:
        """A finger that is still moving when the whistle goes has done no wrong, and is ignored."""
        steps, movable = msgspec.convert(action, Steps).steps, self._movable(match, seat)
        for step in steps:
            if step.number not in movable.get(step.team, ()):
                raise VoicecoachError(f"{step.team.title()} {step.number} is not your token.")
        allowed = tuple(step for step in steps if moves.is_allowed(match, self._setup.board, step))
        return [Moved(at, allowed)] if allowed else []

    def _player(self, match: Match, team: Team, chair: int | None) -> str | None:
        return None if chair is None else moves.chairs(self._setup, match, team)[chair]

    def _movable(self, match: Match, seat: str) -> dict[Team, list[int]]:
        if seat in self._chairs:
            team, chair = self._chairs[seat]
            return {team: moves.hand(match, team, self._player(match, team, chair))}
        return {team: moves.hand(match, team, None) for team in Team} if self.has(seat) else {}

    def _hand(self, match: Match, team: Team, numbers: list[int]) -> Hand:
        bench, holders = self._setup.benches[team], match.squads[team].holders
        held_by = dict(enumerate(holders, GOALIE + 1))
        shirts = [Shirt(number, bench.name(number), held_by.get(number)) for number in numbers]
        return Hand(team, bench.card.nation, shirts)
