"""The thread that hears every microphone at the table, with one recogniser between them."""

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
from voicecoach.session.devices import Stage
from voicecoach.session.inbox import Inbox
from voicecoach.session.live.local_tracks import LocalTracks
from voicecoach.session.live.mixer import Mixer, Route
from voicecoach.table.fetching import NO_MODEL, Fetching

_FAILED = "The recogniser failed, and is being started again."
_REST_SECONDS = 0.01
_RETRY_SECONDS = 3.0
_MOST_ASIDES = 8
# One decoding is waited for. It takes this long only on a swamped computer.
_LAST_HEARING_SECONDS = 30

_log = logging.getLogger(__name__)

State = Literal["off", "starting", "on"]


@dataclass
class _Shift:
    """One game's hearing. It may still be winding down when the next game's begins."""

    inbox: Inbox
    laptop: LocalTracks
    state: State = "off"
    problem: str | None = None
    room: Route | None = None
    # Queued, since one may be over before a busy recogniser has looked up.
    asides: deque[Route] = field(default_factory=lambda: deque(maxlen=_MOST_ASIDES))


class Hearing:
    """Its methods are for the loop's thread, and none but `close` waits."""

    def __init__(self, stage: Stage, warn: Callable[[str], None]) -> None:
        self._stage, self._warn = stage, warn
        self.fetching = Fetching()
        self._store = ModelStore(paths.models())
        self._voice = stage.announcer.speaker if stage.announcer else None
        self._thread: threading.Thread | None = None
        self._shift = self._idle()

    @property
    def state(self) -> State:
        return self._shift.state

    @property
    def problem(self) -> str | None:
        problem = self._shift.problem
        return self.fetching.notice if problem == NO_MODEL else problem

    @property
    def own_tracks(self) -> list[Track]:
        return self._shift.laptop.tracks

    def begin(self, vocabulary: Vocabulary, inbox: Inbox) -> None:
        state: State = "off" if self._lack() else "starting"
        self._shift = _Shift(inbox, self._laptop(), state, self._lack())
        self._thread = inbox.add(self._work(self._shift, vocabulary, self._thread))

    def hear_room(self, patch: Route | None) -> None:
        self._shift.room = patch

    def hear_aside(self, patch: Route) -> None:
        """A private microphone, from its first word until it stops."""
        if self._shift.state != "off":
            self._shift.asides.append(patch)

    def end(self) -> None:
        self._shift.inbox.closing.set()
        self._shift = self._idle()

    def close(self) -> None:
        """Leaving while the recogniser is at work would crash it."""
        self.end()
        if self._thread:
            self._thread.join(_LAST_HEARING_SECONDS)

    def _idle(self) -> _Shift:
        return _Shift(Inbox(0), self._laptop(), "off", self._lack())

    def _lack(self) -> str | None:
        return None if self._store.installed() else NO_MODEL

    def _laptop(self) -> LocalTracks:
        speakers = [voice.speaker for voice in self._stage.voices]
        return LocalTracks(self._stage.microphones, self._stage.channels, speakers, self._warn)

    def _work(
        self, shift: _Shift, vocabulary: Vocabulary, previous: threading.Thread | None
    ) -> Iterator[Input | Tick]:
        if previous:
            previous.join()
        # Trying again takes up a model that is fetched in mid-game.
        while not shift.inbox.closing.is_set():
            try:
                engine = self._engine(vocabulary)
                with shift.laptop.listening():
                    shift.state, shift.problem = "on", None
                    yield from self._listen(shift, engine)
            except VoicecoachError as error:
                shift.state, shift.problem = "off", str(error)
            except Exception:
                _log.exception(_FAILED)
                shift.state, shift.problem = "off", _FAILED
            yield Tick(shift.inbox.now(), float("inf"))
            shift.inbox.closing.wait(_RETRY_SECONDS)

    def _engine(self, vocabulary: Vocabulary) -> PacedEngine:
        if model := choose_model(self._store, self._stage.wiring.engine, vocabulary.language):
            return PacedEngine(model, vocabulary, self._store)
        raise VoicecoachError(NO_MODEL)

    def _listen(self, shift: _Shift, engine: PacedEngine) -> Iterator[Input | Tick]:
        inbox = shift.inbox
        mix = partial(Mixer, engine=engine, game_time=inbox.at, voice=self._voice, warn=self._warn)
        room: Mixer | None = None
        asides: list[Mixer] = []
        try:
            while not inbox.closing.wait(_REST_SECONDS):
                wanted = shift.room
                if room and (room.patch != wanted or room.is_lost):
                    yield from room.finish()
                    room = None
                if wanted:
                    room = room or mix(wanted, is_from_start=False)
                    yield from room.hear(time.monotonic())
                while shift.asides:
                    asides.append(mix(shift.asides.popleft(), is_from_start=True))
                for aside in list(asides):
                    if aside.is_live(time.monotonic()):
                        yield from aside.hear(time.monotonic())
                    else:
                        asides.remove(aside)
                        yield from aside.finish()
                yield Tick(inbox.now(), room.heard_until if room else float("inf"))
        finally:
            for each in filter(None, (room, *asides)):
                each.close()
