"""One coach's session: planned from their history, and added to it."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from voicecoach.cards.collection import BUILT_IN, find_schemes, find_team
from voicecoach.cards.schemes import Scheme
from voicecoach.cards.team import Side, TeamCard, clean_name
from voicecoach.errors import VoicecoachError
from voicecoach.games.drills import duel, events
from voicecoach.games.drills.plan import plan
from voicecoach.games.drills.session.history import Attempt, History, Profile, same_name
from voicecoach.games.drills.setup import LEVELS, Drill, Setup
from voicecoach.games.drills.situations import TEMPTATIONS
from voicecoach.notes import note
from voicecoach.userfiles import typed_path

MAX_ROUNDS = 1000
NAMELESS = "Coach"
FIRST_TEAM = "brazil"
# Typing a phrase takes this much longer than shouting it.
TYPIST = 3

_MOST_HEARD_KEPT = 200


@dataclass(frozen=True)
class Wanted:
    """What is left as None is as it was last time, or as the history advises."""

    drill: Drill | None = None
    team: str | None = None
    side: Side | None = None
    rounds: int | None = None
    level: int | None = None
    schemes: str = BUILT_IN
    timers: float = 1.0

    def cards(self) -> tuple[TeamCard | None, tuple[Scheme, ...]]:
        return find_team(self.team) if self.team else None, find_schemes(self.schemes)


class Trainee:
    def __init__(self, history: History, coach: Profile, wanted: Wanted, narrated: bool) -> None:
        card, schemes = wanted.cards()
        card = card or _last_card(coach)
        side = wanted.side or _usual_side(coach, card)
        card.check_side(side)
        self.profile = replace(coach, team=_findable(wanted.team) if wanted.team else coach.team)
        self._history = history
        history.keep(self.profile)
        names = card.names(side)
        record = history.record(self.profile, (*names, *TEMPTATIONS), date.today())
        record = replace(record, times=history.times(self.profile, card.nation, side))
        rounds, level = plan(wanted.drill, wanted.rounds, wanted.level, record, names)
        self.setup = Setup(
            coach.name, card, side, rounds, schemes, level, record, narrated, wanted.timers
        )

    def keep(self, event: events.Event) -> None:
        """Whatever of it belongs in the history."""
        if not isinstance(event, events.Verdict) or event.coach not in (None, self.profile.name):
            return
        if event.counts:
            self._history.add(self.profile, [self._attempt(event)])
        if event.story:
            self._history.count_story(self.profile, event.story)

    def open_the_next_level(self) -> None:
        """After the last, there is the cup."""
        before, opened = self.profile, self.setup.level.number + 1
        level = min(max(before.level, opened), len(LEVELS))
        has_won = before.has_won_the_cup or opened > len(LEVELS)
        self.profile = replace(before, level=level, has_won_the_cup=has_won)
        if self.profile != before:
            self._history.keep(self.profile)

    def _attempt(self, verdict: events.Verdict) -> Attempt:
        finding = verdict.finding
        return Attempt(
            time=datetime.now().astimezone().isoformat(timespec="seconds"),
            drill=verdict.drill,
            team=self.setup.card.nation,
            side=self.setup.side,
            item=verdict.item,
            number=verdict.number,
            correct=verdict.correct,
            helped=verdict.helped,
            seconds=verdict.seconds,
            stars=verdict.stars,
            streak=verdict.streak,
            fault=finding.fault if finding else None,
            foul=finding.rule if finding else None,
            heard=finding.heard[:_MOST_HEARD_KEPT] if finding else None,
        )


def duellists(
    history: History, coach: Profile, opponent: Profile, wanted: Wanted, narrated: bool
) -> tuple[Trainee, Trainee]:
    """They share the first coach's Team card, and each has their own side of it."""
    if same_name(coach.name, opponent.name):
        raise VoicecoachError(f"A duel needs two people, and both are {coach.name}.")
    wanted = replace(wanted, drill=Drill.NAMES, team=wanted.team or coach.team or FIRST_TEAM)
    second = Trainee(history, opponent, replace(wanted, side=None), narrated)
    first = Trainee(history, coach, wanted, narrated)
    times = [each.setup.record.times for each in (first, second)]
    slots = duel.slots(wanted.rounds or duel.NAMES_EACH, times)
    rounds = (Drill.NAMES,) * len(slots)
    second.setup = replace(second.setup, plan=rounds)
    first.setup = replace(first.setup, plan=rounds, slots=slots, opponent=second.setup)
    return first, second


def coach_name(text: str) -> str:
    try:
        return clean_name(text)
    except ValueError as error:
        raise ValueError(f"the name {error}") from None


def _last_card(coach: Profile) -> TeamCard:
    try:
        return find_team(coach.team or FIRST_TEAM)
    except VoicecoachError as error:
        note(f"Training with {FIRST_TEAM.title()} instead of last time's card. {error}")
        return find_team(FIRST_TEAM)


def _usual_side(coach: Profile, card: TeamCard) -> Side:
    return next(side for side in (coach.side, *Side) if side and card.names(side))


def _findable(team: str) -> str:
    """Tomorrow's drill may be started from another folder."""
    path = typed_path(team)
    return str(path.resolve()) if path.is_file() else team
