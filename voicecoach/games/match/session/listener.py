"""All that a match hears: the touchline's calls, the table's talk, and sound to replay."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import msgspec

from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.sound import Samples
from voicecoach.games.game import Input
from voicecoach.games.match.inputs import Nonsense, Order, Shout, Voice
from voicecoach.games.match.questions import is_open
from voicecoach.games.match.session.table_talk import TableTalk
from voicecoach.games.match.session.tape import Tape
from voicecoach.games.match.session.touchline import Touchline
from voicecoach.games.match.session.voices import Voices
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Match
from voicecoach.hearing.voiceprint import utterance
from voicecoach.hearing.words import Engine, Heard, Word
from voicecoach.loop import Tick
from voicecoach.referee.caller import Spoken
from voicecoach.referee.calls import Kind
from voicecoach.referee.phrases import phrase_of
from voicecoach.referee.referee import Referee


class MatchListener(Touchline):
    """`complete` finishes each input."""

    def __init__(
        self,
        setup: Setup,
        referee: Referee,
        engine: Engine,
        echoes: Sequence[EchoFilter | None],
        warn: Callable[[str], None],
        voices: Voices,
        match: Callable[[], Match],
        tape: Tape,
        complete: Callable[[Input], Input],
    ) -> None:
        super().__init__(setup, referee, engine, echoes, warn, voices, match)
        self._engine, self._tape, self._complete = engine, tape, complete
        self._talk = TableTalk(setup, self._transcribe, lambda at: is_open(setup, match(), at))
        self._hearings: list[list[Heard]] = []

    def finish(self) -> Iterator[Input | Tick]:
        yield from super().finish()
        yield from map(self._complete, self._talk.settle())

    def _prepared(self, step: Samples) -> Samples:
        self._tape.record(self.zero + self.seconds, step)
        return super()._prepared(step)

    def _inputs(self, hearings: Iterable[Iterable[Heard]]) -> Iterator[Input]:
        self._hearings = [list(breaths) for breaths in hearings]
        return map(self._complete, self._in_order())

    def _in_order(self) -> Iterator[Input]:
        for happening in super()._inputs(self._hearings):
            if isinstance(happening, Shout):
                yield from self._talk.interrupt()
            yield happening
        for channel, breaths in enumerate(self._hearings):
            for heard in breaths:
                if heard.words and (heard.finished or heard.cut_at is not None):
                    yield from self._talk_in(channel, heard)
        yield from self._talk.pass_time(self.zero + self._heard_until)

    def _talk_in(self, channel: int, heard: Heard) -> Iterator[Input]:
        # An answer may repeat the question's words, but it outlasts their echo.
        echo, end, zero = self._echoes[channel], heard.words[-1].end, self.zero
        said = echo.said_between(end, end) if echo else set()
        words = tuple(replace(w, start=zero + w.start, end=zero + w.end) for w in heard.words)
        for happening in self._talk.hear(channel, replace(heard, words=words), said):
            if isinstance(happening, Order) and happening.is_bare:
                yield msgspec.structs.replace(happening, speaker=self._speaker(heard))
            else:
                yield happening

    def _speaker(self, heard: Heard) -> Team | None:
        """By the voice alone, and as surely as for a sanction."""
        team, voice = self.voices.identify(utterance(heard.words, heard.words), {}, Kind.FOUL)
        return team if voice == Voice.COACH else None

    def _input(self, channel: int, spoken: Spoken) -> Input | None:
        happening, call = super()._input(channel, spoken), spoken.call
        if isinstance(happening, Order | Nonsense):
            may_obey = self._talk.may_obey(happening, channel, self.zero + call.start)
            return happening if may_obey else None
        if isinstance(happening, Shout) and call.kind == Kind.FOUL:
            breath = [word for heard in self._hearings[channel][-1:] for word in heard.words]
            talk = spoken.words[0].transcript or " ".join(word.text for word in breath)
            return msgspec.structs.replace(happening, phrase=phrase_of(call, talk, self._referee))
        return happening

    def _transcribe(self, channel: int, start: float, end: float) -> list[Word]:
        sound = self._tape.cut(start, end, channel)
        return [] if sound is None else self._engine.transcribe(sound)
