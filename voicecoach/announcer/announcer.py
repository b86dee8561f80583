"""Says lines in order of urgency, on its own thread."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from voicecoach.announcer.lines import Line, Urgency
from voicecoach.announcer.voice import speech
from voicecoach.announcer.whistle import blow
from voicecoach.audio.speaker import Playback, Speaker
from voicecoach.errors import VoicecoachError

# How long a line may wait before it would only confuse the table.
_STALE_SECONDS = {Urgency.ASIDE: 1.5, Urgency.NORMAL: 30.0, Urgency.URGENT: 6.0}


@dataclass(eq=False)
class _Turn:
    line: Line
    stale_at: float
    whistle: Playback | None
    playback: Playback | None = None
    cut: bool = False


class Announcer:
    """`complain` is told, once for each cause, why lines are going unspoken."""

    def __init__(self, speaker: Speaker, complain: Callable[[str], None]) -> None:
        self.speaker = speaker
        self._complain = complain
        self._complaints: set[str] = set()
        self._change = threading.Condition()
        self._waiting: list[_Turn] = []
        self._current: _Turn | None = None
        self._to_rehearse: deque[str] = deque()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="announcer", daemon=True)
        self._thread.start()

    def say(self, line: Line) -> None:
        """Returns at once. The whistle never waits its turn."""
        with self._change:
            if any(turn and turn.line == line for turn in (self._current, *self._waiting)):
                return
            whistle = self.speaker.play(blow(line.whistle)) if line.whistle else None
            if line.urgency == Urgency.URGENT:
                self._waiting = [
                    turn for turn in self._waiting if turn.line.urgency > Urgency.ASIDE
                ]
                if self._current and self._current.line.urgency < Urgency.URGENT:
                    self._cut(self._current)
            stale_at = time.monotonic() + _STALE_SECONDS[line.urgency]
            self._waiting.append(_Turn(line, stale_at, whistle))
            self._change.notify_all()

    def rehearse(self, texts: Iterable[str]) -> None:
        """Render these while idle, so that they can be said without delay."""
        with self._change:
            self._to_rehearse.extend(texts)
            self._change.notify_all()

    def wait(self) -> None:
        """Until there is nothing left to say."""
        with self._change:
            while self._current or self._waiting:
                # An endless wait would not see Ctrl-C on Windows.
                self._change.wait(0.2)

    def close(self) -> None:
        with self._change:
            self._closed = True
            self._waiting.clear()
            if self._current:
                self._cut(self._current)
            self._change.notify_all()
        self._thread.join(timeout=1)

    def _run(self) -> None:
        while True:
            with self._change:
                self._current = None
                self._change.notify_all()
                self._change.wait_for(lambda: self._closed or self._waiting or self._to_rehearse)
                if self._closed:
                    return
                turn = self._current = self._next_turn()
            if turn:
                self._speak(turn)
            elif self._to_rehearse:
                with suppress(VoicecoachError):
                    speech(self._to_rehearse.popleft())

    def _next_turn(self) -> _Turn | None:
        self._waiting = [turn for turn in self._waiting if turn.stale_at > time.monotonic()]
        turn = max(
            self._waiting, key=lambda turn: turn.line.urgency == Urgency.URGENT, default=None
        )
        if turn:
            self._waiting.remove(turn)
        return turn

    def _speak(self, turn: _Turn) -> None:
        try:
            samples = speech(turn.line.text)
        except VoicecoachError as error:
            self._complain_once(str(error))
            return
        if turn.whistle:
            turn.whistle.wait()
        with self._change:
            if turn.cut:
                return
            playback = turn.playback = self.speaker.play(samples, turn.line.text)
        if not playback.wait():
            playback.stop()
            self._complain_once("The speaker was lost. Plug it in and start again to hear rulings.")

    def _cut(self, turn: _Turn) -> None:
        turn.cut = True
        if turn.playback:
            turn.playback.stop()

    def _complain_once(self, problem: str) -> None:
        if problem not in self._complaints:
            self._complaints.add(problem)
            self._complain(problem)
