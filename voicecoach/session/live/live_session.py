"""A session by the real clock, with whichever microphones are live."""

import time
from collections.abc import Sequence
from typing import Any

from voicecoach.session.inbox import Inbox
from voicecoach.session.live.dropouts import LOCAL, Dropouts, Source
from voicecoach.session.live.hearing import Hearing
from voicecoach.session.live.mixer import Route
from voicecoach.session.live.talk_key import TalkKey
from voicecoach.session.session import Session


class LiveSession:
    """Its owner takes what comes to `inbox`, and keeps saying which microphones the room has."""

    def __init__(
        self, session: Session[Any, Any], hearing: Hearing, talk_key: TalkKey | None = None
    ) -> None:
        self.inbox = Inbox(session.loop.now)
        self.dropouts = Dropouts()
        self.room: Sequence[Source] = ()
        self._session, self._hearing, self._talk_key = session, hearing, talk_key

    def start_hearing(self) -> None:
        self._hearing.begin(self._session.interpreter.vocabulary, self.inbox)

    def local_sources(self) -> list[Source]:
        """This computer's microphones, one for each channel."""
        live = (track for track in self._hearing.local_tracks if track.is_live(time.monotonic()))
        return [Source(LOCAL, "This computer", track) for track in live]

    def hear_room(self, room: Sequence[Source]) -> None:
        """Hears these from now on. The game is told if one has dropped out, or has come back."""
        session = self._session
        before, self.room = self.room, () if session.loop.is_over else room
        tracks = tuple(source.track for source in self.room)
        route = Route(session.interpreter, tracks, self._talk_key)
        self._hearing.hear_room(route if tracks else None)
        self.dropouts.notice(before, self.room, time.monotonic())
        deadline = session.game.deadline(session.loop.state)
        session.take(self.dropouts.inputs(self.inbox.now(), session.awaits_microphone, deadline))
