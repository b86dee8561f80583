"""A coach's history as any screen should show it, and what it says to practise next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from msgspec import Struct

from voicecoach.cards.team import SHIRT_NUMBERS
from voicecoach.games.drills import repetition
from voicecoach.games.drills.ranks import next_rank, rank
from voicecoach.games.drills.repetition import Outcome
from voicecoach.games.drills.setup import LEVELS, Bests, Drill
from voicecoach.games.drills.situations import TEMPTATIONS

TREND_DAYS = 14

_MOST_NAMES_ADVISED = 2


class Tally(Struct, frozen=True, kw_only=True):
    """`seconds` is the mean reaction time of the right names that were timed."""

    attempts: int
    correct: int
    seconds: float | None

    @property
    def accuracy(self) -> float:
        return self.correct / self.attempts


class NameTally(Tally, frozen=True):
    team: str
    side: str
    number: int
    name: str


class DayTally(Tally, frozen=True):
    day: date


class Advice(Struct, frozen=True):
    drill: Drill
    reason: str


class Totals(Struct, frozen=True):
    """What the history adds up to for one profile. `days` are oldest first."""

    profile: str
    level: int
    stars: int
    bests: Bests
    names: tuple[NameTally, ...]
    days: tuple[DayTally, ...]
    fouls: dict[str, int]
    recent: Mapping[str, Sequence[Outcome]]
    has_won_the_cup: bool = False


class Progress(Struct, frozen=True):
    """`trend` has the latest days on which there was training."""

    profile: str
    attempts: int
    correct: int
    stars: int
    rank: str
    next_rank: str | None
    stars_to_go: int | None
    level: int
    days_running: int
    names: tuple[NameTally, ...]
    fouls: dict[str, int]
    bests: Bests
    trend: tuple[DayTally, ...]
    practise: tuple[Advice, ...]


def progress(totals: Totals, today: date) -> Progress:
    coming, to_go = next_rank(totals.stars) or (None, None)
    return Progress(
        profile=totals.profile,
        attempts=sum(day.attempts for day in totals.days),
        correct=sum(day.correct for day in totals.days),
        stars=totals.stars,
        rank=rank(totals.stars),
        next_rank=coming,
        stars_to_go=to_go,
        level=totals.level,
        days_running=_days_running({each.day for each in totals.days}, today),
        names=totals.names,
        fouls=totals.fouls,
        bests=totals.bests,
        trend=totals.days[-TREND_DAYS:],
        practise=(
            *_name_advice(totals, today),
            *_foul_advice(totals, today),
            _level_advice(totals),
        ),
    )


def _days_running(days: set[date], today: date) -> int:
    """Today is not over, so it cannot have broken the run."""
    day = last = today if today in days else today - timedelta(1)
    while day in days:
        day -= timedelta(1)
    return (last - day).days


def _name_advice(totals: Totals, today: date) -> list[Advice]:
    if not totals.names:
        return [Advice(Drill.NAMES, "Meet your team.")]
    needs = {each: repetition.need(totals.recent[each.name], today) for each in totals.names}
    weakest = sorted(needs, key=needs.__getitem__, reverse=True)
    first = weakest[0]
    names = [
        each.name
        for each in weakest
        if needs[each] >= repetition.WEAK and (each.team, each.side) == (first.team, first.side)
    ]
    if names:
        return [Advice(Drill.NAMES, f"{' and '.join(names[:_MOST_NAMES_ADVISED])} ({first.team}).")]
    met = Counter((team, side) for team, side, _ in {(n.team, n.side, n.number) for n in needs})
    unmet = sorted((len(SHIRT_NUMBERS) - count, *card) for card, count in met.items())
    for to_go, team, side in unmet:
        if to_go:
            return [Advice(Drill.NAMES, f"Meet the rest of {team}'s {side} side: {to_go} to go.")]
    return [Advice(Drill.NAMES, "You know these names. Try another nation.")]


def _foul_advice(totals: Totals, today: date) -> list[Advice]:
    needs = {
        rule: repetition.need(totals.recent[rule], today)
        for rule in TEMPTATIONS
        if rule in totals.fouls
    }
    weakest = max(needs, key=needs.__getitem__, default=None)
    if weakest is None or needs[weakest] < repetition.WEAK:
        return []
    return [Advice(Drill.DISCIPLINE, f"Give orders without saying a {weakest}.")]


def _level_advice(totals: Totals) -> Advice:
    level = LEVELS[totals.level - 1]
    if totals.has_won_the_cup:
        return Advice(Drill.SCHEME, "You have won every level. Defend the cup with another nation.")
    return Advice(Drill.SCHEME, f"Win level {level.number}: {level.title}.")
