"""Settling one match: the assigned score, then the twelve events in order."""

from collections.abc import Sequence
from enum import StrEnum, auto

from msgspec import Struct

from voicecoach.games.eurologica.cards import Card

HOME, AWAY = VENUES = (0, 1)
"""Every pair of things is indexed by these."""
INJURY_MATCHES = 4
FACES = 6

Score = tuple[int, int]


class Side(Struct, frozen=True):
    """What a team takes into a match. `injuries` counts those from earlier matches."""

    team: str
    goals: int
    cards: tuple[Card, ...] = ()
    injuries: int = 0


class Effect(StrEnum):
    WORKED = auto()
    CANCELLED = auto()
    """An even number of copies was played."""
    FINISHED = auto()
    """An earlier event had ended the match."""
    BLOCKED = auto()
    WRONG_SCORE = auto()
    WRONG_ROLL = auto()
    NOT_AT_HOME = auto()


class Incident(Struct, frozen=True, omit_defaults=True):
    """What one event did. `score` is the score after it.

    `copies` were played on each team: none, for an injury from an earlier match.
    `cause` is the event that blocked this one, or had finished the match.
    """

    card: Card
    venue: int
    copies: tuple[int, int]
    effect: Effect
    score: Score
    dice: tuple[int, ...] = ()
    cause: Card | None = None

    @property
    def is_old_injury(self) -> bool:
        return not any(self.copies)

    @property
    def is_new_injury(self) -> bool:
        return (
            self.card == Card.STRETCHERED_OFF
            and self.effect == Effect.WORKED
            and not self.is_old_injury
        )


class DieNeeded(Exception):
    """The dice ran out at this event."""

    def __init__(self, card: Card) -> None:
        self.card = card


def settle(
    home: Side, away: Side, dice: Sequence[int], play_on: bool = False
) -> tuple[Score, tuple[Incident, ...]]:
    """The final score and how it came about. Spare dice are ignored.

    With `play_on`, Stalemate and Settle for a point do not finish the match.
    """
    match = _Match(home, away, dice, play_on)
    cards = {*home.cards, *away.cards}
    if home.injuries or away.injuries:
        cards.add(Card.STRETCHERED_OFF)
    for card in sorted(cards):
        if card == Card.STRETCHERED_OFF:
            for venue in (HOME,) * home.injuries + (AWAY,) * away.injuries:
                match.play(card, venue, (0, 0))
        copies = home.cards.count(card), away.cards.count(card)
        if any(copies):
            match.play(card, HOME if copies[HOME] >= copies[AWAY] else AWAY, copies)
    return match.score, tuple(match.incidents)


class _Match:
    def __init__(self, home: Side, away: Side, dice: Sequence[int], play_on: bool) -> None:
        self.incidents: list[Incident] = []
        self._goals = [home.goals, away.goals]
        self._dice = dice
        self._rolled = 0
        self._play_on = play_on
        self._finished_by: Card | None = None
        self._capped_by: dict[int, Card] = {}

    @property
    def score(self) -> Score:
        return self._goals[HOME], self._goals[AWAY]

    def play(self, card: Card, venue: int, copies: tuple[int, int]) -> None:
        first_die, cause = self._rolled, None
        if any(copies) and sum(copies) % 2 == 0:
            effect = Effect.CANCELLED
        elif card == Card.STRETCHERED_OFF and any(copies):
            effect = Effect.WORKED
        elif self._finished_by:
            effect, cause = Effect.FINISHED, self._finished_by
        elif (effect := self._apply(card, venue)) == Effect.BLOCKED:
            cause = self._capped_by[1 - venue if card == Card.DEFENSIVE_BLUNDER else venue]
        dice = tuple(self._dice[first_die : self._rolled])
        self.incidents.append(Incident(card, venue, copies, effect, self.score, dice, cause))

    def _apply(self, card: Card, team: int) -> Effect:
        goals, opponents = self._goals, 1 - team
        lead = goals[team] - goals[opponents]
        match card:
            case Card.STALEMATE:
                return self._finish(card, 0) if max(goals) >= 2 else Effect.WRONG_SCORE
            case Card.SETTLE_FOR_A_POINT:
                return self._finish(card, 1) if abs(lead) <= 1 else Effect.WRONG_SCORE
            case Card.DODGY_REF:
                if self._roll(card) > 3:
                    return Effect.WRONG_ROLL
                goals.reverse()
                return Effect.WORKED
            case Card.BACKS_TO_THE_WALL | Card.BARN_DOOR:
                self._capped_by.setdefault(team if card == Card.BARN_DOOR else opponents, card)
                return Effect.WORKED
            case Card.PENALTY:
                is_saved = team not in self._capped_by and self._roll(card) > 4
                return Effect.WRONG_ROLL if is_saved else self._add(team)
            case Card.STRETCHERED_OFF:
                return self._remove(team, int(self._roll(card) == 6))
            case Card.HAT_TRICK_HERO:
                return self._add(team, max(3 - goals[team], 1))
            case Card.DEFENSIVE_BLUNDER:
                return self._add(opponents) if lead in (0, 1) else Effect.WRONG_SCORE
            case Card.MARCHING_ORDERS:
                return self._remove(team, sum(self._roll(card) <= 2 for _ in range(goals[team])))
            case Card.WONDER_WINNER:
                return self._add(team) if lead == 0 else Effect.WRONG_SCORE
            case Card.MYSTERY_TIME:
                if team == AWAY:
                    return Effect.NOT_AT_HOME
                return self._add(team) if lead in (0, -1) else Effect.WRONG_SCORE

    def _finish(self, card: Card, goals_each: int) -> Effect:
        self._goals[:] = goals_each, goals_each
        self._finished_by = None if self._play_on else card
        return Effect.WORKED

    def _add(self, team: int, goals: int = 1) -> Effect:
        if team in self._capped_by:
            return Effect.BLOCKED
        self._goals[team] += goals
        return Effect.WORKED

    def _remove(self, team: int, goals: int) -> Effect:
        if not self._goals[team]:
            return Effect.WRONG_SCORE
        self._goals[team] -= goals
        return Effect.WORKED if goals else Effect.WRONG_ROLL

    def _roll(self, card: Card) -> int:
        if self._rolled == len(self._dice):
            raise DieNeeded(card)
        self._rolled += 1
        return self._dice[self._rolled - 1]
