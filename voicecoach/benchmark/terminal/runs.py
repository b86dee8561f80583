"""Running each of the benchmark's measures, with progress."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial

from voicecoach.audio.sound import RATE
from voicecoach.benchmark import accuracy, cost, legal
from voicecoach.benchmark.accuracy import Result
from voicecoach.benchmark.clips import Clip, Coach
from voicecoach.benchmark.delay import time_live
from voicecoach.benchmark.endurance import endure
from voicecoach.benchmark.footprint import match_command
from voicecoach.benchmark.labels import bundled_clips
from voicecoach.benchmark.room import Condition, Room
from voicecoach.benchmark.scenes import Scene, nonstop_scene, shouting_match, two_coaches
from voicecoach.benchmark.staged_match import StagedMatch, endless_setup, staged_match
from voicecoach.benchmark.terminal.report import Report
from voicecoach.cli.screen import progress
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.session.interpreter import match_referee
from voicecoach.hearing.catalogue import EngineName
from voicecoach.hearing.engines import start_engine
from voicecoach.hearing.store import Model
from voicecoach.notes import note

_STOCK_BEAMS = {"stock": 5, "greedy": 1}


@dataclass(frozen=True)
class Runs:
    model: Model
    clips: Sequence[Clip]
    room: Room
    report: Report

    def calls(self, conditions: Sequence[Condition], misses: bool) -> None:
        results = self._hear(self.clips, conditions)
        self.report.calls(results)
        self.report.misses(results, in_full=misses)

    def legal(self, seconds: float) -> None:
        coach, scene = legal.legal_scene(self.clips, self.room, seconds)
        engine = start_engine(self.model, coach.referee().vocabulary)
        with progress("Legal coaching", scene.seconds) as advance:
            fouls = list(legal.false_fouls(scene, coach, engine, advance))
        self.report.legal(seconds, scene, fouls)

    def delay(self, seconds: float) -> None:
        cast = two_coaches(self.clips)
        scene = shouting_match(cast, self.room, seconds)
        self._time("delay", "Two coaches at once", scene, list(cast))

    def nonstop(self, seconds: float) -> None:
        cast = two_coaches(self.clips)
        # A word that is not heard by itself says nothing of words lost in a torrent.
        alone = self._hear(next(iter(cast.values())), [Condition.QUIET])
        scene = nonstop_scene([each.clip for each in alone if each.is_exact], self.room, seconds)
        self._time("nonstop", "A coach who never pauses", scene, list(cast))

    def cost(self, seconds: float, stock_python: str | None) -> None:
        if stock_python and self.model.engine != EngineName.WHISPER:
            raise VoicecoachError("faster-whisper cannot run a Vosk model. Leave --stock out.")
        cast = two_coaches(self.clips)
        coach, own = next(iter(cast.items()))
        engine = start_engine(self.model, coach.referee().vocabulary)
        clips, room = cost.spread_of(own, seconds), self.room
        self.report.terminal.screen.say()
        with progress("Shouts", len(clips)) as advance:
            ours = cost.hearing_cost(clips, room, engine, advance)
        self.report.cost("shout_cpu_ms", "CPU for one shout", ours.shout_seconds * 1000)
        if stock_python:
            for name, beam_size in _STOCK_BEAMS.items():
                with progress(label := f"  faster-whisper, {name}", len(clips)) as advance:
                    theirs = cost.stock_cost(
                        stock_python, self.model, clips, room, beam_size, advance
                    )
                unit = f"ms, {theirs / ours.shout_seconds:.1f} times as much"
                self.report.cost(f"{name}_cpu_ms", label, theirs * 1000, unit)
        for name, used in ours.per_second.items():
            self.report.cost(f"{name}_cpu_ms", f"CPU for a second of {name}", used * 1000)
        with self._match(list(cast)) as match:
            idle = cost.idle_cost(match)
        self.report.cost("idle_match_cpu_ms", "CPU for a second of an idle match", idle * 1000)
        with (
            progress("A match", None) as advance,
            match_command(self.model, list(cast), advance) as command,
        ):
            start = command.start_seconds()
            memory = command.peak_memory_mb(shouting_match(cast, room, seconds).blocks(RATE))
        self.report.cost("peak_memory_mb", "Peak memory of a two-coach match", memory, "MB")
        self.report.cost("start_ms", "Warm start of a match", start * 1000)

    def endurance(self, seconds: float) -> None:
        cast = two_coaches(self.clips)
        scene = shouting_match(cast, self.room, seconds)
        self.report.begin_endurance()
        with self._match(list(cast)) as match, progress("Playing", scene.seconds) as advance:
            for part in endure(scene, match, advance):
                self.report.endurance(part)

    def screens(self, seconds: float) -> None:
        # The web client is slow to import, and no other measure needs it.
        from voicecoach.benchmark.screens import time_screens

        with progress("A full table", seconds) as advance:
            timed = time_screens(self.model, self.room, seconds, advance)
        rows = {"still": timed.still, "in_play": timed.in_play}
        self.report.screens(timed.pages, rows, timed.names, timed.moves)

    def _hear(self, clips: Sequence[Clip], conditions: Sequence[Condition]) -> list[Result]:
        start, results = partial(start_engine, self.model), []
        with progress("Listening", len(clips) * len(conditions)) as advance:
            for result in accuracy.hear_clips(clips, conditions, self.room, bundled_clips(), start):
                results.append(result)
                advance(1)
        return results

    def _match(self, coaches: Sequence[Coach]) -> AbstractContextManager[StagedMatch]:
        referee = match_referee(setup := endless_setup(coaches))
        return staged_match(setup, referee, start_engine(self.model, referee.vocabulary))

    def _time(self, kind: str, title: str, scene: Scene, coaches: Sequence[Coach]) -> None:
        with self._match(coaches) as match, progress(title, scene.seconds) as advance:
            timed = time_live(scene, match, advance, note)
        self.report.delays(kind, title, timed)
