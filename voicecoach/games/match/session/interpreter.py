"""What a match makes of typed lines, speech and keys."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count

from voicecoach import paths
from voicecoach.audio.echo import EchoFilter
from voicecoach.games.game import Input
from voicecoach.games.match.commands import spoken_commands
from voicecoach.games.match.session.keys import Keyboard
from voicecoach.games.match.session.touchline import Touchline
from voicecoach.games.match.session.typed import typed_inputs
from voicecoach.games.match.session.voices import Voices
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.squares import with_squares
from voicecoach.hearing.words import Engine
from voicecoach.referee.commands import Commands
from voicecoach.referee.referee import Referee
from voicecoach.referee.wordlists import load_word_lists
from voicecoach.session.interpreter import Interpreter


def match_referee(setup: Setup, only: Team | None = None) -> Referee:
    """For both coaches, or for one when it is known who speaks."""
    first, second = setup.benches[only or Team.RED], setup.benches[Team.BLUE]
    lists = load_word_lists(paths.word_lists())
    return Referee(
        first.card,
        first.side,
        rival=None if only else (second.card, second.side),
        people=setup.people,
        language=setup.language,
        word_lists=with_squares(lists, setup),
        commands=Commands(setup.wake_word, spoken_commands(setup)),
    )


class MatchInterpreter(Interpreter):
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.keyboard = Keyboard()
        self.voices = Voices()
        self._referee = match_referee(setup)
        self.vocabulary = self._referee.vocabulary
        self._referees = {team: match_referee(setup, team) for team in Team}
        # Counted down, so that none is taken for a spoken breath.
        self._breaths = count(-1, -1)

    def typed(self, line: str, at: float) -> Iterable[Input]:
        return typed_inputs(line, next(self._breaths), at, self.setup, self._referees)

    def pressed(self, key: str, at: float) -> Iterable[Input]:
        return filter(None, [self.keyboard.order(key, at)])

    def listener(
        self, engine: Engine, echoes: Sequence[EchoFilter | None], warn: Callable[[str], None]
    ) -> Touchline:
        return Touchline(self.setup, self._referee, engine, echoes, warn, self.voices)
