"""The room's microphone, which takes no secret, and a player's phone, which takes only those."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from voicecoach.games.eurologica.inputs import Said
from voicecoach.games.eurologica.page.read_out import ReadOut
from voicecoach.games.eurologica.session.interpreter import SeasonInterpreter
from voicecoach.games.eurologica.state import Season
from voicecoach.session.choices import WAKE_WORD
from voicecoach.session.listener import Breath

SKIP = "skip"
PLAY_ANYWAY = "play anyway"
ROOM_COMMANDS = ("play", PLAY_ANYWAY, SKIP)


class RoomInterpreter(SeasonInterpreter):
    def __init__(
        self, season: Callable[[], Season], people: tuple[str, ...], read_out: ReadOut
    ) -> None:
        super().__init__(season, people, WAKE_WORD, ROOM_COMMANDS)
        self._read_out = read_out

    def _said(self, said: Said) -> Iterator[Said]:
        """While results are read, any command only skips them: one "play" too many costs a turn."""
        is_skip = said.text == SKIP or self._read_out.is_reading_results
        self._read_out.skip()
        if not is_skip:
            yield said


class PhoneInterpreter(SeasonInterpreter):
    """It has the room's vocabulary, since they share one recogniser."""

    def __init__(self, season: Callable[[], Season], people: tuple[str, ...], player: str) -> None:
        super().__init__(season, people, WAKE_WORD, ROOM_COMMANDS)
        self._player = player

    @property
    def is_private(self) -> bool:
        return True

    def heard(self, breath: Breath) -> Iterator[Said]:
        return (replace(said, player=self._player) for said in super().heard(breath))
