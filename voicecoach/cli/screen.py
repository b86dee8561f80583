"""Everything that the terminal shows: results on stdout, notes and progress on stderr."""

import json
import logging
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager

from rich.console import Console, RenderableType
from rich.live import Live
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.text import Text

from voicecoach.cli.accessible import is_accessible
from voicecoach.durations import clock
from voicecoach.notes import NOTES, note

# Without a terminal, progress is a plain line this often.
_PROGRESS_EVERY_SECONDS = 5
_LINES_LEFT_ON_SCREEN = 8
_LABEL_STYLES = {
    "FOUL": "bold red",
    "SHOOT": "bold magenta",
    "PASS": "bold green",
    "GOAL": "bold green",
    "PENALTY": "bold red",
    "WARNING": "yellow",
    "HALF NAME": "yellow",
}

# Markup is off, so that nothing a user typed is taken for a style.
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


class Screen:
    """With `as_json`, stdout has only JSON objects, one a line, each with `always` in it."""

    def __init__(self, as_json: bool = False) -> None:
        self.as_json = as_json
        self.accessible = is_accessible()
        self.always: Mapping[str, object] = {}
        # What is written while a live display is up, for that display to draw.
        self.log = deque[Text](maxlen=100)
        self.is_live = False

    @property
    def can_redraw(self) -> bool:
        """Whether a live display would be seen, and would not trouble a screen reader."""
        return out.is_terminal and not (self.as_json or self.accessible)

    def say(self, text: str | Text = "", style: str | None = None) -> None:
        """For people only."""
        if not self.as_json:
            out.print(text, style=style)

    def write(self, text: Text, wrap_words: bool = False) -> None:
        """A line of a game's commentary."""
        if self.is_live:
            self.log.append(text)
        elif not self.as_json:
            out.print(text, soft_wrap=not wrap_words)

    def warn(self, problem: str) -> None:
        if self.is_live:
            self.log.append(Text(problem, "yellow"))
        else:
            note(problem)

    @contextmanager
    def showing(self, display: AbstractContextManager[object]) -> Iterator[None]:
        """The display vanishes with the program, but the last rulings should not."""
        self.is_live = True
        try:
            with display:
                yield
        finally:
            self.is_live = False
            out.print(*list(self.log)[-_LINES_LEFT_ON_SCREEN:], sep="\n")

    def report(self, fields: Mapping[str, object], text: str | Text) -> None:
        if self.as_json:
            print(json.dumps({"kind": fields["kind"], **self.always, **fields}), flush=True)
        else:
            out.print(text)


def full_screen(board: RenderableType) -> Live:
    return Live(board, console=out, screen=True, refresh_per_second=8)


class _NotePrinter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        err.print(record.getMessage(), style="yellow")


NOTES.addHandler(_NotePrinter())


def ruling(place: str, label: str, caption: str) -> Text:
    return Text.assemble(
        (f"{place:>7}  ", "dim"), (f"{label:<10}", _LABEL_STYLES.get(label, "cyan")), caption
    )


def meter(level_db: float, width: int = 20) -> str:
    filled = round(width * min(max(level_db + 60, 0), 60) / 60)
    return f"[{'#' * filled:<{width}}]"


@contextmanager
def progress(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with each amount done."""
    if not err.is_terminal or is_accessible():
        yield _plain_progress(label, total)
        return
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    # On a shared terminal, results must be printed above the bar, by the console that draws it.
    console = out if out.is_terminal else err
    with Progress(
        *columns,
        TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=out.is_terminal,
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda amount: bar.advance(task, amount)


def _plain_progress(label: str, total: float | None) -> Callable[[float], None]:
    done, shown_at = 0.0, time.monotonic()

    def advance(amount: float) -> None:
        nonlocal done, shown_at
        done += amount
        if time.monotonic() - shown_at >= _PROGRESS_EVERY_SECONDS:
            shown_at = time.monotonic()
            print(f"{label}: {f'{done / total:.0%}' if total else clock(done)}", file=sys.stderr)

    return advance
