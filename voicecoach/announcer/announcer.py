"""Says lines in order of urgency, on its own thread."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from voicecoach.announcer.lines import Line, Urgency
from voicecoach.announcer.voice import Voice
from voicecoach.announcer.whistle import blow
from voicecoach.audio.speaker import Playback, Speaker
from voicecoach.cards.team import TeamCard
from voicecoach.errors import VoicecoachError

# How long a line may wait before it would only confuse the table.
_STALE_SECONDS = {Urgency.ASIDE: 1.5, Urgency.NORMAL: 60.0}
_URGENT_STALE_SECONDS = 8.0


@dataclass(eq=False)
class _Turn:
    line: Line
    moment: float | None
    queued_at: float
    when_over: Callable[[], None] | None
    whistle: Playback | None = None
    playback: Playback | None = None
    cut: bool = False

    @property
    def is_stale(self) -> bool:
        limit = _STALE_SECONDS.get(self.line.urgency, _URGENT_STALE_SECONDS)
        return not self.line.patient and time.monotonic() - self.queued_at > limit


class Announcer:
    """`complain` is told, once for each cause, why lines are going unspoken."""

    def __init__(
        self, speaker: Speaker, complain: Callable[[str], None], voice: Voice | None = None
    ) -> None:
        self.speaker = speaker
        self.voice = voice or Voice()
        self._complain = complain
        self._complaints: set[str] = set()
        self._change = threading.Condition()
        self._waiting: list[_Turn] = []
        self._current: _Turn | None = None
        self._to_rehearse: deque[Line] = deque()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="announcer", daemon=True)
        self._thread.start()

    def say(
        self, line: Line, moment: float | None = None, when_over: Callable[[], None] | None = None
    ) -> None:
        """Returns at once. `when_over` is called when the line has been said, cut or dropped.

        Lines of the same `moment` are parts of one ruling, and never cut in on each other.
        """
        turn = _Turn(line, moment, time.monotonic(), when_over)
        with self._change:
            others = [each for each in (self._current, *self._waiting) if each and not each.cut]
            is_repeat = not line.patient and any(each.line == line for each in others)
            turn.cut = line.urgency == Urgency.SILENT or not line.spoken or is_repeat
            if line.urgency >= Urgency.URGENT and not turn.cut:
                turn.whistle = self.speaker.play(blow(line.whistle)) if line.whistle else None
                for other in others:
                    if self._gives_way(other, turn):
                        self._cut(other)
            self._waiting.append(turn)
            self._change.notify_all()

    def learn_names(self, cards: Iterable[TeamCard]) -> None:
        """From now on these cards' names are pronounced as names, in any line."""
        self.voice.names.learn(cards)

    def rehearse(self, lines: Iterable[Line]) -> None:
        """Render these while idle, so that they can be said without delay."""
        with self._change:
            self._to_rehearse.extend(lines)
            self._change.notify_all()

    def hush(self) -> None:
        """Cut off what is being said, and drop what was to follow."""
        with self._change:
            for turn in filter(None, (self._current, *self._waiting)):
                self._cut(turn)

    def wait(self) -> None:
        """Until there is nothing left to say."""
        with self._change:
            while not self._closed and (self._current or self._waiting):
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
                if not (turn.cut or turn.is_stale):
                    self._speak(turn)
                if turn.when_over:
                    turn.when_over()
            elif self._to_rehearse:
                self._prepare(self._to_rehearse.popleft())

    def _prepare(self, line: Line) -> None:
        # If it fails, that is told when the line is due.
        with suppress(Exception):
            self.voice.sound(line)

    def _gives_way(self, other: _Turn, urgent: _Turn) -> bool:
        if urgent.moment is not None and urgent.moment == other.moment:
            return False
        if urgent.line.urgency == Urgency.SWEEPING:
            return True
        # An ordinary line that has not begun can still be said afterwards.
        return other.line.urgency < (Urgency.URGENT if other is self._current else Urgency.NORMAL)

    def _next_turn(self) -> _Turn | None:
        urgent = (turn for turn in self._waiting if turn.line.urgency == Urgency.URGENT)
        turn = next(urgent, None) or next(iter(self._waiting), None)
        if turn:
            self._waiting.remove(turn)
        return turn

    def _speak(self, turn: _Turn) -> None:
        line = turn.line
        if line.whistle and not turn.whistle:
            turn.whistle = self.speaker.play(blow(line.whistle))
        try:
            samples = self.voice.sound(line)
        except VoicecoachError as error:
            self._complain_once(str(error))
            return
        except Exception as error:  # One bad line must not silence the rest of the evening.
            self._complain_once(f"The voice failed on a line ({type(error).__name__}).")
            return
        if turn.whistle:
            turn.whistle.wait()
        with self._change:
            if turn.cut:
                return
            playback = turn.playback = self.speaker.play(samples, line.spoken)
            following = next((each.line for each in self._waiting if not each.cut), None)
        # A reading flows better when its next sentence is ready. A ruling must not wait for that.
        if line.patient and following:
            self._prepare(following)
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
