"""What the table says to the referee in its own words: answers, and commands that are not listed.

The recogniser listens for shouts and listed commands, so such talk is transcribed afresh.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import fmean

from voicecoach.games.match.answers import plain
from voicecoach.games.match.commands import answer_from, is_other_talk, order_from, spoken_commands
from voicecoach.games.match.inputs import Nonsense, Order, Verb
from voicecoach.games.match.setup import Setup
from voicecoach.hearing.words import Heard, Word
from voicecoach.referee.address import addressed
from voicecoach.referee.commands import Commands

# Much sounds like these, or begins with them: "referee, no, he didn't shoot".
_OPENINGS = (
    *(Verb.YES, Verb.NO, Verb.CORRECT, Verb.WRONG, Verb.SHOT_BY, Verb.SHOOTS),
    *(Verb.OVERRULE, Verb.WHY, Verb.CHECK),
)
# People wait this long for the referee to look round, and an answer is shorter than this.
_WAIT_SECONDS = _ANSWER_SECONDS = 2.5
_MARGIN_SECONDS = 0.3
# A transcript below the first is noise, and below the second may have one short word wrong.
_SPEECH, _SURE = 0.4, 0.75


@dataclass
class _Request:
    """Talk with the wake word in it. `listed` is the command that it was first taken for."""

    channel: int
    start: float
    end: float
    listed: Order | None = None
    transcripts: list[str] = field(default_factory=list)


class TableTalk:
    """Times are on the loop's clock. `transcribe` is given a channel, a start and an end."""

    def __init__(
        self,
        setup: Setup,
        transcribe: Callable[[int, float, float], list[Word]],
        is_asking: Callable[[float], bool],
    ) -> None:
        self._setup, self._transcribe, self._is_asking = setup, transcribe, is_asking
        self._commands = Commands(setup.wake_word, spoken_commands(setup))
        self._request: _Request | None = None
        # Both microphones hear the same talk.
        self._answered_until = float("-inf")

    def may_obey(self, listed: Order | Nonsense, channel: int, start: float) -> bool:
        """False if a listed command has been dealt with, or must wait for its sentence to end."""
        if (start + listed.at) / 2 < self._answered_until:
            return False
        if isinstance(listed, Order) and listed.command.verb in _OPENINGS:
            self._request = _Request(channel, start, listed.at, listed)
            return False
        self._request, self._answered_until = None, listed.at
        return True

    def hear(self, channel: int, breath: Heard, said: set[str]) -> Iterator[Order | Nonsense]:
        """`breath` has ended, and the referee's own lines `said` may have echoed in it."""
        words = [word for word in breath.words if word.start > self._answered_until]
        if not words:
            return
        start, end = words[0].start, max(word.end for word in words)
        # However doubtful: the transcript decides.
        wakes = [word for word in words if self._said_to_me([Word(word.text)]) is not None]
        if wakes and not self._request:
            self._request = _Request(channel, max(start, wakes[0].start - _WAIT_SECONDS), end)
        if (request := self._request) and request.channel == channel:
            request.end = end
            request.transcripts += [word.transcript for word in words if word.transcript]
            is_over = breath.finished or end - request.start > _WAIT_SECONDS
            yield from self.settle(may_wait=True) if is_over else ()
        elif not request and breath.finished and len(words) == len(breath.words):
            is_due = end - start < _ANSWER_SECONDS and self._is_asking(end)
            yield from self._answer(channel, words, end, said) if is_due else ()

    def pass_time(self, heard_until: float) -> Iterator[Order | Nonsense]:
        if self._request and heard_until > self._request.end + _WAIT_SECONDS:
            yield from self.settle()

    def interrupt(self) -> Iterator[Order | Nonsense]:
        """A later call has come, and must not overtake a command."""
        if self._request and self._request.listed:
            yield from self.settle()

    def settle(self, may_wait: bool = False) -> Iterator[Order | Nonsense]:
        """Obeys or answers whatever has been said to the referee."""
        if not (request := self._request):
            return
        words = self._transcript(request.channel, request.start, request.end)
        wanted = self._said_to_me(words)
        if wanted == "" and may_wait and not request.listed:
            return
        self._request, self._answered_until = None, request.end
        is_sure = wanted is not None and min(word.confidence for word in words) >= _SPEECH
        # Its own words, else a listed command that they sound like, else the first hearing's.
        found = (each.text for each in self._commands.find(words))
        texts = [wanted, *(t for t in found if not is_other_talk(t, words, self._setup))]
        if request.listed and not is_sure:
            texts += [self._said_to_me([Word(text)]) for text in request.transcripts[-1:]]
        orders = [order_from(t, request.end, self._setup, True) for t in texts if t is not None]
        understood = (order for order in orders if isinstance(order, Order))
        fallback = orders[0] if orders and (is_sure or not request.listed) else request.listed
        if best := next(understood, fallback):
            yield best

    def _said_to_me(self, words: list[Word]) -> str | None:
        return addressed(words, self._setup.wake_word)

    def _answer(
        self, channel: int, words: list[Word], end: float, said: set[str]
    ) -> Iterator[Order]:
        transcript = self._transcript(channel, words[0].start, end)
        sure = [word.confidence for word in transcript]
        if not sure:
            return
        texts = [_text(transcript)] * (fmean(sure) >= _SPEECH)
        if min(sure) < _SURE and "?" not in _text(transcript):
            # The first hearing knows the game's words, which helps with a lone "four" or "wrong".
            texts += [word.transcript for word in words if word.transcript]
            texts += [_text(words)] * (min(word.confidence for word in words) >= _SPEECH)
        for text in texts:
            if any(f" {plain(text)} " in f" {plain(line)} " for line in said):
                return
            if order := answer_from(text, end, self._setup, spoken=True):
                self._answered_until = end
                yield order
                return

    def _transcript(self, channel: int, start: float, end: float) -> list[Word]:
        return self._transcribe(channel, start - _MARGIN_SECONDS, end + _MARGIN_SECONDS)


def _text(words: list[Word]) -> str:
    return " ".join(word.text for word in words)
