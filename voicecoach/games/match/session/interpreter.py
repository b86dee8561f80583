"""What a match makes of typed lines, speech and keys."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import count

from msgspec.structs import replace

from voicecoach import paths
from voicecoach.audio.echo import EchoFilter
from voicecoach.games.game import Input
from voicecoach.games.match.commands import spoken_commands
from voicecoach.games.match.inputs import Command, Order, Verb
from voicecoach.games.match.session.evidence import Evidence
from voicecoach.games.match.session.keys import Keyboard
from voicecoach.games.match.session.listener import MatchListener
from voicecoach.games.match.session.typed import typed_inputs
from voicecoach.games.match.session.voices import Voices
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.squares import with_squares
from voicecoach.games.match.state import Match
from voicecoach.hearing.words import Engine
from voicecoach.referee.commands import Commands
from voicecoach.referee.referee import Referee
from voicecoach.referee.wordlists import WordLists, load_word_lists
from voicecoach.session.interpreter import Interpreter


def match_referee(
    setup: Setup, only: Team | None = None, lists: WordLists | None = None
) -> Referee:
    """For both coaches, or for one when it is known who speaks."""
    first, second = setup.benches[only or Team.RED], setup.benches[Team.BLUE]
    lists = lists or load_word_lists(paths.word_lists())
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
    """`match` gives the match as it now stands."""

    def __init__(self, setup: Setup, evidence: Evidence, match: Callable[[], Match]) -> None:
        self.setup, self._evidence, self._match = setup, evidence, match
        self.keyboard = Keyboard()
        self.voices = Voices()
        self._referee = match_referee(setup, lists=(lists := load_word_lists(paths.word_lists())))
        self.vocabulary = self._referee.vocabulary
        # Most matches have no typed call, and a referee is slow to make.
        self._referee_of = cache(partial(match_referee, setup, lists=lists))
        # Counted down, so that none is taken for a spoken breath.
        self._breaths = count(-1, -1)

    def typed(self, line: str, at: float) -> Iterable[Input]:
        inputs = typed_inputs(line, next(self._breaths), at, self.setup, self._referee_of)
        return map(self._with_sound, inputs)

    def pressed(self, key: str, at: float) -> Iterable[Input]:
        return map(self._with_sound, filter(None, [self.keyboard.order(key, at)]))

    def replay(self, ruling: int, at: float) -> Input:
        return self._with_sound(Order(at, Command(Verb.REPLAY, number=ruling)))

    def listener(
        self, engine: Engine, echoes: Sequence[EchoFilter | None], warn: Callable[[str], None]
    ) -> MatchListener:
        touchline = self.setup, self._referee, engine, echoes, warn, self.voices, self._match
        return MatchListener(*touchline, self._evidence.tape, self._with_sound)

    def _with_sound(self, happening: Input) -> Input:
        """The rules know no sound, so a replay tells them which ruling's there is to play."""
        if not (isinstance(happening, Order) and happening.command.verb == Verb.REPLAY):
            return happening
        exhibit = self._evidence.exhibit(happening.command.number)
        number = exhibit.number if exhibit and exhibit.sound is not None else None
        return replace(happening, command=Command(Verb.REPLAY, number=number))
