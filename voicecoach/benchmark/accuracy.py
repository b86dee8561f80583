"""How many of the calls that were due were made, and how many that were not."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import groupby

from voicecoach.benchmark.clips import Clip, Coach, labels_of
from voicecoach.benchmark.room import Condition, Room
from voicecoach.hearing.words import Engine, Vocabulary
from voicecoach.referee.calls import Kind, Rule
from voicecoach.session.calls import spoken_calls


class Column(StrEnum):
    NAMES = "names"
    CUES = "cues"
    FOULS = "fouls"
    HALF_NAME = "half_name"
    WRONG_SIDE = "wrong_side"
    FOREIGN = "foreign"
    FALSE_FOUL = "false_foul"
    FALSE_CALL = "false_call"
    EXACT = "exact"


@dataclass(frozen=True)
class Result:
    clip: Clip
    condition: Condition
    made: tuple[str, ...]
    heard: str = ""

    @property
    def is_exact(self) -> bool:
        """The right calls in the right order, and none more often than it was said."""
        clip, made = self.clip, self.made
        return _without_repeats(made) == _without_repeats(clip.due) and all(
            clip.due.count(label) <= made.count(label) <= clip.most_times(label) for label in made
        )


@dataclass
class Tally:
    hits: Counter[Column] = field(default_factory=Counter)
    chances: Counter[Column] = field(default_factory=Counter)

    def add(self, result: Result) -> None:
        due, made = set(result.clip.due), set(result.made)
        for label in due:
            self._count(_column(label, result.clip), label in made)
        undue = made - due
        if not any(map(_is_foul, due)):
            self._count(Column.FALSE_FOUL, any(map(_is_foul, undue)))
            undue = {label for label in undue if not _is_foul(label)}
        self._count(Column.FALSE_CALL, bool(undue))
        self._count(Column.EXACT, result.is_exact)

    def percent(self, column: Column) -> float | None:
        chances = self.chances[column]
        return round(100 * self.hits[column] / chances, 1) if chances else None

    def _count(self, column: Column, hit: bool) -> None:
        self.hits[column] += hit
        self.chances[column] += 1


def hear_clips(
    clips: Sequence[Clip],
    conditions: Sequence[Condition],
    room: Room,
    spare_rivals: Sequence[Clip],
    start_engine: Callable[[Vocabulary], Engine],
) -> Iterator[Result]:
    """Each clip is heard as `listen` hears a file. `spare_rivals` serve a set with one nation."""
    by_coach: dict[Coach, list[Clip]] = defaultdict(list)
    for clip in clips:
        by_coach[clip.coach].append(clip)
    for coach, own in by_coach.items():
        referee = coach.referee()
        engine = start_engine(referee.vocabulary)
        rivals = _rivals_of(coach, clips) or _rivals_of(coach, spare_rivals)
        for clip in own:
            others = [rival for rival in rivals if not clip.voice or rival.voice != clip.voice]
            for condition in conditions:
                sound = room.stage(clip, condition, others or rivals)
                calls = list(spoken_calls([sound], engine, referee))
                yield Result(clip, condition, labels_of(calls), ", ".join(c.text for c in calls))


def tallies(results: Iterable[Result]) -> dict[tuple[str, Condition], Tally]:
    """For each group and condition, in the order that a table shows them."""
    found: dict[tuple[str, Condition], Tally] = defaultdict(Tally)
    for result in results:
        for group in result.clip.groups:
            found[group, result.condition].add(result)
    return dict(sorted(found.items(), key=lambda item: item[0][0]))


def _rivals_of(coach: Coach, clips: Sequence[Clip]) -> list[Clip]:
    """Another nation's names and harmless talk: nothing that this coach could be credited with."""
    return [
        clip
        for clip in clips
        if clip.coach.card.nation != coach.card.nation
        and all(label.startswith(Kind.NAME) for label in clip.due)
    ]


def _column(label: str, clip: Clip) -> Column:
    if label == f"{Kind.FOUL}:{Rule.WRONG_SIDE}":
        return Column.WRONG_SIDE
    if _is_foul(label):
        return Column.FOREIGN if clip.is_foreign else Column.FOULS
    if label == Kind.HALF_NAME:
        return Column.HALF_NAME
    return Column.NAMES if label.startswith(Kind.NAME) else Column.CUES


def _is_foul(label: str) -> bool:
    return label.startswith(Kind.FOUL)


def _without_repeats(labels: Sequence[str]) -> list[str]:
    return [label for label, _ in groupby(labels)]
