"""What the screens keep of a match's public events: the feed, and the ruling of the moment."""

from collections import deque

from msgspec import Struct
from msgspec.structs import replace

from voicecoach.announcer.lines import Line
from voicecoach.durations import clock
from voicecoach.games.match import events
from voicecoach.games.match.events import Event
from voicecoach.games.match.reasons import is_a_ruling
from voicecoach.games.match.session.narrator import LABELS, shown
from voicecoach.games.match.setup import Team
from voicecoach.games.match.state import Verdict

_ENTRIES_KEPT = 30
# Play goes on after a foul, and the next call must not wipe out its reason.
_HELD_SECONDS = 6.0
_SECONDS_A_WORD = 0.6

_RULINGS: dict[type[Event], str] = {
    events.KickOff: "Kick-off",
    events.Foul: "Foul",
    events.Shoot: "Shoot",
    events.WhoseShot: "Shoot",
    events.NoShot: "No shot",
    events.Penalty: "Penalty",
    events.Goal: "Goal",
    events.Miss: "Miss",
    events.Overruled: "Overruled",
    events.Exonerated: "Exonerated",
    events.Paused: "Paused",
    events.MicrophoneBack: "Get ready",
    events.PlayOn: "Play",
    events.HalfTime: "Half time",
    events.FullTime: "Full time",
    events.Replay: "Replay",
}
_CALLS = (
    *(events.Name, events.HalfName, events.Pass),
    *(events.PassQueried, events.NoPass, events.Warned),
)
_PART_OF_A_RULING = (
    *(events.NewScheme, events.SchemeRestored, events.Checked, events.RollNeeded),
    *(events.GivenAway, events.Allowed, events.Kept),
)
# Some pair names with shirt numbers, so they are shown only for as long as they take to say.
_ANSWERS = (
    *(events.CardRead, events.Help, events.Repeat),
    *(events.Status, events.HouseRule, events.Refused, events.Why),
)
_TONES: dict[type[Event], str] = {
    events.Goal: "good",
    **dict.fromkeys((events.Foul, events.Warned, events.HalfName, events.Exonerated), "warn"),
    **dict.fromkeys((events.NoShot, events.NoPass, events.Miss), "bad"),
}


class Entry(Struct, frozen=True):
    """A `ruling` has the number by which it is replayed."""

    number: int
    time: str
    label: str | None
    text: str
    team: Team | None
    tone: str | None
    ruling: int | None


class Headline(Struct, frozen=True):
    number: int
    kind: str
    title: str
    text: str
    team: Team | None
    tone: str | None
    roll: int | None
    needed: int | None


class Answer(Struct, frozen=True):
    number: int
    text: str


