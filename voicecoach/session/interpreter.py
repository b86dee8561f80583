"""What a game makes of typed lines, speech and keys."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from voicecoach.audio.echo import EchoFilter
from voicecoach.games.game import Input
from voicecoach.hearing.words import Engine, Vocabulary, Word
from voicecoach.referee.commands import Commands
from voicecoach.session.listener import Breath, BreathListener, Listener

# People wait for the referee to look round before they give it a command.
_CARRIED_SECONDS = 2.5
# The longest that a piped script may move the clock on in one line.
MAX_WAIT_SECONDS = 86_400


class Quit(Exception):
    """Raised by an interpreter when the players want to stop."""


class Interpreter(ABC):
    """Its methods run on the hearing and keyboard threads, so they may only read the state."""

    vocabulary: Vocabulary
    # Whether, beside a microphone, the keyboard gives whole lines and not single keys.
    takes_lines = False

    @abstractmethod
    def typed(self, line: str, at: float) -> Iterable[Input]:
        """`line` is stripped, and may be empty."""

    def heard(self, breath: Breath) -> Iterable[Input]:
        """Called at each pause with the breath so far, and once more when it ends."""
        return ()

    def makes_sense(self, breath: Breath) -> bool:
        """Nonsense that overlaps the referee's voice is taken for its echo, and is not `heard`.

        A game that answers nothing but its commands need not tell.
        """
        return True

    def pressed(self, key: str, at: float) -> Iterable[Input]:
        """`key` is a lower-case character, or left, right, up or down."""
        return ()

    def listener(
        self, engine: Engine, echoes: Sequence[EchoFilter | None], warn: Callable[[str], None]
    ) -> Listener:
        return BreathListener(engine, echoes[0], self.heard, self.makes_sense)


class CommandInterpreter(Interpreter):
    """For a game run by commands. Speech and keys reach `parse` as they would have been typed.

    `parse` is given the command without its wake word, the time, and whether it was spoken.
    """

    def __init__(
        self,
        commands: Commands,
        parse: Callable[[str, float, bool], Input | None],
        keys: Mapping[str, str] | None = None,
    ) -> None:
        self.vocabulary = commands.vocabulary
        self._commands, self._parse, self._keys = commands, parse, keys or {}
        self._carried: list[Word] = []
        self._obeyed_until = float("-inf")

    def typed(self, line: str, at: float) -> Iterator[Input]:
        if line and (happening := self._parse(self._commands.without_wake_word(line), at, False)):
            yield happening

    def pressed(self, key: str, at: float) -> Iterator[Input]:
        return self.typed(self._keys.get(key, ""), at)

    def heard(self, breath: Breath) -> Iterator[Input]:
        if self._carried and breath.began - self._carried[-1].end > _CARRIED_SECONDS:
            self._carried = []
        words = self._unobeyed([*self._carried, *breath.words])
        for found in self._commands.find(words):
            if breath.finished or not found.may_go_on:
                self._obeyed_until = found.end
                if happening := self._parse(found.text, found.end, True):
                    yield happening
        if breath.finished or breath.cut_at is not None:
            self._carried = self._commands.begun(self._unobeyed(words), breath.finished)

    def _unobeyed(self, words: list[Word]) -> list[Word]:
        return [word for word in words if (word.start + word.end) / 2 > self._obeyed_until]
