"""Showing the benchmark's figures: as tables, as JSON, or as sentences in accessibility mode."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from voicecoach.benchmark.accuracy import Column, Result, tallies
from voicecoach.benchmark.delay import Delays
from voicecoach.benchmark.endurance import Part
from voicecoach.benchmark.legal import FalseFoul
from voicecoach.benchmark.scenes import Scene
from voicecoach.benchmark.stopwatch import Place, Spread
from voicecoach.cli.terminal import Terminal
from voicecoach.durations import clock
from voicecoach.referee.calls import Kind

_CALLS_HEADINGS = """
                                    Half Wrong Other False False
           Clips Names  Cues Fouls  name  side lang.  foul  call Exact"""
_CALLS_KEY = """
The first six are the % of due calls that were made. False foul and false call
are the % of clips that drew one. Exact is the % with just the right calls."""
_TABLES = {"still": "A still table", "in_play": "With shouts and moves"}
_SPREAD_HEADINGS = "  Calls  Median    95%  Worst"
_ENDURANCE_HEADINGS = f"""
         Memory  Journal   Step  Delay after a last word, ms
  Until      MB       MB     ms{_SPREAD_HEADINGS}"""


@dataclass(frozen=True)
class Report:
    terminal: Terminal

    def calls(self, results: Sequence[Result]) -> None:
        self._heading(_CALLS_HEADINGS)
        last_group = None
        for (group, condition), tally in tallies(results).items():
            if group != last_group:
                self._heading(last_group := group)
            clips = tally.chances[Column.EXACT]
            shares = {str(column): tally.percent(column) for column in Column}
            cells = ("     -" if share is None else f"{share:6.1f}" for share in shares.values())
            said = (f"{k.replace('_', ' ')} {v:g}%" for k, v in shares.items() if v is not None)
            self.line(
                {"kind": "calls", "group": group, "condition": condition, "clips": clips, **shares},
                f"  {condition:<8}{clips:6}{''.join(cells)}",
                f"{group}, {condition}: {', '.join(said)}.",
            )
        self._heading(_CALLS_KEY, "dim")

    def misses(self, results: Sequence[Result], in_full: bool) -> None:
        if wrong := [result for result in results if not result.is_exact]:
            self.terminal.tell(
                "\nRuled wrongly:" if in_full else "Add --misses to list the errors."
            )
        for result in wrong if in_full else []:
            clip, heard = result.clip, f' ("{result.heard}")' if result.heard else ""
            about = {"kind": "miss", "file": clip.name, "condition": result.condition}
            calls = {"due": clip.due, "made": result.made, "heard": result.heard}
            self.line(
                {**about, "text": clip.text, **calls},
                f'  {clip.name}, {result.condition}: "{clip.text}"\n'
                f"    due: {' '.join(clip.due) or 'nothing'}; "
                f"made: {' '.join(result.made) or 'nothing'}{heard}",
            )

    def legal(self, seconds: float, scene: Scene, fouls: Sequence[FalseFoul]) -> None:
        phrases, different = len(scene.shouts), len({shout.clip for shout in scene.shouts})
        fields = {"seconds": seconds, "phrases": phrases, "different_phrases": different}
        self.line(
            {"kind": "legal", **fields, "false_fouls": len(fouls)},
            f"\nFalse fouls in {clock(seconds)} of legal coaching: {len(fouls)} "
            f"({phrases} phrases, {different} different)",
        )
        for foul in fouls:
            at, heard, clip = round(foul.call.start, 1), foul.call.text, foul.during
            said = f'{clip.name} ("{clip.text}")' if clip else "the noise"
            self.line(
                {"kind": "false_foul", "at": at, "heard": heard, "file": clip and clip.name},
                f'  {clock(at)}  heard "{heard}" in {said}',
            )

    def delays(self, kind: str, title: str, timed: Delays) -> None:
        last, inside, waiting = (timed.words.delays[place] for place in Place)
        by_kind = timed.words.by_kind
        self._heading(f"\n{f'{title}, ms':<30}{_SPREAD_HEADINGS}")
        for name, label, seconds in (
            (Place.LAST, "Last word of a shout", last),
            (Place.INSIDE, "Word inside a shout", inside),
            ("not_waiting", "Both of those", last + inside),
            (Place.WAITING, "Word that waits for the next", waiting),
            ("name_or_pass", "Any name or PASS", by_kind[Kind.NAME] + by_kind[Kind.PASS]),
            ("foul_or_shoot", "Any foul or SHOOT", by_kind[Kind.FOUL] + by_kind[Kind.SHOOT]),
            ("whistle", "From ruling to whistle", timed.whistle_seconds),
        ):
            self._spread(kind, name, label, seconds)
        counts = {name: getattr(timed.words, name) for name in ("due", "lost", "doubled", "stray")}
        summary = "Calls due: {due}. Lost: {lost}. Counted twice: {doubled}. Not due: {stray}."
        self.line({"kind": f"{kind}_calls", **counts}, summary.format(**counts))

    def screens(self, pages: int, rows: Mapping[str, list[float]], names: int, moves: int) -> None:
        self._heading(f"\n{f'Ruling to {pages} pages, ms':<30}{_SPREAD_HEADINGS}")
        for name, seconds in rows.items():
            self._spread("screens", name, _TABLES[name], seconds)
        self.line(
            {"kind": "screens_load", "pages": pages, "names": names, "moves": moves},
            f"Names heard meanwhile: {names}. Moves made: {moves}. Timed from the host's\n"
            "command until the last page has read the ruling. Wi-Fi and drawing come on top.",
        )

    def cost(self, name: str, label: str, value: float, unit: str = "ms") -> None:
        fields = {"kind": "cost", "of": name, "value": round(value)}
        self.line(fields, f"{label:<34}{value:6.0f} {unit}", f"{label}: {value:.0f} {unit}.")

    def begin_endurance(self) -> None:
        self._heading(_ENDURANCE_HEADINGS)

    def endurance(self, part: Part) -> None:
        until, memory = clock(part.until_seconds), part.memory_mb
        self.line(
            {"kind": "endurance", **asdict(part)},
            f"{until:>7}{memory:8}{part.journal_mb:9}{part.step_ms or '-':>7}{_cells(part.delay)}",
            f"Until {until}: {memory} MB of memory, and for delay, {_in_words(part.delay)}.",
        )

    def line(self, fields: Mapping[str, object], text: str, in_words: str = "") -> None:
        """`in_words` stands in for a row that makes no sense without its headings."""
        text = in_words if in_words and self.terminal.screen.accessible else text
        self.terminal.screen.report(fields, text)
        self.terminal.narrate(text.strip())
        # Speech takes CPU time, which the next measure must not be charged for.
        self.terminal.devices.finish_speaking()

    def _spread(self, kind: str, name: str, label: str, seconds: Sequence[float]) -> None:
        spread = Spread.of(seconds)
        self.line(
            {"kind": kind, "of": name} | (asdict(spread) if spread else {"count": 0}),
            f"{label:<30}{_cells(spread)}",
            f"{label}: {_in_words(spread)}.",
        )

    def _heading(self, text: str, style: str = "bold") -> None:
        if not self.terminal.screen.accessible:
            self.terminal.screen.say(text, style)


def _cells(spread: Spread | None) -> str:
    count, median, p95, worst = asdict(spread).values() if spread else (0, "-", "-", "-")
    return f"{count:>7}{median:>8}{p95:>7}{worst:>7}"


def _in_words(spread: Spread | None) -> str:
    if not spread:
        return "nothing timed"
    return f"median {spread.median_ms} ms, 95% within {spread.p95_ms} ms, of {spread.count} calls"
