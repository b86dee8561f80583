"""A coach's speech, typing and keys as a drill's inputs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile

from voicecoach.audio.echo import EchoFilter
from voicecoach.games.drills.inputs import Answer, Request, Shout, Wish
from voicecoach.games.drills.phrases import (
    Steering,
    is_hesitation,
    steerings,
    wish_in,
    with_drill_talk,
)
from voicecoach.games.game import Input
from voicecoach.hearing.words import Engine, Word
from voicecoach.referee.caller import Caller
from voicecoach.referee.calls import Call, Kind
from voicecoach.referee.referee import Referee
from voicecoach.referee.tokens import keys_of
from voicecoach.session.interpreter import Interpreter
from voicecoach.session.listener import Breath, Listener

KEYS = {"h": Wish.HELP, "a": Wish.REPEAT, "s": Wish.SKIP, "p": Wish.PAUSE, " ": Wish.READY}

# A player holds still while he listens: "that's it, pass" is timed from "that's".
_LONGEST_RUN_UP_SECONDS = 1.5
_TALKED_OVER = 0.5


class DrillInterpreter(Interpreter):
    def __init__(self, referee: Referee) -> None:
        self.vocabulary = with_drill_talk(referee.vocabulary)
        self._referee, self._caller = referee, Caller(referee)
        self._echo: tuple[EchoFilter, Listener] | None = None
        self._lines = 0
        self._steered_until = self._heard_until = float("-inf")

    def listener(
        self, engine: Engine, echoes: Sequence[EchoFilter | None], warn: Callable[[str], None]
    ) -> Listener:
        listener = super().listener(engine, echoes, warn)
        self._echo = (echoes[0], listener) if echoes[0] else None
        return listener

    def pressed(self, key: str, at: float) -> Iterator[Input]:
        if key in KEYS:
            yield Request(at, KEYS[key])

    def typed(self, line: str, at: float) -> Iterator[Input]:
        # The words' places stand in for times, to keep calls and steers in order.
        words = [Word(text, place, place + 1) for place, text in enumerate(line.split())]
        calls = self._calls(words)
        if wish := _wish(words, calls):
            yield Request(at, wish)
            return
        self._lines += 1
        steers = _steerings(words, calls)
        for cue in _in_order(calls, steers):
            yield _shout(cue, at, at, self._lines)
        yield Answer(at, line, tuple(calls), tuple(each.steer for each in steers), typed=True)

    def makes_sense(self, breath: Breath) -> bool:
        words = self._coachs_own(breath.words)
        calls = self._calls(words)
        return bool(words and (calls or _steerings(words, calls) or _wish(words, calls)))

    def heard(self, breath: Breath) -> Iterator[Input]:
        words = self._coachs_own(breath.words)
        new_calls = self._doubted(self._caller.hear(replace(breath, words=words)))
        if not words:
            return
        calls = self._doubted(self._calls(words))
        steers = _steerings(words, calls)
        new_steers = [each for each in steers if _middle(each) > self._steered_until]
        self._steered_until = max([self._steered_until, *(each.end for each in steers)])
        run_up = next((w.start for w in words if _middle(w) > self._heard_until), words[-1].start)
        self._heard_until = words[-1].end
        for cue in _in_order(new_calls, new_steers):
            at = min(max(run_up, cue.start - _LONGEST_RUN_UP_SECONDS), cue.start)
            yield _shout(cue, at, words[-1].end, breath.breath)
        if not breath.finished and breath.cut_at is None:
            return
        began = breath.began if len(words) == len(breath.words) else words[0].start
        if wish := _wish(words, calls):
            yield Request(began, wish)
        elif calls or steers or not is_hesitation(words):
            text = " ".join(word.text for word in words)
            yield Answer(began, text, tuple(calls), tuple(each.steer for each in steers))

    def _calls(self, words: Sequence[Word]) -> list[Call]:
        reading = self._referee.read(words)
        return reading.settled + reading.waiting

    def _coachs_own(self, words: Sequence[Word]) -> tuple[Word, ...]:
        """A quick answer shares its breath with the prompt's echo, and may have the same words.

        What the coach says outlasts the echo, so a name or a steer is known by its end.
        """
        if not words or not self._echoing(words[0].end):
            return tuple(words)
        cues = _in_order(self._calls(words), list(steerings(words)))

        def is_echo(word: Word) -> bool:
            cue = next((cue for cue in cues if _covers(cue, word)), None)
            said = self._echoing((cue or word).end)
            if isinstance(cue, Call):
                return any(map(cue.means_the_same_as, self._referee.judge(said)))
            return set(keys_of(word.text)) <= set(keys_of(said))

        return tuple(dropwhile(is_echo, words))

    def _doubted(self, calls: list[Call]) -> list[Call]:
        """Taking the trainer's voice out of the sound can take some of the coach's with it."""
        return [
            replace(call, confidence=call.confidence * _TALKED_OVER)
            if self._echoing(call.start)
            else call
            for call in calls
        ]

    def _echoing(self, at: float) -> str:
        """What the microphone may then have had of the trainer's own voice."""
        if not self._echo:
            return ""
        echo, listener = self._echo
        return " ".join(echo.said_between(at - listener.zero, at - listener.zero))


def _wish(words: Sequence[Word], calls: list[Call]) -> Wish | None:
    """An owner's card may have a player called Skip."""
    return None if any(call.kind == Kind.NAME for call in calls) else wish_in(words)


def _steerings(words: Sequence[Word], calls: list[Call]) -> list[Steering]:
    names = [call for call in calls if call.kind == Kind.NAME]
    return [each for each in steerings(words) if not any(_covers(name, each) for name in names)]


def _middle(span: Word | Steering) -> float:
    return (span.start + span.end) / 2


def _covers(cue: Call | Steering, other: Word | Steering) -> bool:
    return cue.start <= _middle(other) <= cue.end


def _in_order(calls: list[Call], steers: list[Steering]) -> list[Call | Steering]:
    cues: list[Call | Steering] = [*calls, *steers]
    return sorted(cues, key=lambda cue: cue.start)


def _shout(cue: Call | Steering, at: float, until: float, breath: int) -> Shout:
    if isinstance(cue, Call):
        return Shout(at, until, breath, call=cue)
    return Shout(at, until, breath, steer=cue.steer)
