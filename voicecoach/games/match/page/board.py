"""The on-screen board at the table: its seats, what they see, and which tokens each may move."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from voicecoach.cards.schemes import GOALIE, Move
from voicecoach.cards.team import SHIRT_NUMBERS
from voicecoach.errors import VoicecoachError
from voicecoach.games.match import moves
from voicecoach.games.match.inputs import Moved, Step
from voicecoach.games.match.page.players import Hand, PlayerSeats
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


class BoardView(Struct):
    """It holds no secret. `hands` are what this seat may move, if it is one of the board's."""

    columns: int
    rows: int
    tokens: list[TokenView]
    lining_up: bool
    hands: list[Hand] | None


class BoardSeats:
    """The shared board, and the players' own phones."""

    def __init__(self, setup: Setup, players: PlayerSeats) -> None:
        self._setup, self._players = setup, players

    def has(self, seat: str) -> bool:
        return self._setup.on_screen_board and (seat == TABLET.id or self._players.has(seat))

    def seats(self) -> list[Seat]:
        return [TABLET] if self._setup.on_screen_board else []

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
        hands = self._hands(match, seat)
        return BoardView(
            board.columns, board.rows, tokens, moves.is_lining_up(match), hands or None
        )

    def act(self, match: Match, seat: str, action: dict[str, Any], at: float) -> list[Moved]:
        """A finger that is still moving when the whistle goes has done no wrong, and is ignored."""
        steps, hands = msgspec.convert(action, Steps).steps, self._hands(match, seat)
        movable = {(hand.team, shirt.number) for hand in hands for shirt in hand.shirts}
        for step in steps:
            if (step.team, step.number) not in movable:
                raise VoicecoachError(f"{step.team.title()} {step.number} is not your token.")
        allowed = tuple(step for step in steps if moves.is_allowed(match, self._setup.board, step))
        return [Moved(at, allowed)] if allowed else []

    def _hands(self, match: Match, seat: str) -> list[Hand]:
        if seat == TABLET.id:
            return [self._players.hand_of(match, team, None) for team in Team]
        return [self._players.hand(match, seat)] if self.has(seat) else []
