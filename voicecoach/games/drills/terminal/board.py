"""The live screen of a drill."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console, ConsoleOptions, RenderResult
from rich.layout import Layout
from rich.text import Text

from voicecoach.cli.screen import meter, out
from voicecoach.games.drills.terminal import drawing
from voicecoach.games.drills.view import View

_FRAMES_PER_SECOND = 10
_FEWEST_LOG_LINES = 4
_SCENE_LINES = 13
_SPOKEN = "help (h)  repeat (a)  skip (s)  pause (p)  quit (q)"
_TYPED = "Type what you shout, or help, repeat, skip, pause or quit."
_TYPING_LINES = 2
_SAVE_CURSOR, _RESTORE_CURSOR, _HOME = "\x1b7", "\x1b8", "\x1b[H"


class Board:
    def __init__(
        self,
        view: Callable[[], View],
        levels_db: Callable[[], Sequence[float]],
        log: Iterable[Text] = (),
    ) -> None:
        self._view, self._levels_db, self._log = view, levels_db, log

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        view, height = self._view(), options.height or console.height
        wanted = view.pitch.board.rows + 3 if view.pitch else 0
        tall = max(min(max(wanted, _SCENE_LINES), height - _FEWEST_LOG_LINES - 3), 1)
        room = max(height - tall - 3, 1)
        latest = list(self._log)[-room:]
        log = [line for text in latest for line in text.wrap(console, options.max_width)]
        levels = self._levels_db()
        footer = f"Mic {meter(levels[0], 12)}  {_SPOKEN}" if levels else _TYPED
        layout = Layout()
        layout.split_column(
            Layout(drawing.heading(view), size=1),
            Layout(drawing.scene(view, options.max_width, tall), size=tall + 1),
            Layout(Text("\n").join(log[-room:])),
            Layout(Text(footer, "dim"), size=1),
        )
        yield from console.render(layout, options.update(height=height))

    @contextmanager
    def above_typing(self) -> Iterator[None]:
        """`Live` would wipe out the line being typed, so that gets the last rows to itself."""
        closing = threading.Event()

        def redraw() -> None:
            height = None
            while not closing.wait(1 / _FRAMES_PER_SECOND):
                if height != (height := out.height):
                    _send(f"\x1b[2J\x1b[{height - _TYPING_LINES + 1};{height}r\x1b[{height};1H")
                with out.capture() as frame:
                    out.print(self, height=max(height - _TYPING_LINES, 1), soft_wrap=False, end="")
                _send(_SAVE_CURSOR + _HOME + frame.get().removesuffix("\n") + _RESTORE_CURSOR)

        painter = threading.Thread(target=redraw, daemon=True)
        with out.screen(hide_cursor=False):
            painter.start()
            try:
                yield
            finally:
                closing.set()
                painter.join()
                _send("\x1b[r")


def _send(codes: str) -> None:
    out.file.write(codes)
    out.file.flush()
