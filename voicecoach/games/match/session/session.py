"""A match in play, and what is checked before it."""

from collections.abc import Iterable, Sequence

from voicecoach import paths
from voicecoach.errors import VoicecoachError
from voicecoach.games.game import Input
from voicecoach.games.match import events, lines
from voicecoach.games.match.inputs import ChangeStrictness, Command, Order, Verb
from voicecoach.games.match.rules import HysteriCoach
from voicecoach.games.match.session.interpreter import MatchInterpreter
from voicecoach.games.match.session.narrator import MatchNarrator
from voicecoach.games.match.setup import Setup, Strictness, Team
from voicecoach.games.match.state import Match, Verdict
from voicecoach.referee.calls import Kind
from voicecoach.referee.referee import Referee
from voicecoach.referee.wordlists import keep_legal
from voicecoach.session.presenter import Presenter
from voicecoach.session.saves import Checkpoint
from voicecoach.session.session import Session
from voicecoach.session.word_lists import word_lists


class MatchSession(Session[Match, events.Event]):
    """A resumed match goes on with `strictness`, if one is given."""

    game: HysteriCoach
    interpreter: MatchInterpreter
    narrator: MatchNarrator

    def __init__(
        self,
        checkpoint: Checkpoint[Setup, Match],
        presenter: Presenter[events.Event],
        strictness: Strictness | None = None,
    ) -> None:
        self.setup = setup = checkpoint.setup
        self._strictness, narrator = strictness, presenter.narrator
        assert isinstance(narrator, MatchNarrator)
        interpreter = MatchInterpreter(setup, narrator.evidence, lambda: self.loop.state)
        super().__init__(HysteriCoach(setup), checkpoint, interpreter, presenter, setup.seed)
        for event in checkpoint.events(events.EVENTS):
            if not event.audience:
                narrator.remember(event, narrator.lines(event))
        self.devices.learn_names([bench.card for bench in setup.benches.values()])
        self.devices.rehearse(map(lines.acknowledgement, Team))

    def opening(self) -> Iterable[Input]:
        yield from super().opening()
        if self.is_resumed and self._strictness:
            yield ChangeStrictness(self.loop.now, self._strictness)
        # The score comes with any house rule, which must be announced.
        if self.is_resumed or any(bench.may_direct for bench in self.setup.benches.values()):
            yield Order(self.loop.now, Command(Verb.SCORE))

    def watch(self, event: events.Event) -> None:
        match event:
            case events.Exonerated(team) | events.Overruled(team, Verdict.EXONERATION):
                self.interpreter.voices.forget(team)
            case events.Rematch(reinstated):
                for team in reinstated:
                    self.interpreter.voices.forget(team)
            case events.Kept(phrase):
                event = self._kept(event, phrase)
        super().watch(event)

    def _kept(self, event: events.Event, phrase: str) -> events.Event:
        try:
            keep_legal(paths.word_lists(), self.setup.language, phrase)
        except (VoicecoachError, OSError) as error:
            problem = f"I could not keep that, so it is legal in this match only. {error}"
            return events.Refused(problem, score=event.score, clock_seconds=event.clock_seconds)
        return event

    def _record(self, happening: Input, told: Sequence[events.Event], state: Match) -> None:
        super()._record(happening, told, state)
        self.narrator.evidence.caused_by(happening)


def check_hearable(setup: Setup) -> str | None:
    """Refuses a wake word that would not work, and gives any warning about the names."""
    lists = word_lists(setup.language)
    red, blue = (bench.card for bench in setup.benches.values())
    referee = Referee(red, setup.benches[Team.RED].side, language=setup.language, word_lists=lists)
    if referee.judge(setup.wake_word):
        raise VoicecoachError(
            f"{setup.wake_word!r} is a word of the game. Choose another wake word."
        )
    shared = ", ".join(
        name
        for name in blue.senior + blue.junior
        if any(call.kind == Kind.NAME for call in referee.judge(name))
    )
    return f"Both cards have a name like {shared}. I may not hear whose it is." if shared else None
