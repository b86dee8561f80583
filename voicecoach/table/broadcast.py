"""What each page is sent. A seat's parts are made for that seat alone."""

import time
from collections.abc import Mapping, Sequence
from functools import lru_cache

import segno
from msgspec.json import encode

from voicecoach.session.devices import Devices
from voicecoach.session.live.dropouts import LOCAL
from voicecoach.session.live.hearing import NO_MODEL, Hearing
from voicecoach.storage.table import Remembered
from voicecoach.table.fetching import Fetching
from voicecoach.table.lobby import Lobby
from voicecoach.table.network import Network
from voicecoach.table.notices import Notices
from voicecoach.table.page import Page
from voicecoach.table.play import Play
from voicecoach.table.seating import Seating
from voicecoach.table.seats import BIG_SCREENS, HOST, Seat

NO_MICROPHONE = "This computer has no microphone in use. Use a phone's, or the buttons."
NO_VOICE = "No speaker could be opened, so rulings are shown but not spoken."

_LEVEL_SECONDS = 0.2


class Broadcast:
    def __init__(
        self,
        devices: Devices,
        network: Network,
        remembered: Remembered,
        lobby: Lobby,
        seating: Seating,
        hearing: Hearing,
        fetching: Fetching,
        notices: Notices,
    ) -> None:
        assert remembered.port
        self._devices, self._remembered, self._lobby = devices, remembered, lobby
        self._seating, self._hearing, self._notices = seating, hearing, notices
        self._fetching = fetching
        self._is_lan, self._address = bool(network.lan), network.address(remembered.port)
        self._is_voiceless = bool(devices.why_silent)
        self._levels, self._levels_at = b"{}", 0.0

    def tell(
        self,
        play: Play | None,
        moment: int,
        seats: Sequence[Seat],
        replies: Mapping[Page, Sequence[bytes]],
    ) -> None:
        keyring, pages = self._seating.keyring, self._seating.pages
        present = {page.seat for page in pages if page.seat}
        tables = {
            is_big: encode(self._table(play, seats, is_big))
            for is_big in {seat in BIG_SCREENS for seat in present}
        }
        for seat in present:
            you = {"seat": seat, "label": keyring.label(seat, seats)}
            parts = {
                "table": tables[seat in BIG_SCREENS],
            }
            # A page whose view cannot be made is not left with another seat's, or another game's.
            parts |= {"view": encode(None), "moment": encode(moment)}
            if play and play.page.has_part(seat):
                with self._notices.reporting_faults():
                    parts["view"] = encode(play.page.view(seat))
            if seat in BIG_SCREENS:
                parts["levels"] = self._current_levels(play)
            for page in pages:
                if page.seat == seat:
                    token = keyring.token(HOST if page.is_window else seat)
                    page.show(
                        parts | {"you": encode(you | {"token": token})}, replies.get(page, ())
                    )

    def _table(self, play: Play | None, seats: Sequence[Seat], is_big: bool) -> dict[str, object]:
        return {
            "game": play.game if play else None,
            "title": self._lobby.title(play.game) if play else None,
            "sitting": self._remembered.sittings,
            "seats": [self._seat(seat, is_big) for seat in seats],
            "lan": self._is_lan,
            "address": self._address,
            "hearing": {
                "state": self._hearing.state,
                "channels": [source.label for source in play.room] if play else [],
                "awaited": sorted(play.dropouts.awaited) if play else [],
            },
            "notices": self._current_notices(play) if is_big else [],
            "games": self._lobby.games,
            "microphones": self._lobby.microphones.view() if is_big and not play else None,
            "saved": self._lobby.saved if is_big and not play else [],
        }

    def _seat(self, seat: Seat, is_big: bool) -> dict[str, object]:
        keys, track = self._seating.keyring.keys(seat), self._seating.phones.get(seat.id)
        code = keys.code if is_big else None
        link = code and f"{self._address}/#{code}"
        return {
            "id": seat.id,
            "label": seat.label,
            "hears": seat.hears,
            "shared": seat.shared,
            "taken": keys.taken,
            "connected": any(page.seat == seat.id for page in self._seating.pages),
            "streaming": bool(track and track.is_live(time.monotonic())),
            "code": code,
            "link": link,
            "qr": link and _qr_code(link),
        }

    def _current_notices(self, play: Play | None) -> list[str]:
        problem = self._hearing.problem
        problem = self._fetching.notice if problem == NO_MODEL else problem
        is_deaf = not (self._devices.microphones or problem or (play and play.room))
        standing = [problem, NO_MICROPHONE if is_deaf else None]
        silent = [NO_VOICE] if self._is_voiceless else []
        return [*filter(None, standing), *silent, *self._notices.current()]

    def _current_levels(self, play: Play | None) -> bytes:
        now = time.monotonic()
        if now - self._levels_at >= _LEVEL_SECONDS:
            tracks = self._seating.phones if play else {}
            if own := self._hearing.local_tracks:
                tracks |= {LOCAL: own[0], f"{LOCAL}-blue": own[-1]}
            since = now - _LEVEL_SECONDS
            levels = {name: round(track.level_db(since)) for name, track in tracks.items()}
            self._levels, self._levels_at = encode(levels), now
        return self._levels


@lru_cache(maxsize=64)
def _qr_code(link: str) -> str:
    # Naming the mask saves trying all eight, on the loop's thread.
    code = segno.make_qr(link, error="m", mask=2)
    return code.svg_data_uri(light="#fff", omitsize=True)
