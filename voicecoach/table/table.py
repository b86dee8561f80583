"""The loop's thread at the table: it takes the pages' messages and steps the game in play."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import msgspec

from voicecoach.errors import VoicecoachError
from voicecoach.loop import InputFaultError
from voicecoach.notes import note
from voicecoach.session.devices import Devices
from voicecoach.session.live.hearing import Hearing
from voicecoach.storage.table import Chosen, InPlay, Remembered
from voicecoach.table import messages
from voicecoach.table.backlog import Backlog
from voicecoach.table.broadcast import Broadcast
from voicecoach.table.fetching import Fetching
from voicecoach.table.game_page import GamePage
from voicecoach.table.lobby import Lobby
from voicecoach.table.messages import Message
from voicecoach.table.moments import Moments, StaleError
from voicecoach.table.network import Network
from voicecoach.table.notices import FAULT, Notices
from voicecoach.table.page import Page
from voicecoach.table.play import Play
from voicecoach.table.seating import Seating
from voicecoach.table.seats import CAMERA, HOST, SCREEN, TELEVISION, Seat

# A deadline is fired at the first tick after it.
_TICK_SECONDS = 0.01
# Clocks and levels change without a step.
_REFRESH_SECONDS = 0.2
# While messages pour in, pages are told no more often than this.
_BUSY_SECONDS = 0.02


class Table:
    """Other threads may `post`, `stop` and ask `seat_of`. Everything else happens inside `run`."""

    def __init__(
        self,
        devices: Devices,
        notices: Notices,
        lobby: Lobby,
        network: Network,
        remembered: Remembered,
        save: Callable[[Remembered], None],
    ) -> None:
        self._devices, self._lobby, self._remembered = devices, lobby, remembered
        self._write = save
        self._notices, self._fetching = notices, Fetching()
        self._hearing = Hearing(devices, self._notices.warn)
        self._seating = Seating(remembered, self._save)
        self._broadcast = Broadcast(
            devices,
            network,
            remembered,
            lobby,
            self._seating,
            self._hearing,
            self._fetching,
            notices,
        )
        self._backlog = Backlog()
        self._replies: defaultdict[Page, list[bytes]] = defaultdict(list)
        self._play: Play | None = None
        self._moments = Moments()
        self._seated: list[Seat] = []
        self._is_stopping = False

    @property
    def _game_page(self) -> GamePage[Any, Any] | None:
        return self._play.page if self._play else None

    def post(self, page: Page, message: Message | None, arrived: float) -> None:
        self._backlog.put(page, message, arrived)

    def seat_of(self, token: str) -> str | None:
        return self._seating.keyring.holder(token)

    def stop(self) -> None:
        self._is_stopping = True

    def run(self, may_fetch: bool = False) -> None:
        """Until it is stopped or interrupted. The game in play is then kept for next time."""
        try:
            if self._devices.why_silent:
                note(self._devices.why_silent)
            self._lobby.look_for_saved()
            if in_play := self._remembered.in_play:
                with self._surviving_faults():
                    self._open(in_play, is_new=False)
            fetching = self._fetching.if_needed(self._devices.options.engine)
            with fetching if may_fetch else nullcontext():
                self._serve()
        finally:
            try:
                if self._play:
                    self._play.end()
            finally:
                self._hearing.close()

    def _serve(self) -> None:
        told_at, has_news = 0.0, False
        while not self._is_stopping:
            posted = self._backlog.get(_TICK_SECONDS if self._play else _REFRESH_SECONDS)
            with self._surviving_faults():
                if self._play:
                    has_news |= self._play.advance(self._seating.phones)
            self._follow_people()
            if posted:
                self._receive(*posted)
                self._follow_people()
                has_news = True
            waited = time.monotonic() - told_at
            is_due = has_news and (self._backlog.is_empty or waited > _BUSY_SECONDS)
            if is_due or waited > _REFRESH_SECONDS:
                with self._surviving_faults():
                    moment = self._moments.now(self._game_page)
                    self._broadcast.tell(self._play, moment, self._seats(), self._replies)
                    self._replies.clear()
                told_at, has_news = time.monotonic(), False

    def _follow_people(self) -> None:
        """The line-up may have changed, and no page may act or be told anything before this."""
        if (seats := self._seats()) != self._seated:
            self._seated = seats
            for seat in self._seating.follow(seats):
                self._excuse(seat)
        if self._play:
            self._play.page.taken = self._seating.keyring.taken

    def _receive(self, page: Page, message: Message | None, arrived: float) -> None:
        if message is None:
            self._seating.remove(page)
        elif page.seat:
            self._replies[page].append(self._reply(page, message, arrived))
        elif not page.is_dismissed:
            hello = message if isinstance(message, messages.Hello) else messages.Hello()
            if self._seating.admit(page, hello, self._seats()):
                self._replies[page].append(msgspec.json.encode({"id": message.id}))
            if page.seat == HOST and not self._play:
                self._lobby.look_for_saved()

    def _reply(self, page: Page, message: Message, arrived: float) -> bytes:
        try:
            result = self._obey(page, message, arrived)
            return msgspec.json.encode({"id": message.id, "result": result})
        except StaleError as error:
            return msgspec.json.encode({"id": message.id, "problem": str(error), "stale": True})
        except VoicecoachError as error:
            problem = str(error)
        except OSError as error:
            problem = f"{error.filename or 'A file'}: {error.strerror}. Check the disk."
        except msgspec.ValidationError as error:
            problem = f"The table did not understand that: {error}."
        except Exception as fault:
            # One page's odd message must not end everybody's game.
            self._notices.report(fault)
            problem = FAULT
        return msgspec.json.encode({"id": message.id, "problem": problem})

    def _obey(self, page: Page, message: Message, arrived: float) -> object:
        seat = next((seat for seat in self._seats() if seat.id == page.seat), None)
        self._moments.check_same_game(self._game_page, message.moment)
        match message:
            case _ if page.seat == SCREEN:
                raise VoicecoachError("This screen only watches. Use the host's computer.")
            case messages.Act(action=action):
                if not (self._play and page.seat and self._play.page.has_part(page.seat)):
                    raise VoicecoachError("This seat has no part in a game just now.")
                self._moments.check_same_target(self._play.page, page.seat, action, message.moment)
                self._play.act(page.seat, action, arrived)
            case messages.Microphone(on=True):
                if not (seat and seat.hears):
                    raise VoicecoachError("This seat needs no microphone just now.")
                self._seating.open_microphone(page)
            case messages.Microphone():
                self._seating.close_microphone(page)
                self._excuse(page.seat)
            case _ if page.seat != HOST:
                raise VoicecoachError("Only the host can do that.")
            case _:
                return self._obey_host(message)
        return None

    def _obey_host(self, message: Message) -> object:
        match message:
            case messages.Ask():
                return self._lobby.answer(message.game, message.question)
            case messages.Start():
                self._open(InPlay(message.game, choices=message.choices))
            case messages.Resume():
                wanted = InPlay(message.game, message.journal)
                if wanted != self._remembered.in_play:
                    self._open(wanted)
            case messages.Leave():
                self._leave()
            case messages.NewCode():
                self._seating.renew(message.seat, self._seats())
                self._excuse(message.seat)
            case messages.UseMicrophones():
                if self._play:
                    raise VoicecoachError("Leave the game first. It can be resumed.")
                chosen = Chosen(message.names, message.stereo)
                self._lobby.microphones.use(chosen)
                self._remembered.microphones = chosen
                self._save()
        return None

    def _seats(self) -> list[Seat]:
        return [*(self._play.page.seats() if self._play else ()), TELEVISION, CAMERA]

    def _save(self) -> None:
        """Only a restart needs the file, so the table goes on without it."""
        try:
            self._write(self._remembered)
        except OSError as error:
            self._notices.warn(
                f"The table's seats cannot be saved: {error.strerror}. Check the disk."
            )

    def _excuse(self, seat: str | None) -> None:
        if self._play and seat:
            self._play.dropouts.excuse(seat)

    def _open(self, wanted: InPlay, is_new: bool = True) -> None:
        """If it cannot be opened, the game in play goes on."""
        page = self._lobby.open(wanted)
        self._seating.follow(page.seats())
        if is_new and not wanted.journal:
            self._seating.free_abandoned(page.seats())
        page.taken = self._seating.keyring.taken
        self._end_play()
        self._play = Play(wanted.game, page, self._hearing)
        journal = page.session.journal
        kept = InPlay(wanted.game, journal.path.name) if journal else wanted
        self._remembered.in_play = kept
        self._remembered.sittings += is_new
        self._save()
        self._play.begin()

    def _leave(self) -> None:
        self._end_play()
        self._remembered.in_play = None
        self._lobby.look_for_saved()
        self._save()

    def _end_play(self) -> None:
        play, self._play = self._play, None
        if play:
            try:
                play.end()
            except VoicecoachError as error:
                self._notices.warn(str(error))
            except Exception as fault:
                self._notices.report(fault)
            self._devices.hush()

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        """Only a game that cannot go on, say on a full disk, is left. It can be resumed."""
        try:
            yield
        except InputFaultError as fault:
            self._notices.report(fault)
        except VoicecoachError as error:
            self._notices.warn(str(error))
            self._leave()
        except Exception as fault:
            if not self._remembered.in_play:
                raise
            self._notices.report(fault)
            self._leave()
