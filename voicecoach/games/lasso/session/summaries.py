"""A saved game, in short and round by round."""

from voicecoach.games.lasso import events
from voicecoach.games.lasso.setup import ROUNDS, WINNING_MORALE, Setup
from voicecoach.games.lasso.state import Phase, State
from voicecoach.session.saves import Checkpoint
from voicecoach.session.summaries import Section, Summary


def summaries(checkpoint: Checkpoint[Setup, State]) -> list[Summary]:
    state, players = checkpoint.state, checkpoint.setup.players
    if state.round == 1 and state.phase in (Phase.NEW, Phase.SHUFFLING, Phase.READY):
        return []
    is_over = state.phase == Phase.GAME_OVER
    label = f"Round {state.round} of {ROUNDS}, Morale {state.morale}"
    if is_over:
        outcome = f"Won in round {state.round}" if state.morale >= WINNING_MORALE else "Lost"
        label = f"{outcome}, with Morale {state.morale}"
    last_ruling = state.rulings[-1].what if state.rulings else None
    return [Summary(label, ", ".join(players), is_over, last_ruling)]


def report(checkpoint: Checkpoint[Setup, State], part: int) -> list[Section]:
    state = checkpoint.state
    # A round that was reopened and closed again is there twice, and the later one stands.
    closed = {each.round: each for each in checkpoint.events(events.ALL, [events.RoundClosed])}
    rows: list[list[str | int]] = [
        [
            f"Round {number}",
            ", ".join(f"{step.cause} {step.change:+}" for step in closed[number].steps),
            closed[number].morale,
        ]
        for number in range(1, state.round + (state.phase == Phase.GAME_OVER))
    ]
    return [Section("Round by round", ["Round", "Changes", "Morale"], rows)] if rows else []
