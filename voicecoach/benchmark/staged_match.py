"""A match on the real touchline, loop and journal, with a table that never holds up play."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.sound import Samples
from voicecoach.benchmark.clips import Coach
from voicecoach.cards.schemes import built_in_schemes
from voicecoach.games.game import Input
from voicecoach.games.match.events import Event
from voicecoach.games.match.inputs import Command, Order, Verb
from voicecoach.games.match.lines import lines
from voicecoach.games.match.rules import HysteriCoach
from voicecoach.games.match.session.touchline import Touchline
from voicecoach.games.match.session.voices import Voices
from voicecoach.games.match.setup import Bench, Setup, Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.hearing.words import Engine
from voicecoach.loop import Loop, Tick
from voicecoach.referee.referee import Referee
from voicecoach.storage.journal import Journal

_ANSWERS = {
    Phase.KICK_OFF: Command(Verb.KICK_OFF),
    Phase.PAUSED: Command(Verb.PLAY_ON),
    Phase.WHOSE_SHOT: Command(Verb.SHOT_BY, Team.RED),
    Phase.VERIFYING: Command(Verb.CORRECT),
}


def endless_setup(coaches: Sequence[Coach]) -> Setup:
    benches = {team: Bench(c.card, c.side) for team, c in zip(Team, coaches, strict=True)}
    return Setup(
        benches,
        goals=1_000_000,
        schemes=built_in_schemes(),
        people=tuple(dict.fromkeys(name for coach in coaches for name in coach.people)),
        language=coaches[0].language,
    )


class StagedMatch:
    """`on_event` is told of each event once it is in the journal, which is when a table is."""

    def __init__(self, setup: Setup, referee: Referee, engine: Engine, journal: Journal) -> None:
        self.on_event: Callable[[Event], None] = lambda event: None
        self.echoes = [EchoFilter() for _ in Team]
        self.journal = journal
        self.loop = Loop(HysteriCoach(setup), journal.state(Match), self._watch, journal=self._keep)
        self.touchline = Touchline(
            setup, referee, engine, self.echoes, lambda _: None, Voices(), lambda: self.loop.state
        )
        self.setup = setup

    def hear(self, block: Samples, caught_up: bool = True) -> Iterator[Input | Tick]:
        rows = zip(self.echoes, block, strict=True)
        yield from self.touchline.feed(np.stack([echo.clean(row, caught_up) for echo, row in rows]))

    def answer(self) -> None:
        """Say whatever the match is waiting for, so that the coaches are always in live play."""
        if command := _ANSWERS.get(self.loop.state.phase):
            self.loop.take(Order(self.loop.now, command))

    def _keep(self, happening: Input, events: Sequence[Event], state: Match) -> None:
        self.journal.add(self.loop.now, happening, events, state)

    def _watch(self, event: Event) -> None:
        self.on_event(event)
        for line in lines(event, self.setup):
            if line.receipt:
                self.loop.announced(line.receipt, at_once=True)


@contextmanager
def staged_match(setup: Setup, referee: Referee, engine: Engine) -> Iterator[StagedMatch]:
    """Its journal is thrown away afterwards."""
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Journal.create(Path(folder), setup, Match.before_kick_off(setup))) as journal,
    ):
        yield StagedMatch(setup, referee, engine, journal)
