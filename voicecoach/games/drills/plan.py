"""Which rounds a session has."""

from collections.abc import Sequence

from voicecoach.games.drills.repetition import NEW
from voicecoach.games.drills.setup import LEVELS, Drill, Level, Record
from voicecoach.games.drills.situations import TEMPTATIONS

_ROUNDS = {Drill.NAMES: 14, Drill.DISCIPLINE: 8, Drill.SCHEME: 3}
_WORKOUT_ROUNDS = 12
# Of a workout's questions: the least that goes to either names or discipline.
_LEAST_SHARE = 0.2
# A situation takes about as long as this many names.
_NAMES_TO_A_SITUATION = 2.5


def plan(
    drill: Drill | None, rounds: int | None, level: int | None, record: Record, names: Sequence[str]
) -> tuple[tuple[Drill, ...], Level]:
    """With no `drill`, a workout. It has no time for a whole match, unless that is asked for."""
    played = LEVELS[(level or record.level) - 1]
    if drill is None:
        short = [each for each in LEVELS[: record.level] if not each.rival_seconds]
        return _workout(rounds or _WORKOUT_ROUNDS, record, names), played if level else short[-1]
    if drill == Drill.SCHEME and (played.guided or played.rival_seconds):
        return (drill,), played
    return (drill,) * (rounds or _ROUNDS[drill]), played


def _workout(rounds: int, record: Record, names: Sequence[str]) -> tuple[Drill, ...]:
    """Names and discipline share the time by their worst needs, and a scheme comes last."""
    for_names = max(record.needs.get(name, NEW) for name in names) * _NAMES_TO_A_SITUATION
    for_fouls = max(record.needs.get(rule, NEW) for rule in TEMPTATIONS)
    share = min(max(for_fouls / (for_names + for_fouls), _LEAST_SHARE), 1 - _LEAST_SHARE)
    questions = max(rounds - 1, 1)
    situations = round(questions * share)
    return (
        *[Drill.NAMES] * (questions - situations),
        *[Drill.DISCIPLINE] * situations,
        *[Drill.SCHEME] * (rounds - questions),
    )
