"""Seating the players of a game, and finding a saved one."""

from voicecoach.games.lasso.session.summaries import report, summaries
from voicecoach.games.lasso.setup import PLAYERS, Setup
from voicecoach.games.lasso.state import Phase, State
from voicecoach.phonetics import fold
from voicecoach.session.choices import people_named
from voicecoach.session.saves import SavedGames

SAVES = SavedGames(
    folder="lasso",
    noun="game",
    command="voicecoach lasso",
    setup_type=Setup,
    state_type=State,
    first_state=State.new,
    is_finished=lambda state: state.phase == Phase.GAME_OVER,
    summaries=summaries,
    report=report,
)


def players_named(text: str) -> tuple[str, ...]:
    """A number, or names in seating order."""
    if text.strip() in map(str, PLAYERS):
        return tuple(f"Player {seat}" for seat in range(1, int(text) + 1))
    names = people_named(text) if any(map(str.isalpha, text)) else ()
    if len(names) not in PLAYERS:
        raise ValueError(f"give {PLAYERS[0]} to {PLAYERS[-1]} players, as a number or as names")
    if len({(fold(name), *filter(str.isdigit, name)) for name in names}) < len(names):
        raise ValueError("two players have the same name")
    return names
