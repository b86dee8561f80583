"""A coach's speech, typing and keys as a drill's inputs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile

from voicecoach.audio.echo import EchoFilter
from voicecoach.games.drills.inputs import Answer, Request, Shout, Wish
from voicecoach.games.drills.phrases import Steering, steerings, wish_in, with_drill_talk
from voicecoach.games.game import Input
from voicecoach.hearing.ear import Engine
from voicecoach.hearing.words import Word
from voicecoach.referee.caller import Caller
from voicecoach.referee.calls import Call, Kind
from voicecoach.referee.referee import Referee
from voicecoach.referee.tokens import keys_of
from voicecoach.sources.interpreter import Interpreter
from voicecoach.sources.listener import Breath, Listener
from voicecoach.sources.spoken import is_own_voice

KEYS = {"h": Wish.HELP, "a": Wish.REPEAT, "s": Wish.SKIP, "p": Wish.PAUSE, " ": Wish.READY}

# A player holds still while he listens: "that's it, pass" is timed from "that's".
_LONGEST_RUN_UP_SECONDS = 1.5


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

    def heard(self, breath: Breath) -> Iterator[Input]:
        words = self._coachs_own(breath.words)
        new_calls = self._caller.hear(replace(breath, words=words))
        if not words:
            return
        calls = self._calls(words)
        steers = _steerings(words, calls)
        new_steers = [s for s in steers if (s.start + s.end) / 2 > self._steered_until]
        self._steered_until = max([self._steered_until, *(each.end for each in steers)])
        run_up = next((w.start for w in words if w.end > self._heard_until), words[-1].start)
        self._heard_until = words[-1].end
        for cue in _in_order(new_calls, new_steers):
            at = min(max(run_up, cue.start - _LONGEST_RUN_UP_SECONDS), cue.start)
            yield _shout(cue, at, words[-1].end, breath.breath)
        if not breath.finished and breath.cut_at is None:
            return
        began = breath.began if words[0] is breath.words[0] else words[0].start
        if wish := _wish(words, calls):
            yield Request(began, wish)
        else:
            text = " ".join(word.text for word in words)
            yield Answer(began, text, tuple(calls), tuple(each.steer for each in steers))

    def _calls(self, words: Sequence[Word]) -> list[Call]:
        reading = self._referee.read(words)
        return reading.settled + reading.waiting

    def _coachs_own(self, words: Sequence[Word]) -> tuple[Word, ...]:
        """A quick answer shares its breath with the echo of a prompt, which is full of fouls."""
        if not self._echo:
            return tuple(words)
        echo, zero = self._echo[0], self._echo[1].zero
        echoed_calls = [
            call
            for call in self._calls(words)
            if call.rule
            and is_own_voice(
                replace(call, start=call.start - zero, end=call.end - zero), echo, self._referee
            )
        ]

        def is_echo(word: Word) -> bool:
            said = set(keys_of(" ".join(echo.said_between(word.end - zero, word.end - zero))))
            return said.issuperset(keys_of(word.text)) or any(
                _covers(c, word) for c in echoed_calls
            )

        return tuple(dropwhile(is_echo, words))


def _wish(words: Sequence[Word], calls: list[Call]) -> Wish | None:
    """An owner's card may have a player called Skip."""
    return None if any(call.kind == Kind.NAME for call in calls) else wish_in(words)


def _steerings(words: Sequence[Word], calls: list[Call]) -> list[Steering]:
    names = [call for call in calls if call.kind == Kind.NAME]
    return [each for each in steerings(words) if not any(_covers(name, each) for name in names)]


def _covers(call: Call, other: Word | Steering) -> bool:
    return call.start <= (other.start + other.end) / 2 <= call.end


def _in_order(calls: list[Call], steers: list[Steering]) -> list[Call | Steering]:
    cues: list[Call | Steering] = [*calls, *steers]
    return sorted(cues, key=lambda cue: cue.start)


def _shout(cue: Call | Steering, at: float, until: float, breath: int) -> Shout:
    if isinstance(cue, Call):
        return Shout(at, until, breath, call=cue)
    return Shout(at, until, breath, steer=cue.steer)
