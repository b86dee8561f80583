"""A game in play at the table: its pages' actions, and which microphones it is heard by."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

from voicecoach.audio.track import Track
from voicecoach.session.live.dropouts import Source
from voicecoach.session.live.hearing import Hearing
from voicecoach.session.live.live_session import LiveSession
from voicecoach.session.live.mixer import Route
from voicecoach.table.game_page import GamePage
from voicecoach.table.seats import Hears, Seat


class Play(LiveSession):
    def __init__(self, game: str, page: GamePage[Any, Any], hearing: Hearing) -> None:
        super().__init__(page.session, hearing)
        self.game, self.page = game, page
        self._private: set[Track] = set()

    def begin(self) -> None:
        try:
            self._session.begin()
        finally:
            self.start_hearing()

    def advance(self, phones: Mapping[str, Track]) -> bool:
        """Takes what has been heard, and the time that has passed. True if the game was stepped."""
        before = self.page.loop.steps
        self._session.take(self.inbox.waiting())
        seats, now = self.page.seats(), time.monotonic()
        live = {seat: track for seat, track in phones.items() if track.is_live(now)}
        in_the_room = [seat for seat in seats if seat.hears == Hears.ROOM]
        self.hear_room(room_sources(in_the_room, live, self.local_sources()))
        private = {seat.id for seat in seats if seat.hears == Hears.PRIVATE}
        self._hear_private({seat: live[seat] for seat in private & live.keys()})
        return self.page.loop.steps != before

    def act(self, seat: str, action: dict[str, Any], arrived: float) -> None:
        self._session.take(self.page.act(seat, action, self.inbox.at(arrived)))

    def end(self) -> None:
        self._hearing.end()
        try:
            self._session.save_clock()
        finally:
            self.page.close()

    def _hear_private(self, phones: Mapping[str, Track]) -> None:
        for seat, track in phones.items():
            if track not in self._private and (interpreter := self.page.private_interpreter(seat)):
                self._hearing.hear_private(Route(interpreter, (track,)))
        self._private = set(phones.values())


def room_sources(
    seats: Sequence[Seat], phones: Mapping[str, Track], local: Sequence[Source]
) -> Sequence[Source]:
    """One for each channel. The laptop stands in for a missing phone, and a lone one is shared."""
    if not any(seat.id in phones for seat in seats):
        return local[: max(len(seats), 1)]
    return [
        Source(seat.id, f"{seat.person or seat.label}'s phone", phones[seat.id])
        if seat.id in phones
        else local[min(channel, len(local) - 1)]
        for channel, seat in enumerate(seats)
        if seat.id in phones or local
    ]
