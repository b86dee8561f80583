"""A match in play, and what is checked before it."""

from collections.abc import Iterable

from voicecoach.errors import VoicecoachError
from voicecoach.games.game import Input
from voicecoach.games.match import events, lines
from voicecoach.games.match.inputs import Command, Order, Verb
from voicecoach.games.match.rules import HysteriCoach
from voicecoach.games.match.session.interpreter import MatchInterpreter
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Match
from voicecoach.referee.calls import Kind
from voicecoach.referee.referee import Referee
from voicecoach.session.presenter import Presenter
from voicecoach.session.saves import Checkpoint
from voicecoach.session.session import Session
from voicecoach.session.word_lists import word_lists


class MatchSession(Session[Match, events.Event]):
    game: HysteriCoach
    interpreter: MatchInterpreter

    def __init__(
        self, checkpoint: Checkpoint[Setup, Match], presenter: Presenter[events.Event]
    ) -> None:
        self.setup = setup = checkpoint.setup
        game, interpreter = HysteriCoach(setup), MatchInterpreter(setup)
        super().__init__(game, checkpoint, interpreter, presenter, setup.seed)
        self.devices.learn_names([bench.card for bench in setup.benches.values()])
        self.devices.rehearse(map(lines.acknowledgement, Team))

    def opening(self) -> Iterable[Input]:
        yield from super().opening()
        # The score comes with any house rule, which must be announced.
        if self.is_resumed or any(bench.may_direct for bench in self.setup.benches.values()):
            yield Order(self.loop.now, Command(Verb.SCORE))

    def watch(self, event: events.Event) -> None:
        if isinstance(event, events.Exonerated):
            self.interpreter.voices.forget(event.team)
        super().watch(event)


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
