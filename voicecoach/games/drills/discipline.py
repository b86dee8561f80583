"""The discipline drill: get an order across, though the situation begs for a foul."""

from voicecoach.games.drills.diagnosis import diagnose, foul_finding
from voicecoach.games.drills.events import Fault, Finding, Prompt, Retry
from voicecoach.games.drills.inputs import SURE, Answer, Shout
from voicecoach.games.drills.questions import Questions
from voicecoach.games.drills.reading import without_the_story
from voicecoach.games.drills.setup import Drill
from voicecoach.games.drills.situations import TEMPTATIONS, Situation, situations
from voicecoach.games.drills.state import Question
from voicecoach.referee.calls import Kind

_STARS = 2
# A coach may take a breath between the name and the order.
_REST_OF_ANSWER_SECONDS = 3.0
# "Stop! Turn round! Come here!" is one order. More than that is guessing.
_MOST_STEERS = 3


class Discipline(Questions):
    @property
    def situation(self) -> Situation:
        assert self.question.situation
        return self.question.situation

    @property
    def story(self) -> str:
        return self.situation.told(self.question.number, self.setup.name(self.question.number))

    @property
    def item(self) -> str:
        return self.situation.tempts.value

    @property
    def answer(self) -> str:
        return ", ".join((self.setup.name(self.question.number), *self.situation.orders[:1]))

    def begin(self) -> None:
        """No story comes again until the coach has met the rest of its kind."""
        met = self.state.stories
        rule = self.turn.pick(TEMPTATIONS, [self.need(each) for each in TEMPTATIONS])
        fitting = situations(self.setup.side, rule)
        fewest = min(met.get(each.story, 0) for each in fitting)
        situation = self.turn.pick([each for each in fitting if met.get(each.story, 0) == fewest])
        self.state.stories = {**met, situation.story: fewest + 1}
        self.state.question = Question(self.turn.pick(situation.shirts), situation)
        self.repeat()

    def repeat(self) -> None:
        self.turn.hold(Prompt(Drill.DISCIPLINE, *self.turn.place, self.question.number, self.story))

    def hear(self, speech: Shout | Answer) -> None:
        if isinstance(speech, Shout):
            return
        if not (answer := without_the_story(speech, self.story, self.question.number)):
            self.await_the_rest(speech)
            return
        sure = [call for call in answer.calls if answer.typed or call.confidence >= SURE]
        if foul := next((call for call in sure if call.rule), None):
            self.wrong(foul_finding(foul))
        elif any(call.rule for call in answer.calls):
            self.doubt(Finding(Fault.UNCLEAR, answer.text))
        else:
            self._judge_order(answer)

    def due(self) -> float | None:
        if self.question.is_half_said:
            return self.state.quiet_since + self.setup.allow(_REST_OF_ANSWER_SECONDS)
        return super().due()

    def time_up(self) -> None:
        if self.question.is_half_said:
            self._ask_for_the_rest()
        else:
            super().time_up()

    def _judge_order(self, answer: Answer) -> None:
        """The name and the order may come apart, and either may come first."""
        before, wanted = self.question, self.situation.orders
        heard = answer.transcript or answer.text
        calls_someone = any(call.kind in (Kind.NAME, Kind.HALF_NAME) for call in answer.calls)
        finding = diagnose(answer, before.number, self.setup) if calls_someone else None
        if finding and finding.fault != Fault.UNCLEAR:
            self.wrong(finding)
            return
        steers = set(answer.steers)
        is_obeyed = bool(steers & set(wanted)) and len(steers) <= _MOST_STEERS
        named = before.named or (calls_someone and not finding)
        steered = before.steered or is_obeyed
        self.note(named=named, steered=steered, is_half_said=False)
        if (steered or not wanted) and (named or not self.situation.needs_name):
            self.right(_STARS)
        elif wanted and steers and not is_obeyed:
            self._wrong_order(answer, Finding(Fault.NO_ORDER, heard))
        elif (named, steered) == (before.named, before.steered):
            lacks_name = self.situation.needs_name and not named and (steered or not wanted)
            self.doubt(finding or Finding(Fault.NO_NAME if lacks_name else Fault.PUZZLED, heard))
        elif answer.typed:
            self._ask_for_the_rest(heard)
        else:
            self.note(is_half_said=True)

    def _wrong_order(self, answer: Answer, finding: Finding) -> None:
        """Only a taught phrase, typed or pressed, cannot have been misunderstood."""
        is_plain = answer.typed and all(steer in answer.text.lower() for steer in answer.steers)
        (self.wrong if is_plain else self.doubt)(finding)

    def _ask_for_the_rest(self, heard: str = "") -> None:
        self.note(is_half_said=False)
        fault = Fault.NAME_ONLY if self.question.named else Fault.NO_NAME
        player = self.setup.name(self.question.number) if self.question.named else None
        self.turn.hold(Retry(Drill.DISCIPLINE, Finding(fault, heard, player=player)))
