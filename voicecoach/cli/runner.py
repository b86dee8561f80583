"""Running any session in the terminal, on typing, recordings, or microphones and keys."""

import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, suppress
from typing import Any

from voicecoach.announcer.lines import Line
from voicecoach.audio.microphone import Microphone
from voicecoach.audio.sound import RATE, Samples
from voicecoach.cli import feeds
from voicecoach.cli.keys import key_presses
from voicecoach.cli.printer import Printer
from voicecoach.cli.screen import progress
from voicecoach.errors import VoicecoachError
from voicecoach.games.game import Input
from voicecoach.loop import InputFaultError, Tick
from voicecoach.session.inbox import Inbox
from voicecoach.session.interpreter import Quit
from voicecoach.session.live.hearing import Hearing
from voicecoach.session.live.live_session import LiveSession
from voicecoach.session.live.talk_key import TALK_KEY, TalkKey
from voicecoach.session.session import Session

_QUIT_KEY = "q"
_HOW_TO_TALK = Line(f"Hold the {TALK_KEY.upper()} key while you speak, or tap it first.")
_LEVEL_SECONDS = 0.15
_SILENCE_DB = -120.0
# A microphone gives its first sound well within this, unless it is lost.
_FIRST_SOUND_SECONDS = 10

_log = logging.getLogger(__name__)


class Runner:
    """`printer` is the session's presenter."""

    def __init__(self, printer: Printer[Any], session: Session[Any, Any]) -> None:
        self._printer, self._session = printer, session
        self._terminal, self._devices = printer.terminal, session.devices
        self._hearing: Hearing | None = None

    @property
    def is_live(self) -> bool:
        """Whether the game is played by microphone or keys. There are no keys in a pipe."""
        devices = self._devices
        has_controls = bool(devices.microphones) or sys.stdin.isatty()
        return has_controls and not (devices.options.typed or devices.files)

    def levels_db(self) -> list[float]:
        """One for each channel that is listened to."""
        tracks = self._hearing.local_tracks if self._hearing else ()
        levels = [track.level_db(time.monotonic() - _LEVEL_SECONDS) for track in tracks]
        return levels or [_SILENCE_DB] * self._devices.channels * bool(self._devices.microphones)

    def run(
        self,
        display: AbstractContextManager[object] | None = None,
        on_listening: Callable[[], None] = lambda: None,
    ) -> None:
        """Until the game or its feed ends.

        If the game `is_live`, `display` is shown, and `on_listening` is called once it has begun.
        """
        devices = self._devices
        self._terminal.start_engine(self._session.interpreter.vocabulary)
        with suppress(Quit):
            if devices.files:
                seconds = max(file.seconds or 0 for file in devices.files)
                with progress("Listening", seconds or None) as advance:
                    self.hear_recordings(lambda block: advance(block.shape[1] / RATE))
            elif self.is_live:
                self._hear_live(display, on_listening)
            else:
                self._take_typing()

    def hear_recordings(self, tap: Callable[[Samples], None]) -> None:
        """The clock is the recordings'. `tap` is given the sound as it is heard."""
        self.hear(
            feeds.tapped(feeds.side_by_side(self._devices.files, self._devices.channels), tap)
        )

    def hear(self, blocks: Iterable[Samples]) -> None:
        session, terminal = self._session, self._terminal
        assert terminal.engine
        echoes = [None] * self._devices.channels
        listener = session.interpreter.listener(terminal.engine, echoes, terminal.warn)
        listener.zero = session.loop.now
        with session.narrator.pacing(patient=True):
            session.begin()
            self._feed(listener.hear(blocks))

    def _take_typing(self) -> None:
        session, is_script = self._session, not sys.stdin.isatty()
        is_prompt = is_script or not session.narrator.typists_wait
        with session.narrator.pacing(patient=is_script, prompt=is_prompt):
            session.begin()
            if is_script:
                self._feed(feeds.script(session.interpreter, session.loop.now))
            else:
                inbox = Inbox(session.loop.now)
                inbox.add(feeds.typing(session.interpreter, inbox.now))
                self._feed(inbox)

    def _hear_live(
        self, display: AbstractContextManager[object] | None, on_listening: Callable[[], None]
    ) -> None:
        session, terminal, microphones = self._session, self._terminal, self._devices.microphones
        talk_key = TalkKey() if terminal.options.push_to_talk else None
        self._hearing = hearing = Hearing(self._devices, terminal.warn, terminal.engine)
        live = LiveSession(session, hearing, talk_key)
        with ExitStack() as stack:
            if microphones:
                stack.callback(hearing.close)
                self._open_microphones(live)
            if sys.stdin.isatty() and session.interpreter.takes_lines and not talk_key:
                live.inbox.add(feeds.typing(session.interpreter, live.inbox.now))
            elif sys.stdin.isatty():
                keys = stack.enter_context(key_presses())
                live.inbox.add(self._pressed(keys, talk_key, live.inbox.now))
            if display:
                stack.enter_context(terminal.screen.showing(display))
            # Ctrl-C is the ordinary way to finish.
            with suppress(KeyboardInterrupt):
                session.begin()
                if talk_key and microphones:
                    self._printer.remark(_HOW_TO_TALK)
                on_listening()
                self._feed(_heard(live, hearing) if microphones else live.inbox)

    def _open_microphones(self, live: LiveSession) -> None:
        # The hearing thread would keep trying one that will not open. Here that is a fault.
        for device in self._devices.microphones:
            with Microphone(device).opened():
                pass
        live.start_hearing()
        deadline = time.monotonic() + _FIRST_SOUND_SECONDS
        while not live.room and time.monotonic() < deadline:
            time.sleep(0.01)
            live.hear_room(live.local_sources())
        names = ", ".join(device.name for device in self._devices.microphones)
        self._terminal.screen.report({"kind": "listening", "mic": names}, f"Listening on {names}.")

    def _pressed(
        self, keys: Iterable[str], talk_key: TalkKey | None, now: Callable[[], float]
    ) -> Iterator[Input]:
        for key in keys:
            if key == _QUIT_KEY:
                return
            if key == TALK_KEY and talk_key:
                talk_key.press()
            else:
                yield from self._session.interpreter.pressed(key, now())

    def _feed(self, feed: Iterable[Input | Tick]) -> None:
        remaining = iter(feed)
        while True:
            try:
                self._session.loop.run(remaining)
                break
            except InputFaultError as fault:
                _log.exception(fault)
        if self._session.loop.is_over:
            self._devices.finish_speaking()
        self._session.save_clock()


def _heard(live: LiveSession, hearing: Hearing) -> Iterator[Input | Tick]:
    for happening in live.inbox:
        yield happening
        if hearing.problem:
            raise VoicecoachError(hearing.problem)
        if isinstance(happening, Tick):
            live.hear_room(live.local_sources())
