"""Running a sitting in real time: its clock, its pages' actions and its microphones."""

import time
from collections.abc import Iterable, Mapping
from typing import Any

from voicecoach.audio.track import Track
from voicecoach.games.game import Heartbeat, Input
from voicecoach.loop import Tick
from voicecoach.session.inbox import Inbox
from voicecoach.session.interpreter import Interpreter
from voicecoach.session.live.dropouts import Dropouts, Source, room_sources
from voicecoach.session.live.hearing import Hearing
from voicecoach.session.live.mixer import Route
from voicecoach.table.game_page import GamePage
from voicecoach.table.seats import Hears


class Play:
    def __init__(self, game: str, sitting: GamePage[Any, Any], hearing: Hearing) -> None:
        self.game, self.sitting = game, sitting
        self.roll_call = Dropouts()
        self.room: list[Source] = []
        self._hearing = hearing
        self._inbox = Inbox(sitting.loop.now)
        self._private: set[Track] = set()

    def begin(self, resumed: bool) -> None:
        self.sitting.loop.run(self.sitting.opening(resumed))
        if self.sitting.interpreter:
            self._hearing.begin(self.sitting.interpreter.vocabulary, self._inbox)

    def advance(self, phones: Mapping[str, Track]) -> bool:
        """Take what has been heard, and the time that has passed. True if the game was stepped."""
        loop = self.sitting.loop
        before = loop.steps
        self._take(self._inbox.waiting())
        if self.sitting.interpreter:
            self._connect_microphones(self.sitting.interpreter, phones)
        return loop.steps != before

    def act(self, seat: str, action: dict[str, Any], arrived: float) -> None:
        self._take(self.sitting.act(seat, action, self._inbox.at(arrived)))

    def end(self) -> None:
        self._hearing.end()
        try:
            self._take([Heartbeat(self.sitting.loop.now)])
        finally:
            self.sitting.close()

    def _take(self, happenings: Iterable[Input | Tick]) -> None:
        for happening in happenings:
            if not self.sitting.loop.is_over:
                self.sitting.loop.take(happening)

    def _connect_microphones(self, interpreter: Interpreter, phones: Mapping[str, Track]) -> None:
        sitting, now = self.sitting, time.monotonic()
        if sitting.loop.is_over:
            self.room = []
            self._hearing.hear_room(None)
            return
        seats, before = sitting.seats(), self.room
        live = {seat: track for seat, track in phones.items() if track.is_live(now)}
        laptop = [track for track in self._hearing.own_tracks if track.is_live(now)]
        self.room = room_sources([seat for seat in seats if seat.hears == Hears.ROOM], live, laptop)
        tracks = tuple(source.track for source in self.room)
        self._hearing.hear_room(Route(interpreter, tracks) if tracks else None)
        private = {seat.id for seat in seats if seat.hears == Hears.PRIVATE}
        self._connect_private({seat: live[seat] for seat in private & live.keys()})
        self.roll_call.notice(before, self.room, now)
        at, deadline = self._inbox.now(), sitting.game.deadline(sitting.loop.state)
        self._take(self.roll_call.inputs(at, sitting.awaits_microphone, deadline))

    def _connect_private(self, phones: Mapping[str, Track]) -> None:
        for seat, track in phones.items():
            if track not in self._private and (ears := self.sitting.private_interpreter(seat)):
                self._hearing.hear_aside(Route(ears, (track,)))
        self._private = set(phones.values())
