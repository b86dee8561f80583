"""The spoken browser, with the card in large type."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from voicecoach.announcer.announcer import Announcer
from voicecoach.announcer.lines import Line
from voicecoach.games.reader.events import Answer, Reading, Refused
from voicecoach.games.reader.library import GAMES, Deck, Library
from voicecoach.games.reader.requests import KEYS
from voicecoach.games.reader.rules import Browser, Place
from voicecoach.games.reader.session.narrator import ReaderNarrator
from voicecoach.games.reader.session.session import ReaderSession
from voicecoach.session.devices import Devices
from voicecoach.table.game_page import GamePage
from voicecoach.table.seats import SCREEN, Hears, Seat
from voicecoach.table.talk import Caption

LISTENER = Seat("listener", "Listener's phone", Hears.ROOM)

_WELCOME = "This is the card reader."
# In the terminal, Q is the terminal's own.
_KEYS = KEYS | {"q": "quit"}
# Each deck's button, which has the words that ask for it.
_DECKS: dict[str, str] = {
    Deck.TEAM: "Teams",
    Deck.PLAYER: "Players",
    Deck.SCHEME: "Schemes",
    **{name: game.title for name, game in GAMES.items()},
    Deck.RULES: "Rules",
}


class ReaderView(Struct, frozen=True):
    """`cards` are the deck's numbers and titles, and `card` is the open one's place among them.

    `line` follows the voice. `reading` is all that was last said.
    `aside` is the same, unless it is on the card.
    """

    deck: str
    cards: Sequence[tuple[int, str]]
    card: int
    sentences: Sequence[str]
    line: int
    reading: Caption
    aside: Sequence[str]
    speed: float
    is_closed: bool
    keys: dict[str, str]
    decks: dict[str, str]


class _FollowedNarrator(ReaderNarrator):
    """`unsaid` has the sentences that the voice has still to finish."""

    def __init__(self, devices: Devices) -> None:
        super().__init__(devices)
        self.unsaid: list[Line] = []

    def announce(self, event: Reading, said: Sequence[Line], moment: float) -> None:
        # The voice takes a moment to drop what it has been told to stop.
        self.unsaid = []
        super().announce(event, said, moment)

    def _say(self, line: Line, moment: float | None, voice: Announcer | None) -> None:
        if voice:
            self.unsaid.append(line)
            voice.say(line, moment, partial(self.unsaid.remove, line))


class ReaderPage(GamePage[Place, Reading]):
    narrator: _FollowedNarrator

    def __init__(self, devices: Devices, library: Library) -> None:
        super().__init__(_FollowedNarrator(devices))
        self._browser = Browser(library, _WELCOME)
        self.session = ReaderSession(self._browser, Place(), self, self._marked_line)
        self._view = self._shown(Reading(), 0)

    def seats(self) -> Sequence[Seat]:
        return [LISTENER]

    def show(self, event: Reading, said: Sequence[Line]) -> None:
        self._view = self._shown(event, self._view.reading.number + 1)

    def view(self, seat: str) -> ReaderView | None:
        """With headphones chosen, a Scheme card is not for the room or its television."""
        is_secret = self.narrator.audience(Reading(secret=self._view.deck == Deck.SCHEME))
        if is_secret and seat == SCREEN:
            return None
        return replace(self._view, line=self._marked_line())

    def _marked_line(self) -> int:
        sentences = self._view.sentences
        being_said = [line.text for line in self.narrator.unsaid[:1] if line.text in sentences]
        return sentences.index(being_said[0]) if being_said else self._view.line

    def _shown(self, reading: Reading, number: int) -> ReaderView:
        place = self.loop.state
        pages = self._browser.pages(place)
        sentences = pages[place.page].sentences
        is_aside = isinstance(reading, Answer | Refused) or sentences[-1] not in reading.sentences
        return ReaderView(
            place.deck,
            [(page.number or count, page.title) for count, page in enumerate(pages, 1)],
            place.page,
            sentences,
            place.line,
            Caption(number, " ".join(reading.sentences)),
            [each for each in reading.sentences if is_aside and each not in sentences],
            place.speed,
            place.is_closed,
            _KEYS,
            _DECKS,
        )
