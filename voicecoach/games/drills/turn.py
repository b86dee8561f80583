"""One step of a drill under way: a private copy of the state, and the events so far."""

import dataclasses
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from math import inf
from typing import TypeVar

from msgspec.structs import replace

from voicecoach.games.drills.events import Best, Event, Verdict
from voicecoach.games.drills.setup import Drill, Setup
from voicecoach.games.drills.state import Phase, Training

LUCK = 120

_SHORTEST_STREAK_TO_BOAST = 5

Option = TypeVar("Option")


class Turn:
    def __init__(self, setup: Setup, state: Training, at: float) -> None:
        self.whole = setup
        self.at = at
        self.events: list[Event] = []
        self.state = replace(state, needs={**state.needs}, squares={**state.squares})

    @property
    def setup(self) -> Setup:
        """Of the coach whose turn it is."""
        return self.whole.coaches[self.state.coach]

    @property
    def place(self) -> tuple[int, int]:
        """The round, and how many there are."""
        return self.state.round + 1, len(self.setup.plan)

    @property
    def score(self) -> dict[str, int]:
        """Of a duel."""
        pairs = zip(self.whole.coaches, self.state.tallies, strict=True)
        return {setup.coach: tally.points for setup, tally in pairs}

    @property
    def drill(self) -> Drill:
        return self.setup.plan[self.state.round]

    @property
    def clock(self) -> float:
        return self.state.clock(self.at)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def hold(self, event: Event, phase: Phase = Phase.TELLING) -> None:
        """Tell it, and stay in `phase` until it has been announced."""
        self.enter(phase)
        self.state.receipts += 1
        self.state.awaited = str(self.state.receipts)
        self.tell(replace(event, receipt=self.state.awaited))

    def enter(self, phase: Phase) -> None:
        state = self.state
        if not state.is_listening:
            state.opened_at, state.quiet_since = self.at, self.clock
        state.played_seconds, state.live_since = self.clock, self.at
        state.phase, state.awaited = phase, None

    def pick(self, options: Sequence[Option], weights: Sequence[float] | None = None) -> Option:
        """By the next number of the loop's last shuffle."""
        state, weights = self.state, weights or [1.0] * len(options)
        mark = (state.luck[state.luck_used % LUCK] - 0.5) / LUCK * sum(weights)
        state.luck_used += 1
        return options[bisect(list(accumulate(weights)), mark)]

    def judge(self, verdict: Verdict) -> None:
        """Add it to the score, and hold play while it is given."""
        state = self.state
        if verdict.counts:
            state.attempts += 1
            state.correct += verdict.correct
            state.helped += verdict.helped
            state.stars += verdict.stars
            # A name that was given adds nothing to a streak, and does not end one.
            state.streak = state.streak + (not verdict.helped) if verdict.correct else 0
        best = self._new_best(verdict.seconds) if verdict.correct and not verdict.helped else None
        self.hold(replace(verdict, streak=state.streak, best=best), Phase.BETWEEN)

    def _new_best(self, seconds: float | None) -> Best | None:
        """Only beating an earlier day's mark is worth a mention."""
        state, earlier, best = self.state, self.setup.record.bests, None
        if state.streak == max(earlier.streak + 1, _SHORTEST_STREAK_TO_BOAST):
            best = Best.STREAK
        bests = state.bests
        if seconds and self.drill == Drill.NAMES and seconds < (bests.name_seconds or inf):
            state.bests = dataclasses.replace(bests, name_seconds=seconds)
            return Best.NAME if earlier.name_seconds else best
        if seconds and self.drill == Drill.SCHEME and seconds < (bests.scheme_seconds or inf):
            state.bests = dataclasses.replace(bests, scheme_seconds=seconds)
            return Best.SCHEME if earlier.scheme_seconds else best
        return best
