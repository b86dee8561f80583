"""The discipline drill: get an order across, though the situation begs for a foul."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from voicecoach.cards.team import SHIRT_NUMBERS
from voicecoach.games.drills.diagnosis import diagnose, foul_finding
from voicecoach.games.drills.events import Fault, Finding, Prompt
from voicecoach.games.drills.inputs import SURE, Answer, Shout, Steer
from voicecoach.games.drills.questions import Questions
from voicecoach.games.drills.setup import Drill, Setup
from voicecoach.games.drills.state import Question
from voicecoach.referee.calls import Kind, Rule

TEMPTATIONS = (Rule.NUMBER, Rule.ROLE, Rule.DIRECTION)

_STARS = 2
# A coach may take a breath between the name and the order.
_REST_OF_ANSWER_SECONDS = 3.0
# "Stop! Come here!" is one order. More than that is guessing.
_MOST_STEERS = 2
# A situation stays away for this many rounds. Each kind must have more than this.
_RESTING = 5


class Situation(msgspec.Struct, frozen=True):
    tempts: Rule
    text: str
    steer: Steer | None = None
    shirts: tuple[int, ...] = tuple(SHIRT_NUMBERS)

    @property
    def needs_name(self) -> bool:
        return self.tempts != Rule.DIRECTION

    def told(self, number: int, setup: Setup) -> str:
        return self.text.format(number=number, name=setup.name(number))


@cache
def situations() -> tuple[Situation, ...]:
    kinds = tomllib.loads(Path(__file__).with_name("situations.toml").read_text(encoding="utf-8"))
    entries = [{"tempts": rule, **entry} for rule, some in kinds.items() for entry in some]
    return msgspec.convert(entries, tuple[Situation, ...])


class Discipline(Questions):
    @property
    def situation(self) -> Situation:
        return situations()[self.question.situation or 0]

    @property
    def item(self) -> str:
        return self.situation.tempts.value

    @property
    def answer(self) -> str:
        name, steer = self.setup.name(self.question.number), self.situation.steer
        return f"{name}, {steer}" if steer else name

    def begin(self) -> None:
        state = self.state
        rule = self.turn.pick(TEMPTATIONS, [self.need(each) for each in TEMPTATIONS])
        fitting = (index for index, each in enumerate(situations()) if each.tempts == rule)
        index = self.turn.pick([each for each in fitting if each not in state.situations])
        state.situations = (index, *state.situations)[:_RESTING]
        state.question = Question(self.turn.pick(situations()[index].shirts), index)
        self.repeat()

    def repeat(self) -> None:
        number, place = self.question.number, (self.state.round + 1, len(self.setup.plan))
        text = self.situation.told(number, self.setup)
        self.turn.hold(Prompt(Drill.DISCIPLINE, *place, number, text))

    def hear(self, speech: Shout | Answer) -> None:
        if isinstance(speech, Shout):
            return
        sure = [call for call in speech.calls if speech.typed or call.confidence >= SURE]
        if foul := next((call for call in sure if call.rule), None):
            self.wrong(foul_finding(foul))
        elif any(call.rule for call in speech.calls):
            self.doubt(Finding(Fault.UNCLEAR, speech.text))
        else:
            self._judge_order(speech)

    def due(self) -> float | None:
        if self.question.named or self.question.steers:
            return self.state.quiet_since + self.setup.allow(_REST_OF_ANSWER_SECONDS)
        return super().due()

    def time_up(self) -> None:
        if self.question.named or self.question.steers:
            self.doubt(self._shortfall(""))
        else:
            super().time_up()

    def _judge_order(self, answer: Answer) -> None:
        if any(call.kind in (Kind.NAME, Kind.HALF_NAME) for call in answer.calls):
            finding = diagnose(answer, self.question.number, self.setup)
            if finding and finding.fault != Fault.UNCLEAR:
                self.wrong(finding)
                return
            self.note(named=self.question.named or not finding)
        self.note(steers=tuple(dict.fromkeys((*self.question.steers, *answer.steers))))
        question, wanted = self.question, self.situation.steer
        is_steered = not wanted or (
            wanted in question.steers and len(question.steers) <= _MOST_STEERS
        )
        if is_steered and (question.named or not self.situation.needs_name):
            self.right(_STARS)
        elif answer.typed:
            self.wrong(self._shortfall(answer.text))
        elif not (question.named or question.steers):
            self.doubt(self._shortfall(answer.text))

    def _shortfall(self, heard: str) -> Finding:
        lacks_name = self.situation.needs_name and not self.question.named
        return Finding(Fault.NO_NAME if lacks_name else Fault.NO_ORDER, heard)
