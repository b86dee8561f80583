"""Spaced repetition: how much each name, or kind of foul, needs practice.

A need is a weight in the draw of the next round. 1 is something well known and lately practised.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import takewhile

KNOWN = 1.0
WEAK = 3.0
NEW = 4.0
# How many of the latest attempts `need` looks at.
RECENT = 24

_PER_MISS = 4.0
_MOST = 12.0
_DUE = 2.0
_SLOW = 1.0
_SLOW_SECONDS = 2.5
# A right answer leaves this share of what the need was above KNOWN.
_KEPT = 0.5
# The rest that is earned by being right on one, two, three... different days running.
_REST_DAYS = (1, 2, 4, 8, 16, 32)


@dataclass(frozen=True)
class Outcome:
    day: date
    correct: bool
    seconds: float | None = None


def after(need: float, correct: bool) -> float:
    return KNOWN + (need - KNOWN) * _KEPT if correct else min(need + _PER_MISS, _MOST)


def need(outcomes: Sequence[Outcome], today: date) -> float:
    """`outcomes` are oldest first."""
    weight = NEW
    for outcome in outcomes:
        weight = after(weight, outcome.correct)
    is_slow = bool(outcomes) and (outcomes[-1].seconds or 0) > _SLOW_SECONDS
    return weight + _DUE * is_due(outcomes, today) + _SLOW * is_slow


def is_due(outcomes: Sequence[Outcome], today: date) -> bool:
    """Days count, not answers: ten in one sitting are forgotten as fast as one."""
    days = {outcome.day for outcome in takewhile(lambda each: each.correct, reversed(outcomes))}
    if not days:
        return False
    return (today - max(days)).days >= _REST_DAYS[min(len(days), len(_REST_DAYS)) - 1]
