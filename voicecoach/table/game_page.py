"""One game at the table: its seats, and what each of them may see and do."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic

import msgspec

from voicecoach.games.game import Event, Input, State
from voicecoach.loop import Loop
from voicecoach.session.interpreter import Interpreter
from voicecoach.session.presenter import Presenter
from voicecoach.session.session import Session
from voicecoach.table.seats import BIG_SCREENS, CAMERA, Seat
from voicecoach.table.talk import Say


class GamePage(Presenter[Event], Generic[State, Event]):
    """A subclass makes its `session`, which it presents. All of it runs on the loop's thread."""

    session: Session[State, Event]
    # The seats that a device holds, whether or not it is connected just now.
    taken: frozenset[str] = frozenset()
    # In a game with no secrets, a phone that has another game's seat can take part as it is.
    is_open_to_all = False

    @property
    def loop(self) -> Loop[State, Event]:
        return self.session.loop

    def seats(self) -> Sequence[Seat]:
        """Besides the big screens. They may change as the game goes on."""
        return ()

    def has_part(self, seat: str) -> bool:
        if self.is_open_to_all:
            return seat != CAMERA.id
        return seat in BIG_SCREENS or any(each.id == seat for each in self.seats())

    @abstractmethod
    def view(self, seat: str) -> object:
        """All that this seat is sent. It is asked for after every step, so it must be cheap."""

    def act(self, seat: str, action: dict[str, Any], at: float) -> Iterable[Input]:
        """What a page's action means. Raises `VoicecoachError` if this seat may not do it."""
        return self.session.interpreter.typed(msgspec.convert(action, Say).say.strip(), at)

    def target(self, state: State, seat: str, action: dict[str, Any]) -> object:
        """What the action is aimed at in `state`, such as whose turn it is or which question.

        It is refused if that has changed since it was aimed. None suits one that is always fair.
        """
        return None

    def private_interpreter(self, seat: str) -> Interpreter | None:
        """For a seat whose microphone is private. It is asked for each time that one opens."""
        return None

    def close(self) -> None:
        self.session.close()
