"""What is agreed before a game, and the rulebook's fixed numbers."""

from msgspec import Struct

from voicecoach.games.lasso.cards import Deck

ROUNDS = 4
WINNING_MORALE = 45
CARDS_LEFT_COST = 3
CARDS_DEALT = 24
ROUND_SECONDS = 120
PLAYERS = range(2, 7)
TIMER_SECONDS = range(1, 3601)


class Setup(Struct, frozen=True):
    """Without a `deck` the table has the box. Without `players` there is only the timer."""

    players: tuple[str, ...] = ()
    deck: Deck | None = None
    seconds: float = ROUND_SECONDS
    events: bool = True
    wake_word: str = "referee"
    seed: int = 0

    @property
    def timer_only(self) -> bool:
        return not self.players

    def dealer(self, round_number: int) -> int:
        return (round_number - 1) % len(self.players)

    def shares(self, cards: int, round_number: int) -> tuple[int, ...]:
        """Each seat's number of cards. Those who play first get the odd ones."""
        each, odd = divmod(cards, seats := len(self.players))
        first = self.dealer(round_number)
        return tuple(each + ((seat - first) % seats < odd) for seat in range(seats))
