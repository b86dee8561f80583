"""A coach's speech, typing and keys as a drill's inputs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile

from voicecoach.audio.echo import EchoFilter
from voicecoach.games.drills.inputs import Answer, Request, Shout, Wish
from voicecoach.games.drills.orders import Steering, steerings
from voicecoach.games.drills.phrases import is_hesitation, wish_in, with_drill_talk
from voicecoach.games.drills.session.listener import DrillListener
from voicecoach.games.drills.session.talk import Talk, covers, is_legal, middle, stretches, text_of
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
    """A duel has a referee for each coach, and `whose_turn` gives the index of the one to use."""

    _listener: DrillListener
    _talk: Talk

    def __init__(
        self, referees: Sequence[Referee], whose_turn: Callable[[], int] = lambda: 0
    ) -> None:
        # A senior's would hardly hear the junior names, which are fouls to it.
        widest = min((each.vocabulary for each in referees), key=lambda each: len(each.costly))
        self.vocabulary = with_drill_talk(widest)
        self._referees, self._callers = referees, [Caller(each) for each in referees]
        self._whose_turn = whose_turn
        self._lines = 0
        self._heard_until = float("-inf")

    def listener(
        self, engine: Engine, echoes: Sequence[EchoFilter | None], warn: Callable[[str], None]
    ) -> Listener:
        self._listener = DrillListener(engine, echoes[0], self.heard, self.makes_sense)
        self._talk = Talk(self._listener.transcribe)
        return self._listener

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
        words, talk = self._coachs_own(breath.words), self._talk
        is_over = breath.finished or breath.cut_at is not None
        caller = self._callers[self._whose_turn()]
        new_calls = self._doubted(caller.hear(replace(breath, words=words)))
        if not words:
            return
        calls = self._doubted(self._calls(words))
        new_steers = list(talk.hear(words, calls, is_over or self._listener.has_paused))
        run_up = next((w.start for w in words if middle(w) > self._heard_until), words[-1].start)
        self._heard_until = words[-1].end
        for cue in _in_order(new_calls, new_steers):
            at = min(max(run_up, cue.start - _LONGEST_RUN_UP_SECONDS), cue.start)
            yield _shout(cue, max(at, words[0].start), words[-1].end, breath.breath)
        if not is_over:
            return
        said, steers = talk.words, tuple(talk.steers)
        talk.forget()
        began = breath.began if len(words) == len(breath.words) else words[0].start
        if wish := _wish(words, calls) or (None if calls else wish_in(said)):
            yield Request(began, wish)
        elif calls or steers or not (is_hesitation(words) or is_hesitation(said)):
            # A foul that only the transcript has is too doubtful to punish, or to reward.
            fouls = [replace(c, confidence=0) for c in self._calls(said) if c.rule] * is_legal(
                calls
            )
            yield Answer(began, text_of(words), (*calls, *fouls), steers, transcript=text_of(said))

    def _calls(self, words: Sequence[Word]) -> list[Call]:
        reading = self._referees[self._whose_turn()].read(words)
        return reading.settled + reading.waiting

    def _coachs_own(self, words: Sequence[Word]) -> tuple[Word, ...]:
        """A quick answer shares its breath with the prompt's echo, and may have the same words.

        What the coach says outlasts the echo, so a name or a steer is known by its end.
        """
        if not words or not self._listener.echoing(words[0].end):
            return tuple(words)
        cues = _in_order(self._calls(words), steerings(words))

        def is_echo(word: Word) -> bool:
            cue = next((cue for cue in cues if covers(cue, word)), None)
            said = self._listener.echoing((cue or word).end)
            if isinstance(cue, Call):
                return any(map(cue.means_the_same_as, self._calls([Word(said)])))
            return set(keys_of(word.text)) <= set(keys_of(said))

        return tuple(dropwhile(is_echo, words))

    def _doubted(self, calls: list[Call]) -> list[Call]:
        """Taking the trainer's voice out of the sound can take some of the coach's with it."""
        return [
            replace(call, confidence=call.confidence * _TALKED_OVER)
            if self._listener.echoing(call.start)
            else call
            for call in calls
        ]


def _wish(words: Sequence[Word], calls: list[Call]) -> Wish | None:
    """An owner's card may have a player called Skip."""
    return None if any(call.kind == Kind.NAME for call in calls) else wish_in(words)


def _steerings(words: Sequence[Word], calls: list[Call]) -> list[Steering]:
    found = (steerings(each, with_hints=is_legal(calls)) for each in stretches(words, calls))
    return [steering for some in found for steering in some]


def _in_order(calls: list[Call], steers: list[Steering]) -> list[Call | Steering]:
    cues: list[Call | Steering] = [*calls, *steers]
    return sorted(cues, key=lambda cue: cue.start)


def _shout(cue: Call | Steering, at: float, until: float, breath: int) -> Shout:
    if isinstance(cue, Call):
        return Shout(at, until, breath, call=cue)
    return Shout(at, until, breath, steer=cue.steer)
