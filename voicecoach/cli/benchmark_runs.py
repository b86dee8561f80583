"""Running each of the benchmark's measures, and reporting it."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass
from functools import partial

from voicecoach.audio.sound import RATE
from voicecoach.benchmark import accuracy, cost, legal
from voicecoach.benchmark.accuracy import Column, Result
from voicecoach.benchmark.clips import Clip, Coach
from voicecoach.benchmark.delay import time_live
from voicecoach.benchmark.endurance import endure
from voicecoach.benchmark.footprint import match_command
from voicecoach.benchmark.labels import bundled_clips
from voicecoach.benchmark.room import Condition, Room
from voicecoach.benchmark.scenes import Scene, nonstop_scene, shouting_match, two_coaches
from voicecoach.benchmark.staged_match import StagedMatch, endless_setup, staged_match
from voicecoach.benchmark.stopwatch import Place, Spread
from voicecoach.cli.match.interpreter import match_referee
from voicecoach.cli.screen import Screen, clock, note, progress
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.catalogue import EngineName
from voicecoach.hearing.engines import start_engine
from voicecoach.hearing.store import Model

_CALLS_HEADINGS = (
    "                                    Half Wrong Other False False\n"
    "           Clips Names  Cues Fouls  name  side lang.  foul  call Exact"
)
_CALLS_KEY = (
    "\nThe first six are the % of due calls that were made. False foul and false call are the %\n"
    "of clips that drew one, and exact is the % with just the right calls in order."
)
_PLACES = {
    Place.LAST: "Last word of a shout",
    Place.INSIDE: "Word inside a shout",
    Place.WAITING: "Word that waits for the next",
}
_STOCK_BEAMS = {"stock": 5, "greedy": 1}
_SPREAD_HEADINGS = f"{'Calls':>7}{'Median':>8}{'95%':>7}{'Worst':>7}"


@dataclass(frozen=True)
class Runs:
    model: Model
    clips: Sequence[Clip]
    room: Room
    screen: Screen

    def calls(self, conditions: Sequence[Condition], misses: bool) -> None:
        results = self._hear(self.clips, conditions)
        self.screen.say(f"\n{_CALLS_HEADINGS}", "bold")
        last_group = None
        for (group, condition), tally in accuracy.tallies(results).items():
            if group != last_group:
                self.screen.say(last_group := group, "bold")
            shares = {column: tally.percent(column) for column in Column}
            clips = tally.chances[Column.EXACT]
            cells = "".join(
                "     -" if each is None else f"{each:6.1f}" for each in shares.values()
            )
            fields = {"kind": "calls", "group": group, "condition": condition, "clips": clips}
            self.screen.report(
                fields | {str(c): share and round(share, 1) for c, share in shares.items()},
                f"  {condition:<8}{clips:6}{cells}",
            )
        self.screen.say(_CALLS_KEY, "dim")
        if wrong := [result for result in results if not result.is_exact]:
            self.screen.say(
                "\nRuled wrongly" if misses else "Add --misses to see the wrong rulings."
            )
        for result in wrong if misses else []:
            self._report_miss(result)

    def legal(self, seconds: float) -> None:
        coach, scene = legal.legal_scene(self.clips, self.room, seconds)
        engine = start_engine(self.model, coach.referee().vocabulary)
        with progress("Legal coaching", scene.seconds) as advance:
            fouls = list(legal.false_fouls(scene, coach, engine, advance))
        phrases, different = len(scene.shouts), len({shout.clip for shout in scene.shouts})
        fields = {"seconds": seconds, "phrases": phrases, "different_phrases": different}
        self.screen.report(
            {"kind": "legal", **fields, "false_fouls": len(fouls)},
            f"\nFalse fouls in {clock(seconds)} of legal coaching: {len(fouls)} "
            f"({phrases} phrases, {different} different)",
        )
        for foul in fouls:
            call, file = foul.call, foul.during and foul.during.name
            said = f'{file} ("{foul.during.text}")' if foul.during else "the noise"
            self.screen.report(
                {
                    "kind": "false_foul",
                    "at": round(call.start, 1),
                    "heard": call.text,
                    "file": file,
                },
                f'  {clock(call.start)}  heard "{call.text}" in {said}',
            )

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
        self.screen.say("\nCost", "bold")
        with progress("Shouts", len(clips)) as advance:
            ours = cost.hearing_cost(clips, room, engine, advance)
        self._figure("shout_cpu_ms", "CPU for one shout", ours.shout_seconds * 1000, "ms")
        if stock_python:
            for name, beam_size in _STOCK_BEAMS.items():
                with progress(label := f"  faster-whisper, {name}", len(clips)) as advance:
                    theirs = cost.stock_cost(
                        stock_python, self.model, clips, room, beam_size, advance
                    )
                unit = f"ms, {theirs / ours.shout_seconds:.1f} times as much"
                self._figure(f"{name}_cpu_ms", label, theirs * 1000, unit)
        for name, used in ours.per_second.items():
            self._figure(f"{name}_cpu_ms", f"CPU for a second of {name}", used * 1000, "ms")
        with self._match(list(cast)) as match:
            idle = cost.idle_cost(match)
        self._figure("idle_match_cpu_ms", "CPU for a second of an idle match", idle * 1000, "ms")
        with (
            progress("A match", None) as advance,
            match_command(self.model, list(cast), advance) as command,
        ):
            start = command.start_seconds()
            memory = command.peak_memory_mb(shouting_match(cast, room, seconds).blocks(RATE))
        self._figure("peak_memory_mb", "Peak memory of a two-coach match", memory, "MB")
        self._figure("start_ms", "Warm start of a match", start * 1000, "ms")

    def endurance(self, seconds: float) -> None:
        cast = two_coaches(self.clips)
        scene = shouting_match(cast, self.room, seconds)
        self.screen.say(f"\n{'':31}Step  Delay after a shout's last word, ms", "bold")
        self.screen.say(f"  Until  Memory MB  Journal MB   ms{_SPREAD_HEADINGS}", "bold")
        with self._match(list(cast)) as match, progress("Playing", scene.seconds) as advance:
            for part in endure(scene, match, advance):
                self.screen.report(
                    {"kind": "endurance", **asdict(part)},
                    f"{clock(part.until_seconds):>7}{part.memory_mb:11}{part.journal_mb:12}"
                    f"{part.step_ms or '-':>5}{_cells(part.delay)}",
                )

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
        delays = timed.words.delays
        rows: Mapping[str, tuple[str, list[float]]] = {
            **{place: (label, delays[place]) for place, label in _PLACES.items()},
            "not_waiting": ("All that need not wait", delays[Place.LAST] + delays[Place.INSIDE]),
            "whistle": ("From ruling to whistle", timed.whistle_seconds),
        }
        self.screen.say(f"\n{f'{title}, ms':<30}{_SPREAD_HEADINGS}", "bold")
        for name, (label, seconds) in rows.items():
            spread = Spread.of(seconds)
            fields = {"kind": kind, "of": name} | (asdict(spread) if spread else {"count": 0})
            self.screen.report(fields, f"{label:<30}{_cells(spread)}")
        counts = {name: getattr(timed.words, name) for name in ("due", "lost", "doubled", "stray")}
        self.screen.report(
            {"kind": f"{kind}_calls", **counts},
            "Calls due: {due}. Lost: {lost}. Counted twice: {doubled}. "
            "Made but not due: {stray}.".format(**counts),
        )

    def _figure(self, name: str, label: str, value: float, unit: str) -> None:
        fields = {"kind": "cost", "of": name, "value": round(value)}
        self.screen.report(fields, f"{label:<34}{value:6.0f} {unit}")

    def _report_miss(self, result: Result) -> None:
        clip = result.clip
        about = {"kind": "miss", "file": clip.name, "condition": result.condition}
        heard = f' ("{result.heard}")' if result.heard else ""
        self.screen.report(
            about
            | {"text": clip.text, "due": clip.due, "made": result.made, "heard": result.heard},
            f'  {clip.name}, {result.condition}: "{clip.text}"\n'
            f"    due: {' '.join(clip.due) or 'nothing'}; "
            f"made: {' '.join(result.made) or 'nothing'}{heard}",
        )


def _cells(spread: Spread | None) -> str:
    if not spread:
        return f"{0:7}{'-':>8}{'-':>7}{'-':>7}"
    return f"{spread.count:7}{spread.median_ms:8}{spread.p95_ms:7}{spread.worst_ms:7}"
