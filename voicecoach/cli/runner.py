"""Running any game in the terminal, on the feed that the options ask for."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext, suppress
from functools import partial

from voicecoach.announcer.lines import Line
from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.sound import RATE, Samples
from voicecoach.cli import feeds
from voicecoach.cli.keys import key_presses
from voicecoach.cli.screen import note, progress
from voicecoach.games.game import Event, Game, Heartbeat, Input, State
from voicecoach.loop import Tick
from voicecoach.session.inbox import Inbox
from voicecoach.session.interpreter import Interpreter
from voicecoach.session.listener import Listener
from voicecoach.session.live.microphones import LiveSound
from voicecoach.session.live.talk_key import TALK_KEY, TalkKey
from voicecoach.session.narrator import Presenter
from voicecoach.session.session import Compere
from voicecoach.storage.journal import Journal

_QUIT = "q"
# One decoding is waited for. It takes this long only on a swamped computer.
_LAST_HEARING_SECONDS = 30
_HOW_TO_TALK = Line(f"Hold the {TALK_KEY.upper()} key while you speak, or tap it first.")


class Host(Compere[State, Event]):
    """A display may read `loop` and `levels_db`."""

    def __init__(
        self,
        game: Game[State, Event],
        state: State,
        presenter: Presenter[Event],
        journal: Journal | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(game, state, presenter, journal, seed)
        self.warn: Callable[[str], None] = note
        self._listener: Listener | None = None
        self._talk_key = TalkKey() if self.stage.wiring.push_to_talk else None

    @property
    def levels_db(self) -> Sequence[float]:
        return self._listener.levels_db if self._listener else ()

    def play(
        self,
        interpreter: Interpreter,
        opening: Iterable[Input] = (),
        display: AbstractContextManager[object] | None = None,
    ) -> None:
        """Until the game or its feed ends. `opening` is taken first.

        `display` is entered while the game is played by microphone or keys.
        """
        self.stage.start_engine(interpreter.vocabulary)
        if self.stage.wiring.typed:
            self._hear_typing(interpreter, opening)
        elif files := self.stage.files:
            with progress("Listening", max(file.seconds or 0 for file in files) or None) as advance:
                self.hear_recordings(interpreter, lambda b: advance(b.shape[1] / RATE), opening)
        else:
            self._hear_live(interpreter, opening, display or nullcontext())

    def on_listening(self) -> None:
        """Called once the microphones are open and the opening has been taken."""

    def hear_recordings(
        self,
        interpreter: Interpreter,
        tap: Callable[[Samples], None],
        opening: Iterable[Input] = (),
    ) -> None:
        self.presenter.patient = True
        listener = self._listen(interpreter, [None] * self.stage.channels)
        self.loop.run(opening)
        self._run(feeds.recordings(self.stage.files, listener, tap))

    def _hear_typing(self, interpreter: Interpreter, opening: Iterable[Input]) -> None:
        self.presenter.patient = not sys.stdin.isatty()
        if self.presenter.patient or not self.presenter.typists_wait:
            self.presenter.prompt_receipts = True
            self.presenter.hand_back = partial(self.loop.announced, at_once=True)
        self.loop.run(opening)
        if sys.stdin.isatty():
            inbox = Inbox(self.loop.now)
            inbox.add(feeds.typing(interpreter, inbox.now))
            self._run(inbox)
        else:
            self._run(feeds.script(interpreter, self.loop.now))

    def _hear_live(
        self,
        interpreter: Interpreter,
        opening: Iterable[Input],
        display: AbstractContextManager[object],
    ) -> None:
        stage, inbox = self.stage, Inbox(self.loop.now)
        with ExitStack() as stack:
            if stage.microphones:
                self._open_microphones(interpreter, inbox, stack)
            if sys.stdin.isatty() and interpreter.takes_lines and not self._talk_key:
                inbox.add(feeds.typing(interpreter, inbox.now))
            elif sys.stdin.isatty():
                keys = stack.enter_context(key_presses())
                inbox.add(self._pressed(keys, interpreter, inbox.now))
            # Ctrl-C is the ordinary way to finish.
            with display, suppress(KeyboardInterrupt):
                self.loop.run(opening)
                if self._talk_key and stage.microphones:
                    self.presenter.remark(_HOW_TO_TALK)
                self.on_listening()
                self._run(inbox)

    def _open_microphones(self, interpreter: Interpreter, inbox: Inbox, stack: ExitStack) -> None:
        """They are heard on a thread of their own until `stack` closes."""
        stage = self.stage
        echoes = [EchoFilter() for _ in range(stage.channels)]
        listener = self._listen(interpreter, echoes)
        assert stage.engine
        stage.engine.follow(lambda: inbox.now() - listener.zero - listener.seconds, self._warn)
        speakers = [voice.speaker for voice in stage.voices]
        sound = LiveSound(stage.microphones, echoes, speakers, self._warn)
        stack.enter_context(closing(sound)).open()
        hearing = inbox.add(feeds.microphones(sound, listener, inbox, self._warn, self._talk_key))
        # Leaving while the recogniser is at work would crash it.
        stack.callback(hearing.join, _LAST_HEARING_SECONDS)
        stack.callback(inbox.closing.set)
        if stage.announcer:
            stage.announcer.speaker.taps.extend(echo.played for echo in echoes)
        names = ", ".join(device.name for device in stage.microphones)
        stage.screen.report({"kind": "listening", "mic": names}, f"Listening on {names}.")

    def _pressed(
        self, keys: Iterable[str], interpreter: Interpreter, now: Callable[[], float]
    ) -> Iterator[Input]:
        for key in keys:
            if key == _QUIT:
                return
            if key == TALK_KEY and self._talk_key:
                self._talk_key.press()
            else:
                yield from interpreter.pressed(key, now())

    def _listen(self, interpreter: Interpreter, echoes: Sequence[EchoFilter | None]) -> Listener:
        assert self.stage.engine
        self._listener = interpreter.listener(self.stage.engine, echoes, self._warn)
        self._listener.zero = self.loop.now
        return self._listener

    def _warn(self, problem: str) -> None:
        """Looks `warn` up late, because a display may take it over."""
        self.warn(problem)
        self.stage.narrate(problem)

    def _run(self, feed: Iterable[Input | Tick]) -> None:
        self.loop.run(feed)
        if self.loop.is_over:
            self.stage.finish_speaking()
        else:
            self.loop.take(Heartbeat(self.loop.now))
