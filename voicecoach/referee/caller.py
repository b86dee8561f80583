"""Making each call once, as soon as it is safe, while a breath is still being heard."""

from dataclasses import dataclass, replace
from itertools import pairwise

from voicecoach.hearing.words import Heard, Word
from voicecoach.phonetics import fold
from voicecoach.referee.calls import Call, Kind
from voicecoach.referee.referee import Referee

# Words this long before a cut are kept, so that a name or an idiom can straddle it.
_CONTEXT_SECONDS = 2.5
# A gap this long ends a sentence.
_FULL_STOP_SECONDS = 0.5


@dataclass(frozen=True)
class Spoken:
    """A call, the words that it was heard in, and all the words of their stream's `voice`."""

    call: Call
    words: list[Word]
    voice: list[Word]

    @property
    def stream(self) -> int:
        return self.words[0].stream


class Caller:
    """Follows one source. Later hearings of a breath can add calls, but never undo one."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._context: list[Word] = []
        self._made: list[Spoken] = []
        self._closed_until = float("-inf")

    def hear(self, heard: Heard) -> list[Call]:
        return [each.call for each in self.spoken_in(heard)]

    def spoken_in(self, heard: Heard) -> list[Spoken]:
        if (
            self._context
            and heard.words
            and heard.words[0].start - self._context[-1].end > _CONTEXT_SECONDS
        ):
            self._context = []
        words, found, wake_words = [*self._context, *heard.words], [], []
        for stream in sorted({word.stream for word in words}):
            voice = _in_sentences([word for word in words if word.stream == stream])
            reading = self._referee.read(voice)
            has_ended = heard.finished or voice[-1].is_final
            for call in reading.settled + reading.waiting * has_ended:
                own = [word for word in voice if call.start <= word.start <= word.end <= call.end]
                # Another voice may have drowned the rest of the name.
                is_drowned = call.kind == Kind.HALF_NAME and any(w.is_shouted_over for w in own)
                call = replace(call, kind=Kind.NAME if is_drowned else call.kind)
                found.append(Spoken(replace(call, breath=heard.breath), own or voice, voice))
            # People wait for the referee to look round before they give it a command.
            wake_words += [replace(voice[-1], stream=0)] * reading.ends_on_wake_word
        new = self._not_yet_made(found)
        self._made += new
        if heard.finished:
            self._context, self._made = wake_words, []
        elif heard.cut_at is not None:
            self._carry_over(words, heard.cut_at)
        return new

    def _not_yet_made(self, found: list[Spoken]) -> list[Spoken]:
        # Times shift a little between hearings, so a call is first known by what it says.
        for made in self._made:
            if twins := [each for each in found if _is_twin(each.call, made.call)]:
                found.remove(min(twins, key=lambda each: abs(each.call.start - made.call.start)))
        new: list[Spoken] = []
        for each in sorted(found, key=lambda each: -each.call.confidence):
            has_leaked = any(_is_a_leak(each.call, other.call) for other in (*self._made, *new))
            new += [each] * (not has_leaked and _middle(each.call) > self._ruled_until(each))
        return sorted(new, key=lambda each: each.call.start)

    def _ruled_until(self, spoken: Spoken) -> float:
        """A call that an earlier hearing passed over is better late than never."""
        call, may_be_late = spoken.call, spoken.call.kind != Kind.HALF_NAME
        own = (made.call for made in self._made if made.stream == spoken.stream)
        earlier = (made for made in own if not (may_be_late and _ends_before(call, made)))
        return max([self._closed_until, *(made.end for made in earlier)])

    def _carry_over(self, words: list[Word], cut_at: float) -> None:
        horizon = cut_at - _CONTEXT_SECONDS
        self._context = [word for word in words if word.end > horizon]
        # A call that has lost its first word will not be found again, and must not claim a twin.
        since = self._context[0].start if self._context else cut_at
        gone = [made.call.end for made in self._made if made.call.start < since]
        self._made = [made for made in self._made if made.call.start >= since]
        # The first word kept has lost the word before it, which may have made it legal.
        if len(self._context) < len(words) and self._context:
            self._closed_until = min(self._context[0].end, cut_at - 1)
        self._closed_until = max([self._closed_until, *gone])


def _in_sentences(voice: list[Word]) -> list[Word]:
    """While another voice talks, a long gap may have no silence in it for the engine to mark."""
    ended = (
        replace(word, text=word.text.rstrip(".") + ".")
        if after.start - word.end > _FULL_STOP_SECONDS
        else word
        for word, after in pairwise(voice)
    )
    return [*ended, voice[-1]]


def _is_twin(call: Call, made: Call) -> bool:
    return call.means_the_same_as(made) and call.start < made.end + 0.3


def _is_a_leak(call: Call, other: Call) -> bool:
    """One voice may be heard in both streams, and in one of them only in part."""
    if not call.means_the_same_as(other):
        return False
    shorter, longer = sorted((fold(call.text), fold(other.text)), key=len)
    if call.kind == Kind.NAME and shorter not in longer:
        # A name can change streams half way.
        return max(call.start, other.start) < min(call.end, other.end) + _FULL_STOP_SECONDS
    is_at_once = other.start < _middle(call) < other.end or call.start < _middle(other) < call.end
    # "Left" and "back" break one rule, but no voice says both at once.
    return is_at_once and (call.kind != Kind.FOUL or shorter in longer)


def _middle(call: Call) -> float:
    return (call.start + call.end) / 2


def _ends_before(call: Call, made: Call) -> bool:
    return call.end < made.start + min(0.15, (call.end - call.start) / 2)
