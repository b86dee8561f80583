"""A coach's progress, with the sentences that go beside its charts."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from voicecoach.games.drills import report_lines
from voicecoach.games.drills.progress import Progress, progress
from voicecoach.games.drills.session.history import History, Profile


class Record(Struct, frozen=True):
    progress: Progress
    standing: str
    facts: Sequence[str]


def record(history: History, profile: Profile) -> Record:
    coach = progress(history.totals(profile), date.today())
    facts = [report_lines.score(coach), report_lines.bests(coach), report_lines.fouls(coach)]
    return Record(coach, report_lines.standing(coach), facts)
