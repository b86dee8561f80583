"""What the names and discipline drills share: one prompt, one answer, and free retries."""

from abc import abstractmethod

from msgspec.structs import replace

from voicecoach.games.drills import duel, repetition
from voicecoach.games.drills.events import Fault, Finding, Hint, Retry, Verdict
from voicecoach.games.drills.exercise import Exercise
from voicecoach.games.drills.inputs import Answer
from voicecoach.games.drills.state import Question

_FREE_RETRIES = 2
_HINT_AFTER_SECONDS = 8.0


class Questions(Exercise):
    @property
    def question(self) -> Question:
        assert self.state.question
        return self.state.question

    @property
    @abstractmethod
    def item(self) -> str:
        """What the history files the round under."""

    @property
    @abstractmethod
    def answer(self) -> str:
        """A right thing to shout."""

    def help(self, asked: bool = True) -> None:
        self.note(helped=True, timed=False)
        self.state.quiet_since = self.turn.clock
        self.turn.hold(Hint(self.turn.drill, self.answer, asked))

    def skip(self) -> None:
        self.wrong(Finding(Fault.SKIPPED))

    def due(self) -> float | None:
        wait = self.setup.allow(_HINT_AFTER_SECONDS)
        return None if self.question.helped else self.state.quiet_since + wait

    def time_up(self) -> None:
        self.help(asked=False)

    def note(self, **changes: object) -> None:
        self.state.question = replace(self.question, **changes)

    def right(self, stars: int, seconds: float | None = None) -> None:
        helped = self.question.helped
        # Repeating an answer that was just given shows nothing, so it will be asked again.
        self._learn(correct=not helped)
        self._close(True, stars=1 if helped else stars, seconds=seconds, helped=helped)

    def wrong(self, finding: Finding) -> None:
        if finding.fault != Fault.NOT_HEARD:
            self._learn(correct=False)
        self._close(False, finding=finding)

    def doubt(self, finding: Finding) -> None:
        if self.question.retries == _FREE_RETRIES:
            self.wrong(replace(finding, fault=Fault.NOT_HEARD))
        else:
            self.note(retries=self.question.retries + 1)
            self.state.began = self.state.quiet_since = self.turn.clock
            self.turn.hold(Retry(self.turn.drill, finding))

    def await_the_rest(self, reading: Answer) -> None:
        """The coach has only read the prompt. One who is speaking is not talked over."""
        if reading.typed:
            self.turn.hold(Retry(self.turn.drill, Finding(Fault.READ_ALOUD, reading.text)))

    def need(self, item: str) -> float:
        return self.state.needs.get(item, repetition.NEW)

    def _learn(self, correct: bool) -> None:
        self.state.needs[self.item] = repetition.after(self.need(self.item), correct)

    def _close(self, correct: bool, **details: object) -> None:
        state, question = self.state, self.question
        story = question.situation.story if question.situation else None
        verdict = Verdict(correct, self.turn.drill, self.item, answer=self.answer, story=story)
        verdict = replace(verdict, number=question.number, **details)
        self.turn.judge(duel.scored(self.turn, verdict, state.slot) if state.slot else verdict)
        state.question = None
        # No duel is lost to the microphone: the coach gets another name.
        is_unheard = verdict.finding and verdict.finding.fault == Fault.NOT_HEARD
        state.round += not (state.slot and is_unheard)
