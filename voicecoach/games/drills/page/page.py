"""A drill at the table."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from voicecoach.announcer.lines import Line
from voicecoach.games.drills import events
from voicecoach.games.drills.commentary import RIVAL
from voicecoach.games.drills.events import Event
from voicecoach.games.drills.inputs import TAUGHT, Steer, Wish
from voicecoach.games.drills.page.record import Record, record
from voicecoach.games.drills.phrases import wish_in
from voicecoach.games.drills.session.history import History
from voicecoach.games.drills.session.session import DrillNarrator, DrillSession
from voicecoach.games.drills.session.trainee import Trainee
from voicecoach.games.drills.state import Phase, Training
from voicecoach.games.drills.view import View
from voicecoach.hearing.words import Word
from voicecoach.session.devices import Devices
from voicecoach.storage.settings import saved
from voicecoach.table.game_page import GamePage
from voicecoach.table.seats import Hears, Seat
from voicecoach.table.talk import Caption, Captions, Say

COACH = Seat("trainee", "Coach's phone", Hears.ROOM)


class Outcome(Struct, frozen=True):
    """The last verdict or roll. It stays up, since with no voice the next prompt comes at once."""

    number: int
    text: str
    is_good: bool
    stars: int = 0
    roll: int | None = None


class DrillView(Struct, frozen=True):
    """There is a `record` once the drill is over. `again` are the choices for another like it.

    `advice` is what the trainer has last said of the question that is up.
    """

    drill: View
    has_begun: bool
    outcome: Outcome | None
    captions: Sequence[Caption]
    record: Record | None
    again: dict[str, Any]
    advice: str | None
    opponents_record: Record | None
    steers: tuple[Steer, ...] = TAUGHT
    rival: str = RIVAL


class DrillPage(GamePage[Training, Event]):
    """It closes `history` when it is closed itself."""

    session: DrillSession

    def __init__(
        self,
        devices: Devices,
        trainees: Sequence[Trainee],
        history: History,
        seed: int,
        again: dict[str, Any],
    ) -> None:
        super().__init__(DrillNarrator(devices, trainees[0].setup))
        state, language = Training.waiting(trainees[0].setup), saved("language") or "en"
        self.session = DrillSession(trainees, state, self, language, seed)
        self._trainees, self._history, self._again = trainees, history, again
        self._captions = Captions()
        self._outcome: Outcome | None = None
        self._advice: str | None = None
        self._records: list[Record] = []

    def seats(self) -> Sequence[Seat]:
        return [COACH]

    def target(self, state: Training, seat: str, action: dict[str, Any]) -> object:
        """An answer is for one question, and a shout for one Scheme card."""
        said = msgspec.convert(action, Say).say
        if wish_in([Word(said)]) in (Wish.QUIT, Wish.PAUSE, Wish.REPEAT):
            return None
        question, attack = state.question, state.attack
        is_paused = state.phase == Phase.PAUSED
        asked = question and (question.number, question.named, question.steered)
        # A double tap must not turn a player round twice.
        turned = said == Steer.OTHER_WAY and attack and attack.runner and attack.runner.heading
        return state.round, is_paused, asked, attack and attack.scheme, turned

    def show(self, event: Event, said: Sequence[Line]) -> None:
        said = [line for line in said if line.text]
        text = " ".join(line.text for line in said)
        self._advice = text if isinstance(event, events.Retry | events.Hint) else None
        if isinstance(event, events.Verdict | events.Roll):
            self._outcome = self._outcome_of(event, text)
        else:
            self._captions.add(said, self.loop.now)
        if isinstance(event, events.Summary | events.DuelOver):
            self._captions.latest = self._captions.latest[-len(said) :]
            self._records = [record(self._history, each.profile) for each in self._trainees]
        if isinstance(event, events.Summary) and event.level:
            # With no level given, it is the one that has just been opened.
            self._again = self._again | {"level": None}

    def view(self, seat: str) -> DrillView:
        seen = self.session.view()
        own, opponents, *_ = *self._records, None, None
        return DrillView(
            drill=replace(seen, seconds=int(seen.seconds)),
            has_begun=bool(self.loop.state.briefed),
            outcome=self._outcome,
            captions=self._captions.latest,
            record=own,
            again=self._again,
            advice=self._advice,
            opponents_record=opponents,
        )

    def close(self) -> None:
        with self._history:
            super().close()

    def _outcome_of(self, event: events.Verdict | events.Roll, text: str) -> Outcome:
        number = self._outcome.number + 1 if self._outcome else 1
        if isinstance(event, events.Roll):
            return Outcome(number, text, event.goal != event.by_rival, roll=event.roll)
        time = f" {event.seconds:.2f} seconds." if event.coach and event.seconds else ""
        return Outcome(number, text + time, event.correct, event.stars)