class Commentary:
    def __init__(self, timers: float = 1.0) -> None:
        self.feed: deque[Entry] = deque(maxlen=_ENTRIES_KEPT)
        self.warmed_up: dict[Team, list[str]] = {team: [] for team in Team}
        self.verification: events.Verification | None = None
        self.full_time: events.FullTime | None = None
        self._timers, self._count, self._rulings = timers, 0, 0
        self._needed: int | None = None
        self._ruling: Headline | None = None
        self._call: Headline | None = None
        self._answer: Answer | None = None
        self._held_until = self._no_pass_until = 0.0
        self._answered_at = self._answer_until = 0.0

    def add(self, event: Event, said: list[Line], now: float) -> None:
        if event.audience or _goes_without_saying(event):
            return
        if isinstance(event, events.Verification):
            # The rest is shown only while the shot is being checked.
            said = said[:1]
        text = " ".join(shown(event, line) for line in said)
        if isinstance(event, _ANSWERS) or (isinstance(event, events.Replay) and not event.ruling):
            self.answer_with(text, now)
            return
        self._count += 1
        kind, team = type(event), getattr(event, "team", None)
        time = clock(event.clock_seconds)
        self._rulings += is_a_ruling(event)
        ruling = self._rulings if is_a_ruling(event) else None
        label, tone = LABELS.get(kind), _TONES.get(kind)
        self.feed.append(Entry(self._count, time, label, text, team, tone, ruling))
        self._make_headline(event, said[0].text if kind is events.FullTime else text, now)
        match event:
            case events.WarmedUp(team, name) | events.Name(team, name):
                # Names called in play teach the referee a voice too.
                self.warmed_up[team] = list(dict.fromkeys([*self.warmed_up[team], name]))
            case events.Exonerated(team) | events.Overruled(team, Verdict.EXONERATION):
                self.warmed_up[team] = []
            case events.Rematch(reinstated):
                self.warmed_up |= {team: [] for team in reinstated}
                self._ruling = self._call = None
            case events.RollNeeded():
                self._needed = event.needs
            case events.Verification():
                self.verification = event
            case events.FullTime():
                self.full_time = event

    def forget_the_moment(self) -> None:
        """After a journal is read again. Voices are not kept, so the warm-up starts afresh."""
        self._answer = None
        self.warmed_up = {team: [] for team in Team}

    def headline(self, is_live: bool, now: float) -> Headline | None:
        """The last ruling or, in live play, any call since."""
        return self._call if self._call and is_live and now >= self._held_until else self._ruling

    def answer(self, now: float) -> Answer | None:
        return self._answer if now < self._answer_until else None

    def answer_with(self, text: str, now: float) -> None:
        self._count += 1
        # One question about a shirt is answered for each team in turn.
        if self._answer and now == self._answered_at:
            text = f"{self._answer.text} {text}"
        seconds = max(_HELD_SECONDS, _SECONDS_A_WORD * len(text.split())) * self._timers
        self._answer = Answer(self._count, text)
        self._answered_at, self._answer_until = now, now + seconds

    def _make_headline(self, event: Event, text: str, now: float) -> None:
        kind = type(event)
        headline = Headline(
            self._count,
            str(event.__struct_config__.tag),
            _RULINGS.get(kind) or LABELS.get(kind, "Pass").capitalize(),
            text,
            getattr(event, "team", None),
            _TONES.get(kind),
            getattr(event, "roll", None),
            self._needed if isinstance(event, events.Goal | events.Miss) else None,
        )
        if isinstance(event, events.NoPass):
            self._call, self._held_until = headline, now
            self._no_pass_until = now + _HELD_SECONDS * self._timers
        elif isinstance(event, _CALLS):
            if not self._holds_no_pass(event, now):
                self._call = headline
        elif self._ruling and _follows_from_ruling(event):
            self._ruling = replace(self._ruling, text=f"{self._ruling.text} {text}")
        elif kind in _RULINGS and not self._follows_winning_goal(event):
            has_reason = not isinstance(event, events.KickOff | events.PlayOn)
            self._ruling, self._call, self._answer = headline, None, None
            self._held_until = now + _HELD_SECONDS * self._timers * has_reason

    def _holds_no_pass(self, event: Event, now: float) -> bool:
        """It stays up through other calls, unless its team puts it right."""
        if not (self._call and self._call.kind == "no_pass" and now < self._no_pass_until):
            return False
        return not (isinstance(event, events.Pass) and event.team == self._call.team)

    def _follows_winning_goal(self, event: Event) -> bool:
        """The goal and its die then stay up, beside the result."""
        is_goal = self._ruling is not None and self._ruling.kind == "goal"
        return is_goal and isinstance(event, events.FullTime)


def _goes_without_saying(event: Event) -> bool:
    if isinstance(event, events.NewScheme):
        return event.at_kick_off and not event.card
    return isinstance(event, events.GetReady | events.Countdown | events.AskedAgain)


def _follows_from_ruling(event: Event) -> bool:
    is_voided = isinstance(event, events.NoShot) and event.after_foul
    return is_voided or isinstance(event, _PART_OF_A_RULING)
