"""The league table of the household's coaches."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from voicecoach.phonetics import fold
from voicecoach.session.summaries import Result

_POINTS_FOR_A_WIN = 3


class Standing(Struct):
    """Coaches that nothing separates share a position."""

    coach: str
    played: int
    won: int
    drawn: int
    lost: int
    scored: int
    conceded: int
    fouls: int
    points: int
    position: int = 1


def league_table(results: Iterable[Result]) -> list[Standing]:
    """A name is the same whatever its capitals and accents. Its first spelling is the one shown."""
    by_coach = defaultdict(list)
    for result in results:
        by_coach[fold(result.coach)].append(result)
    table = sorted((_standing(by_coach[coach]) for coach in sorted(by_coach)), key=_merit)
    merits = [_merit(standing) for standing in table]
    for standing in table:
        standing.position = merits.index(_merit(standing)) + 1
    return table


def _standing(results: Sequence[Result]) -> Standing:
    won = sum(result.scored > result.conceded for result in results)
    drawn = sum(result.scored == result.conceded for result in results)
    return Standing(
        results[0].coach,
        played=len(results),
        won=won,
        drawn=drawn,
        lost=len(results) - won - drawn,
        scored=sum(result.scored for result in results),
        conceded=sum(result.conceded for result in results),
        fouls=sum(result.fouls for result in results),
        points=won * _POINTS_FOR_A_WIN + drawn,
    )


def _merit(standing: Standing) -> tuple[int, int, int]:
    return -standing.points, standing.conceded - standing.scored, -standing.scored
