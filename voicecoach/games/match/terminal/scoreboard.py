"""The live scoreboard."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rich.align import Align
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from voicecoach.cli.screen import meter
from voicecoach.durations import clock
from voicecoach.games.match.events import SchemeShown
from voicecoach.games.match.lines import WAITING_FOR
from voicecoach.games.match.session.keys import HELP
from voicecoach.games.match.session.prompts import what_to_say
from voicecoach.games.match.session.session import MatchSession
from voicecoach.games.match.setup import Team
from voicecoach.games.match.state import Match, Phase

_COLOURS = {Team.RED: "bright_red", Team.BLUE: "bright_blue"}
# The score can be read from across the table: three rows of three cells for each digit.
_DIGITS = [
    "█▀█ ▀█  ▀▀█ ▀▀█ █ █ █▀▀ █▀▀ ▀▀█ █▀█ █▀█ ",
    "█ █  █  █▀▀ ▀▀█ ▀▀█ ▀▀█ █▀█   █ █▀█ ▀▀█ ",
    "▀▀▀ ▀▀▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀   ▀ ▀▀▀ ▀▀▀ ",
]
_ROWS_ROUND_THE_LOG = 15


class Peek:
    """A coach's card, which takes the scoreboard's place for a few seconds."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._until = seconds, 0.0
        self._card: SchemeShown | None = None

    @property
    def card(self) -> SchemeShown | None:
        return self._card if time.monotonic() < self._until else None

    def toggle(self, card: SchemeShown) -> None:
        is_showing = (showing := self.card) and showing.scheme == card.scheme
        self._card, self._until = card, 0 if is_showing else time.monotonic() + self._seconds


@dataclass
class Scoreboard:
    """Drawn from rich's own thread, so it only reads."""

    session: MatchSession
    peek: Peek
    levels_db: Callable[[], Sequence[float]]
    log: Iterable[Text]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        match = self.session.loop.state
        if card := self.peek.card:
            title = f"{card.team.title()} coach only: everyone else, look away"
            yield Panel(Align.center(Text("\n".join(card.scheme.drawing()))), title=title)
            yield Text(f"{self._clock(match)}  Press v {card.team[0]} to hide it.")
            return
        yield self._header(match)
        yield Align.center(self._prompt(match))
        height = max(console.height - _ROWS_ROUND_THE_LOG, 3)
        rows = [
            row
            for text in list(self.log)[-height:]
            for row in text.wrap(console, options.max_width - 4)
        ]
        yield Panel(Group(*rows[-height:]), title="Heard and ruled", height=height + 2)
        yield Text(HELP, style="dim")

    def _clock(self, match: Match) -> str:
        return clock(match.clock(self.session.loop.now))

    def _header(self, match: Match) -> RenderableType:
        setup, levels = self.session.setup, self.levels_db()
        grid = Table.grid(expand=True)
        for _ in range(3):
            grid.add_column(justify="center", ratio=1)
        meters = [Text(f"mic {meter(level, 14)}") for level in levels]
        half = f"half {match.half}" if setup.half_seconds else f"first to {setup.goals}"
        middle = Text(f"\n{self._clock(match)}\n{half}", style="bold")
        grid.add_row(self._team(match, Team.RED), middle, self._team(match, Team.BLUE))
        grid.add_row(*((meters[0], "", meters[1]) if len(meters) == 2 else ("", meters[0], "")))
        return Panel(grid)

    def _team(self, match: Match, team: Team) -> Text:
        bench, digits = self.session.setup.benches[team], map(int, str(match.score[team]))
        columns = [slice(4 * digit, 4 * digit + 4) for digit in digits]
        # Padded with no-break spaces, which centring leaves alone.
        big = ["".join(row[cut] for cut in columns).replace(" ", "\xa0") for row in _DIGITS]
        ball = f"ball: {bench.name(match.attacks[team].ball(match.shot_by(team)))}"
        title = f"{team.title()}: {bench.card.nation} {match.score[team]}"
        return Text(
            "\n".join([title, *big, ball]), _COLOURS[team], no_wrap=True, overflow="ellipsis"
        )

    def _prompt(self, match: Match) -> Text:
        if begun := self.session.interpreter.keyboard.begun:
            return Text(f"{begun.capitalize()}: r for red, b for blue", style="reverse")
        if words := what_to_say(self.session.setup, match, self.session.loop.now):
            return Text(words, style="reverse")
        return Text(
            WAITING_FOR.get(match.phase, "Play!" if match.phase == Phase.PLAY else "Get ready")
        )
