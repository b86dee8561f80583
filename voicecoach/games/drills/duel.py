"""The duel: two coaches take turns at the names, and each must beat their own usual time."""

from collections.abc import Sequence
from math import inf
from statistics import median_low

from msgspec.structs import replace

from voicecoach.games.drills.events import Handover, Verdict
from voicecoach.games.drills.setup import RECENT_TIMES, Slot
from voicecoach.games.drills.state import Phase
from voicecoach.games.drills.turn import Turn

NAMES_EACH = 9

_NAMES_A_TURN = 3
# The parts of the state that are a coach's, and not the drill's.
_OWN = (
    *("needs", "bests", "times", "asked"),
    *("attempts", "correct", "helped", "stars", "streak", "points"),
)


def slots(names_each: int, times: Sequence[Sequence[float]]) -> tuple[Slot, ...]:
    """A coach who has too few `times` to be measured against first sets some in a warm-up."""
    warm_ups = [
        Slot(coach, is_warm_up=True)
        for coach, own in enumerate(times)
        if len(own) < _NAMES_A_TURN
        for _ in range(_NAMES_A_TURN)
    ]
    turns = [min(_NAMES_A_TURN, names_each - done) for done in range(0, names_each, _NAMES_A_TURN)]
    return (*warm_ups, *(Slot(coach) for size in turns for coach in (0, 1) for _ in range(size)))


def usual_time(times: Sequence[float]) -> float | None:
    """What half of a coach's latest answers match. None for one who misses more than half."""
    usual = median_low(times[-RECENT_TIMES:] or [inf])
    return None if usual == inf else usual


def hand_over(turn: Turn, slot: Slot) -> None:
    """Begins a coach's turn, which waits until they are ready."""
    state = turn.state
    if slot.coach != state.coach and (other := state.opponent):
        state.opponent = replace(other, **{field: getattr(state, field) for field in _OWN})
        for field in _OWN:
            setattr(state, field, getattr(other, field))
    state.slot, state.to_beat = slot, None if slot.is_warm_up else usual_time(state.times)
    state.paused_between, state.awaits_microphone, state.is_handing_over = True, False, True
    turn.enter(Phase.PAUSED)
    turn.tell(Handover(turn.setup.coach, slot.is_warm_up, state.to_beat, turn.score))


def scored(turn: Turn, verdict: Verdict, slot: Slot) -> Verdict:
    state = turn.state
    seconds = round(turn.clock - state.began, 2) if verdict.seconds is None else verdict.seconds
    is_known = verdict.correct and not verdict.helped
    if verdict.counts:
        state.times = (*state.times, seconds if is_known else inf)
    goal = is_known and (state.to_beat is None or seconds <= state.to_beat)
    state.points += goal and not slot.is_warm_up
    return replace(verdict, coach=turn.setup.coach, goal=None if slot.is_warm_up else goal)
