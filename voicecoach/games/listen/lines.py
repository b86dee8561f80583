"""What is shown and said for each ruling."""

from dataclasses import replace

from voicecoach.announcer.lines import Line, Urgency, Whistle
from voicecoach.games.fouls import explain
from voicecoach.games.listen.rules import Ruled
from voicecoach.referee.calls import Kind

PASS = Line("Pass.", Urgency.ASIDE)


def caption(ruled: Ruled) -> str:
    call, player = ruled.call, ruled.player
    if call.rule:
        return explain(call.rule, call.text)
    match call.kind:
        case Kind.NAME:
            return f"{player} ({call.number})"
        case Kind.HALF_NAME:
            return f'"{call.text}" is not the whole name: {player}.'
        case Kind.PASS:
            return f"To {player}." if player else "Nobody was called."
        case _:
            return f"{player} has the ball." if player else "Nobody was called."


def line(ruled: Ruled) -> Line | None:
    """A name gets no answer: the referee must not talk over the coach."""
    match ruled.call.kind:
        case Kind.HALF_NAME:
            return Line("Say the whole name.", Urgency.ASIDE)
        case Kind.PASS:
            return PASS if ruled.player else Line("Pass, but to whom?", Urgency.ASIDE)
        case Kind.SHOOT:
            return Line(f"Shoot! {caption(ruled)}", Urgency.URGENT, Whistle.DOUBLE)
        case Kind.FOUL:
            return Line(f"Foul! {caption(ruled)}", Urgency.URGENT, Whistle.SHORT)
    return None


def in_full(ruled: Ruled) -> Line:
    """For someone who cannot see the caption."""
    match ruled.call.kind:
        case Kind.NAME:
            return Line(f"{ruled.player}, number {ruled.call.number}.", brisk=True)
        case Kind.PASS if ruled.player:
            return Line(f"Pass to {ruled.player}.", brisk=True)
    said = line(ruled) if ruled.call.kind != Kind.HALF_NAME else None
    return (
        replace(said, urgency=max(said.urgency, Urgency.NORMAL)) if said else Line(caption(ruled))
    )
