"""Speech and typing, as lines for the season."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle

from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.sound import Samples
from voicecoach.games.eurologica.cards import Card
from voicecoach.games.eurologica.events import Topic
from voicecoach.games.eurologica.handover import WORDINGS, Command
from voicecoach.games.eurologica.inputs import Said
from voicecoach.games.eurologica.state import Season
from voicecoach.hearing.pace import PacedEngine
from voicecoach.hearing.words import Decoder, Engine, Vocabulary, Word
from voicecoach.number_words import SPELLED
from voicecoach.referee.commands import Commands
from voicecoach.session.interpreter import Interpreter
from voicecoach.session.listener import Breath, Listener

_ORDER_WORDS = "set first second home away event no on for my team is"


class SeasonInterpreter(Interpreter):
    """The room needs the wake word before its `commands`. A player in private does not."""

    def __init__(
        self,
        season: Callable[[], Season],
        people: tuple[str, ...],
        wake_word: str,
        commands: Sequence[str],
    ) -> None:
        self._season, self._people = season, people
        self._room = Commands(wake_word, [*commands, *Topic], {"player": people})
        wordings = [
            text
            for meaning, texts in WORDINGS.items()
            for text in texts
            if len(text) > 1 and meaning != Command.QUIT
        ]
        self._private = Commands(None, wordings)
        self._carried: list[Word] = []

    @cached_property
    def vocabulary(self) -> Vocabulary:  # type: ignore[override]
        """The clubs must be drawn first, because the recogniser is told their names."""
        return self._vocabulary()

    @property
    def is_private(self) -> bool:
        return self._season().at_keyboard is not None

    def typed(self, line: str, at: float) -> Iterator[Said]:
        return self._said(Said(at, self._room.without_wake_word(line)))

    def heard(self, breath: Breath) -> Iterator[Said]:
        if not breath.finished and breath.cut_at is None:
            return
        words, self._carried = [*self._carried, *breath.words], []
        is_private = self.is_private
        if not breath.finished:
            self._carried = words if is_private else self._room.begun(words, has_paused=False)
            return
        commands = [*self._room.find(words), *(self._private.find(words) if is_private else ())]
        if commands:
            yield from self._said(Said(commands[0].end, commands[0].text, spoken=True))
        elif is_private and words:
            text = self._room.without_wake_word(" ".join(word.text for word in words))
            yield Said(words[-1].end, text, spoken=True)
        elif not is_private:
            self._carried = self._room.begun(words, has_paused=True)

    def listener(
        self, engine: Engine, echoes: Sequence[EchoFilter | None], warn: Callable[[str], None]
    ) -> Listener:
        assert isinstance(engine, PacedEngine)
        return super().listener(_KeptCurrent(engine, self._vocabulary), echoes, warn)

    def _said(self, said: Said) -> Iterator[Said]:
        """For a typed line, or a spoken command."""
        yield said

    def _vocabulary(self) -> Vocabulary:
        teams = sorted(self._season().teams)
        commands = self._room.vocabulary.commands + self._private.vocabulary.commands
        return replace(
            self._room.vocabulary,
            names=(*self._people, *teams, *(card.title for card in Card)),
            cues=("yes", "no", "done", "nil", "zero", "one", "two", "three", "four"),
            everyday=("nil", *SPELLED[:15], *_ORDER_WORDS.split()),
            commands=commands,
            example=_example(teams),
        )


def _example(teams: Sequence[str]) -> str:
    """Every club with a score, and every event on a club. Of a bare list, Whisper writes lists."""
    played_on = cycle([*teams[3:], *teams[:3]])
    orders = zip(cycle(teams), cycle(("nil", *SPELLED[1:5])), Card, played_on, strict=False)
    said = (f" {team} {goals}, {card.title} on {other}." for team, goals, card, other in orders)
    return "Set one. Home two, away nil." + "".join(said)


@dataclass(frozen=True)
class _KeptCurrent:
    """Teams are renamed after the engine has been told what to listen for."""

    engine: PacedEngine
    vocabulary: Callable[[], Vocabulary]

    def decoder(self, start: float) -> Decoder:
        self.engine.listen_for(self.vocabulary())
        return self.engine.decoder(start)

    def transcribe(self, samples: Samples) -> list[Word]:
        return self.engine.transcribe(samples)
