"""One coach's session: planned from their history, and added to it."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from voicecoach.cards.collection import BUILT_IN, find_schemes, find_team
from voicecoach.cards.schemes import Scheme
from voicecoach.cards.team import Side, TeamCard, clean_name
from voicecoach.errors import VoicecoachError
from voicecoach.games.drills import events
from voicecoach.games.drills.discipline import TEMPTATIONS
from voicecoach.games.drills.plan import plan
from voicecoach.games.drills.session.history import Attempt, History, Profile
from voicecoach.games.drills.setup import Drill, Setup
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
        rounds, level = plan(wanted.drill, wanted.rounds, wanted.level, record, names)
        self.setup = Setup(
            coach.name, card, side, rounds, schemes, level, record, narrated, wanted.timers
        )

    def keep(self, event: events.Event) -> None:
        """Whatever of it belongs in the history."""
        if isinstance(event, events.Verdict) and event.counts:
            self._history.add(self.profile, [self._attempt(event)])
        elif isinstance(event, events.Summary) and event.level:
            self.profile = replace(self.profile, level=event.level)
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
