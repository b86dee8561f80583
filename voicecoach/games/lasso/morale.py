"""Morale: what the table reports at the end of a round, and applying it in the rulebook's order."""

from msgspec.structs import replace

from voicecoach.games.lasso import dealing, events
from voicecoach.games.lasso.cards import RED_ONE, Face, counted
from voicecoach.games.lasso.events import MoraleStep
from voicecoach.games.lasso.setup import CARDS_LEFT_COST, ROUNDS, WINNING_MORALE
from voicecoach.games.lasso.state import Phase, State, Tally
from voicecoach.games.lasso.turn import Illegal, Turn


def steps(morale: int, tally: Tally) -> tuple[MoraleStep, ...]:
    """Cards' own effects come with the scores, gains first, in whatever order told."""
    changes = {
        "sixth tiles": -tally.sixth_tiles,
        "characters": tally.scored,
        "card gains": tally.gained,
        "card losses": -tally.lost,
        "cards left": -CARDS_LEFT_COST * tally.cards_left,
    }
    taken = []
    for cause, change in changes.items():
        if change and morale < WINNING_MORALE:
            morale = max(morale + change, 0)
            taken.append(MoraleStep(cause, change, morale))
    return tuple(taken)


def to_be(state: State) -> int:
    """Morale, were the round closed now."""
    taken = steps(state.morale, state.tally)
    return taken[-1].morale if taken else state.morale


def close_round(turn: Turn) -> None:
    state = turn.state
    taken = steps(state.morale, state.tally)
    state.morale, state.tally, state.reports = to_be(state), Tally(), ()
    turn.tell(events.RoundClosed(taken))
    won = state.morale >= WINNING_MORALE
    if won or state.round == ROUNDS:
        state.phase = Phase.GAME_OVER
        turn.tell(events.GameOver(won))
    else:
        state.round, state.events = state.round + 1, state.events[1:]
        dealing.open_round(turn)


def sixth_tile(turn: Turn) -> None:
    tally = turn.state.tally
    turn.state.tally = replace(tally, sixth_tiles=tally.sixth_tiles + 1)
    turn.tell(events.SixthTile(turn.state.tally.sixth_tiles))


def score(turn: Turn, points: int, character: str | None = None, is_bonus: bool = False) -> None:
    tally = turn.state.tally
    turn.state.tally = replace(tally, scored=tally.scored + points)
    turn.tell(events.Scored(points, turn.state.tally.scored, character, is_bonus))


def card_effect(turn: Turn, change: int) -> None:
    tally = turn.state.tally
    gained, lost = tally.gained + max(change, 0), tally.lost + max(-change, 0)
    turn.state.tally = replace(tally, gained=gained, lost=lost)
    turn.tell(events.CardEffect(change))


def cards_left(turn: Turn) -> None:
    state = turn.state
    if not state.timed_out:
        raise Illegal("Cards left in hand cost Morale only when the timer ran out.")
    if state.tally.cards_left:
        raise Illegal("I have that already. It costs Morale only once a round.")
    state.tally = replace(state.tally, cards_left=True)
    turn.tell(events.CardsLeft())


def footballs(turn: Turn, count: int, character: str | None = None) -> None:
    tally = turn.state.tally
    turn.state.tally = replace(tally, rolls_owed=tally.rolls_owed + count)
    turn.tell(events.RollsNeeded(turn.state.tally.rolls_owed, character))


def roll(turn: Turn, face: Face) -> None:
    """A table that just calls out its rolls need not say first how many there will be."""
    tally = turn.state.tally
    points, again = (1, 1) if face == RED_ONE else (int(face), 0)
    owed = max(tally.rolls_owed - 1, 0) + again
    turn.state.tally = replace(tally, scored=tally.scored + points, rolls_owed=owed)
    turn.tell(events.Rolled(face, owed, turn.state.tally.scored))


def check_nothing_owed(turn: Turn) -> None:
    if owed := turn.state.tally.rolls_owed:
        raise Illegal(f"The Football die has {counted(owed, 'roll')} to go. Tell me the roll.")
