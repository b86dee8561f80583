"""The spoken browser, with the card in large type."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from voicecoach.announcer.announcer import Announcer
from voicecoach.announcer.lines import Line
from voicecoach.games.game import Input
from voicecoach.games.reader.events import Answer, Reading, Refused
from voicecoach.games.reader.library import Deck, Library
from voicecoach.games.reader.requests import KEYS, Request, Verb
from voicecoach.games.reader.rules import Browser, Place
from voicecoach.games.reader.session.interpreter import BrowserInterpreter
from voicecoach.games.reader.session.narrator import Reciter
from voicecoach.session.devices import Stage
from voicecoach.table.game_page import GamePage
from voicecoach.table.seats import SCREEN, Hears, Seat
from voicecoach.table.talk import Caption, Say

LISTENER = Seat("listener", "Listener's phone", Hears.ROOM)

_WELCOME = "This is the card reader."


class ReaderView(Struct, frozen=True):
    """`cards` are the deck's numbers and titles, and `card` is the open one's place among them.

    `line` follows the voice. `reading` is all that was last said.
    `aside` is the same, unless it is on the card.
    """

    deck: Deck
    cards: Sequence[tuple[int, str]]
    card: int
    sentences: Sequence[str]
    line: int
    reading: Caption
    aside: Sequence[str]
    speed: float
    is_closed: bool
    keys: dict[str, str]


class _FollowedReciter(Reciter):
    """`unsaid` has the sentences that the voice has still to finish."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.unsaid: list[Line] = []

    def _say(self, line: Line, moment: float | None, voice: Announcer | None) -> None:
        if voice:
            self.unsaid.append(line)
            voice.say(line, moment, lambda: self.unsaid.remove(line))


class ReaderPage(GamePage[Place, Reading]):
    def __init__(self, stage: Stage, library: Library) -> None:
        self._browser = Browser(library, _WELCOME)
        self._ears = BrowserInterpreter(self._browser)
        self._reciter = _FollowedReciter(stage)
        super().__init__(self._browser, Place(), self._reciter, self._ears)
        self._view = self._shown(Reading(), 0)
        # The first card is learnt last, so that it decides how a name on two cards is said.
        stage.learn_names(library.teams[::-1])

    def seats(self) -> Sequence[Seat]:
        return [LISTENER]

    def opening(self, resumed: bool) -> Iterable[Input]:
        return [Request(self.loop.now, Verb.WELCOME)]

    def watch(self, event: Reading) -> None:
        self._view = self._shown(event, self._view.reading.number + 1)
        super().watch(event)

    def view(self, seat: str) -> ReaderView | None:
        """With headphones chosen, a Scheme card is not for the room or its television."""
        is_secret = self.presenter.audience(Reading(secret=self._view.deck == Deck.SCHEME))
        if is_secret and seat == SCREEN:
            return None
        sentences = self._view.sentences
        being_said = [line.text for line in self._reciter.unsaid[:1] if line.text in sentences]
        return (
            replace(self._view, line=sentences.index(being_said[0])) if being_said else self._view
        )

    def act(self, seat: str, action: dict[str, Any], at: float) -> Iterable[Input]:
        return self._ears.typed(msgspec.convert(action, Say).say.strip(), at)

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
            KEYS,
        )
