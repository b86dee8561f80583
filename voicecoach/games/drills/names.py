"""The names drill: a shirt number comes up, and the coach shouts the whole name."""

from voicecoach.cards.team import SHIRT_NUMBERS
from voicecoach.games.drills.diagnosis import diagnose
from voicecoach.games.drills.events import Fault, Prompt
from voicecoach.games.drills.inputs import Answer, Shout
from voicecoach.games.drills.questions import Questions
from voicecoach.games.drills.reading import without_the_number
from voicecoach.games.drills.setup import Drill, Setup
from voicecoach.games.drills.state import Question

# A right name earns a star, and one more for each of these that it beats.
_STAR_SECONDS = (1.5, 3.0)
# The share of its weight that a name has one round after it was asked, then two, then three.
_RESTING = (0.0, 0.4, 0.7)


def stars_for(seconds: float, setup: Setup) -> int:
    return 1 + sum(seconds <= setup.allow(limit) for limit in _STAR_SECONDS)


class Names(Questions):
    @property
    def item(self) -> str:
        return self.setup.name(self.question.number)

    @property
    def answer(self) -> str:
        return self.item

    def begin(self) -> None:
        state = self.state
        number = self.turn.pick(SHIRT_NUMBERS, [self._weight(each) for each in SHIRT_NUMBERS])
        introduce = self.setup.narrated and self.setup.name(number) not in state.needs
        state.asked = (number, *state.asked)[: len(_RESTING)]
        state.question = Question(number, timed=not introduce)
        state.began = self.turn.clock
        self._prompt(introduce)

    def repeat(self) -> None:
        self.note(timed=False)
        self._prompt(introduce=False)

    def hear(self, speech: Shout | Answer) -> None:
        if isinstance(speech, Shout):
            return
        if not (answer := without_the_number(speech, self.question.number)):
            self.await_the_rest(speech)
            return
        finding = diagnose(answer, self.question.number, self.setup)
        if finding is None:
            # The time runs to the name, and not to the number that was read out before it.
            was_read = answer is not speech and not answer.typed
            self._reward(answer, max(answer.calls[0].start - answer.at, 0) * was_read)
        elif finding.fault == Fault.UNCLEAR and not speech.typed:
            self.doubt(finding)
        else:
            self.wrong(finding)

    def _reward(self, answer: Answer, run_up: float) -> None:
        question, seconds = self.question, round(self.turn.clock + run_up - self.state.began, 2)
        # A second try is quick because of the first, and a script's clock may not run at all.
        is_fair = question.timed and not question.retries and (seconds or not answer.typed)
        self.right(stars_for(seconds, self.setup), seconds if is_fair else None)

    def _prompt(self, introduce: bool) -> None:
        name = self.item if introduce else None
        coach = self.setup.coach if self.state.slot else None
        number = self.question.number
        self.turn.hold(Prompt(Drill.NAMES, *self.turn.place, number, name=name, coach=coach))

    def _weight(self, number: int) -> float:
        asked = self.state.asked
        rested = _RESTING[asked.index(number)] if number in asked else 1
        return self.need(self.setup.name(number)) * rested
