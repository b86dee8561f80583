"""The thread that hears every live microphone, with one recogniser between them."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from voicecoach import paths
from voicecoach.audio.track import Track
from voicecoach.errors import VoicecoachError
from voicecoach.games.game import Input
from voicecoach.hearing.engines import choose_model
from voicecoach.hearing.pace import PacedEngine
from voicecoach.hearing.store import ModelStore
from voicecoach.hearing.words import Vocabulary
from voicecoach.loop import Tick
from voicecoach.session.devices import Devices
from voicecoach.session.inbox import Inbox
from voicecoach.session.interpreter import Quit
from voicecoach.session.live.local_tracks import LocalTracks
from voicecoach.session.live.mixer import Mixer, Route

NO_MODEL = (
    "No speech model is installed, so the referee cannot hear. The buttons still play. "
    "To be heard, run: voicecoach models get whisper"
)
_FAILED = "The recogniser failed, and is being started again."
_REST_SECONDS = 0.01
_RETRY_SECONDS = 3.0
_MOST_PRIVATE = 8
# One decoding is waited for. It takes this long only on a swamped computer.
_LAST_HEARING_SECONDS = 30

_log = logging.getLogger(__name__)

State = Literal["off", "starting", "on"]


@dataclass
class _Run:
    """One game's hearing. It may still be winding down when the next game's begins."""

    inbox: Inbox
    local: LocalTracks
    state: State = "off"
    problem: str | None = None
    room: Route | None = None
    # Queued, since one may be over before a busy recogniser has looked up.
    private: deque[Route] = field(default_factory=lambda: deque(maxlen=_MOST_PRIVATE))


class Hearing:
    """Its methods are for the loop's thread, and none but `close` waits.

    With no `engine`, one is started for each game, from whatever model is installed by then.
    """

    def __init__(
        self, devices: Devices, warn: Callable[[str], None], engine: PacedEngine | None = None
    ) -> None:
        self._devices, self._warn, self._ready_engine = devices, warn, engine
        self._store = ModelStore(paths.models())
        self._voice = devices.announcer.speaker if devices.announcer else None
        self._thread: threading.Thread | None = None
        self._run = self._idle()

    @property
    def state(self) -> State:
        return self._run.state

    @property
    def problem(self) -> str | None:
        return self._run.problem

    @property
    def local_tracks(self) -> list[Track]:
        return self._run.local.tracks

    def begin(self, vocabulary: Vocabulary, inbox: Inbox) -> None:
        state: State = "off" if self._lack() else "starting"
        self._run = _Run(inbox, LocalTracks(self._devices, self._warn), state, self._lack())
        self._thread = inbox.add(self._work(self._run, vocabulary, self._thread))

    def hear_room(self, route: Route | None) -> None:
        self._run.room = route

    def hear_private(self, route: Route) -> None:
        """A private microphone, from its first word until it stops."""
        if self._run.state != "off":
            self._run.private.append(route)

    def end(self) -> None:
        self._run.inbox.closing.set()
        self._run = self._idle()

    def close(self) -> None:
        """Leaving while the recogniser is at work would crash it."""
        self.end()
        if self._thread:
            self._thread.join(_LAST_HEARING_SECONDS)

    def _idle(self) -> _Run:
        return _Run(Inbox(0), LocalTracks(self._devices, self._warn), "off", self._lack())

    def _lack(self) -> str | None:
        return None if self._store.installed() else NO_MODEL

    def _work(
        self, run: _Run, vocabulary: Vocabulary, previous: threading.Thread | None
    ) -> Iterator[Input | Tick]:
        if previous:
            previous.join()
        # Trying again takes up a model that is fetched in mid-game.
        while not run.inbox.closing.is_set():
            try:
                engine = self._engine(vocabulary)
                with run.local.listening():
                    run.state, run.problem = "on", None
                    yield from self._listen(run, engine)
            except Quit:
                raise
            except VoicecoachError as error:
                run.state, run.problem = "off", str(error)
            except Exception:
                _log.exception(_FAILED)
                run.state, run.problem = "off", _FAILED
            yield Tick(run.inbox.now(), float("inf"))
            run.inbox.closing.wait(_RETRY_SECONDS)

    def _engine(self, vocabulary: Vocabulary) -> PacedEngine:
        if self._ready_engine:
            return self._ready_engine
        if model := choose_model(self._store, self._devices.options.engine, vocabulary.language):
            return PacedEngine(model, vocabulary, self._store)
        raise VoicecoachError(NO_MODEL)

    def _listen(self, run: _Run, engine: PacedEngine) -> Iterator[Input | Tick]:
        inbox = run.inbox
        mix = partial(Mixer, engine=engine, game_time=inbox.at, voice=self._voice, warn=self._warn)
        room: Mixer | None = None
        private: list[Mixer] = []
        try:
            while not inbox.closing.wait(_REST_SECONDS):
                wanted = run.room
                if room and (room.route != wanted or room.is_lost):
                    yield from room.finish()
                    room = None
                if wanted:
                    room = room or mix(wanted, is_from_start=False)
                    yield from room.hear(time.monotonic())
                while run.private:
                    private.append(mix(run.private.popleft(), is_from_start=True))
                for each in list(private):
                    if each.is_live(time.monotonic()):
                        yield from each.hear(time.monotonic())
                    else:
                        private.remove(each)
                        yield from each.finish()
                yield Tick(inbox.now(), room.heard_until if room else float("inf"))
        finally:
            for each in filter(None, (room, *private)):
                each.close()
