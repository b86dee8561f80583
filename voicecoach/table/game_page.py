"""One game in play at the table: its loop, its seats, and what each of them may see and do."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from voicecoach.announcer.lines import Line
from voicecoach.games.game import Event, Game, Input, Interrupted, State
from voicecoach.session.interpreter import Interpreter
from voicecoach.session.narrator import Presenter
from voicecoach.session.session import Compere
from voicecoach.storage.journal import Journal
from voicecoach.table.seats import Seat

_LINES_KEPT = 60


class Said(Struct, frozen=True):
    """`kind` is its event's, or "remark". Secret lines are numbered apart, downwards from -1."""

    number: int
    kind: str
    text: str
    secret: bool = False


class GamePage(Compere[State, Event], ABC):
    """All of its methods are called on the loop's thread. With no interpreter, nothing is heard."""

    def __init__(
        self,
        game: Game[State, Event],
        state: State,
        presenter: Presenter[Event],
        interpreter: Interpreter | None,
        journal: Journal | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(game, state, presenter, journal, seed)
        self.game, self.interpreter = game, interpreter
        # The seats that a device holds, whether or not it is connected just now.
        self.taken: frozenset[str] = frozenset()
        self._public: deque[Said] = deque(maxlen=_LINES_KEPT)
        self._private: dict[str, deque[Said]] = {}
        self._secrets_told: dict[str, int] = {}
        presenter.tell = self._log_event
        presenter.write = lambda text: self._log("remark", text.plain, None)

    def seats(self) -> Sequence[Seat]:
        """Besides the big screens. They may change as the game goes on."""
        return ()

    @abstractmethod
    def view(self, seat: str) -> object:
        """All that this seat is sent. It is asked for after every step, so it must be cheap."""

    @abstractmethod
    def act(self, seat: str, action: dict[str, Any], at: float) -> Iterable[Input]:
        """What a page's action means. Raise `VoicecoachError` if this seat may not do it."""

    def opening(self, resumed: bool) -> Iterable[Input]:
        return [Interrupted(self.loop.now, "We are back.")] if resumed else []

    def private_interpreter(self, seat: str) -> Interpreter | None:
        """For a seat whose microphone is private. It is asked for each time that one opens."""
        return None

    @property
    def awaits_microphone(self) -> bool:
        """Whether a lost microphone has paused it. Games that can be paused so all say so alike."""
        return bool(getattr(self.loop.state, "awaits_microphone", False))

    def close(self) -> None:
        if self.journal:
            self.journal.close()

    def seat_of(self, audience: object) -> str:
        return str(audience)

    def said(self, seat: str) -> list[Said]:
        """The latest lines that this seat may know, oldest first."""
        return list(self._private.get(seat, self._public))

    def recall(self, events: Iterable[Event]) -> None:
        """Take up a journal's lines without speaking them."""
        for event in events:
            said = self.presenter.lines(event)
            self._log_event(event, said)
            if self.presenter.audience(event) is None:
                self.presenter.remember(event, said)

    def _log_event(self, event: Event, said: Sequence[Line]) -> None:
        if text := " ".join(line.text for line in said).strip():
            audience = self.presenter.audience(event)
            kind = str(self.presenter.fields(event).get("kind", ""))
            self._log(kind, text, None if audience is None else self.seat_of(audience))

    def _log(self, kind: str, text: str, seat: str | None) -> None:
        if seat is None:
            line = Said(self._public[-1].number + 1 if self._public else 1, kind, text)
            for log in (self._public, *self._private.values()):
                log.append(line)
        else:
            # A gap in the public numbers would tell how much a rival has been told.
            told = self._secrets_told[seat] = self._secrets_told.get(seat, 0) + 1
            log = self._private.setdefault(seat, self._public.copy())
            log.append(Said(-told, kind, text, secret=True))
