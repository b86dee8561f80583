"""The pages that have a seat, and whose microphone is on."""

from collections.abc import Callable, Sequence

from voicecoach.audio.track import Track
from voicecoach.errors import VoicecoachError
from voicecoach.storage.table import Remembered
from voicecoach.table.keyring import OLD_TOKEN, Keyring
from voicecoach.table.messages import Hello
from voicecoach.table.page import Page
from voicecoach.table.seats import HOST, Seat

SEAT_TAKEN = "A phone has this seat. To play it here, give it a new code under Join."


class Seating:
    def __init__(self, remembered: Remembered, save: Callable[[], None]) -> None:
        self.keyring = Keyring(remembered, save)
        self.pages: list[Page] = []

    @property
    def phones(self) -> dict[str, Track]:
        return {page.seat: page.track for page in self.pages if page.seat and page.track}

    def admit(self, page: Page, hello: Hello, offered: Sequence[Seat]) -> bool:
        try:
            seat = self.keyring.admit(hello.key, hello.token, page.address, offered)
        except VoicecoachError as error:
            page.dismiss(str(error))
            return False
        page.is_window = seat == HOST and bool(hello.seat)
        page.seat = hello.seat if page.is_window else seat
        self.pages.append(page)
        self.keyring.note_seen(seat)
        self.follow(offered)
        return not page.is_dismissed

    def follow(self, offered: Sequence[Seat]) -> list[str]:
        """Moves each device to its person's seat, and gives the seats that were left."""
        moves = self.keyring.follow(offered)
        for page in list(self.pages):
            assert page.seat
            if not page.is_window:
                page.seat = moves.get(page.seat, page.seat)
            elif not self.keyring.is_free(page.seat):
                self._dismiss(page, SEAT_TAKEN)
        return list(moves)

    def remove(self, page: Page) -> None:
        if page.track:
            page.track.cut_off()
        if page.seat and page in self.pages:
            self.pages.remove(page)
            if not page.is_window:
                self.keyring.note_seen(page.seat)

    def free_abandoned(self, seats: Sequence[Seat]) -> None:
        """For a new game: last week's red coach should not be sent tonight's schemes."""
        present = {page.seat for page in self.pages}
        self.keyring.forget_benched(present)
        for seat in seats:
            if seat.id not in present and self.keyring.is_abandoned(seat):
                self.keyring.renew(seat)

    def renew(self, wanted: str, offered: Sequence[Seat]) -> None:
        """Whoever has the seat loses it."""
        if not (seat := next((seat for seat in offered if seat.id == wanted), None)):
            raise VoicecoachError("This game has no such seat.")
        self.keyring.renew(seat)
        for page in [page for page in self.pages if page.seat == wanted]:
            self._dismiss(page, OLD_TOKEN)

    def open_microphone(self, page: Page) -> None:
        """A seat has one. A phone that is back takes over from its own dead line."""
        for other in self.pages:
            if other.seat == page.seat and other.track:
                other.track.cut_off()
                other.track = None
        page.track = Track()

    def close_microphone(self, page: Page) -> None:
        if page.track:
            page.track.finish()
        page.track = None

    def _dismiss(self, page: Page, why: str) -> None:
        self.close_microphone(page)
        self.remove(page)
        page.dismiss(why)
