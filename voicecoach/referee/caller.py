"""Making each call once, as soon as it is safe, while a breath is still being heard."""

from dataclasses import replace

from voicecoach.hearing.words import Heard, Word
from voicecoach.referee.calls import Call, Kind
from voicecoach.referee.referee import Referee

# Words this long before a cut are kept, so that a name or an idiom can straddle it.
_CONTEXT_SECONDS = 2.5


class Caller:
    """Follows one source. Later hearings of a breath can add calls, but never undo one."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._context: list[Word] = []
        self._made: list[Call] = []
        self._closed_until = float("-inf")

    def hear(self, heard: Heard) -> list[Call]:
        if (
            self._context
            and heard.words
            and heard.words[0].start - self._context[-1].end > _CONTEXT_SECONDS
        ):
            self._context = []
        words = [*self._context, *heard.words]
        reading = self._referee.read(words)
        calls = reading.settled + (reading.waiting if heard.finished else [])
        new = [replace(call, breath=heard.breath) for call in self._not_yet_made(calls)]
        self._made += new
        if heard.finished:
            # People wait for the referee to look round before they give it a command.
            self._context, self._made = words[-1:] if reading.ends_on_wake_word else [], []
        elif heard.cut_at is not None:
            self._carry_over(words, heard.cut_at)
        return new

    def _not_yet_made(self, calls: list[Call]) -> list[Call]:
        # Times shift a little between hearings, so a call is first known by what it says.
        for made in self._made:
            if twins := [call for call in calls if _is_twin(call, made)]:
                calls.remove(min(twins, key=lambda call: abs(call.start - made.start)))
        return [call for call in calls if (call.start + call.end) / 2 > self._ruled_until(call)]

    def _ruled_until(self, call: Call) -> float:
        """A call that an earlier hearing passed over is better late than never."""
        may_be_late = call.kind != Kind.HALF_NAME
        earlier = (made for made in self._made if not (may_be_late and _ends_before(call, made)))
        return max([self._closed_until, *(made.end for made in earlier)])

    def _carry_over(self, words: list[Word], cut_at: float) -> None:
        horizon = cut_at - _CONTEXT_SECONDS
        self._context = [word for word in words if word.end > horizon]
        self._made = [call for call in self._made if call.end > horizon]
        # The first word kept has lost the word before it, which may have made it legal.
        if len(self._context) < len(words) and self._context:
            self._closed_until = min(self._context[0].end, cut_at - 1)


def _is_twin(call: Call, made: Call) -> bool:
    return call.means_the_same_as(made) and call.start < made.end + 0.3


def _ends_before(call: Call, made: Call) -> bool:
    return call.end < made.start + min(0.15, (call.end - call.start) / 2)
