"""Hosting a match: its opening, its scoreboard, and the coaches' voices."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from rich.live import Live
from rich.text import Text

from voicecoach.announcer.lines import Line, Urgency
from voicecoach.cli.runner import Host
from voicecoach.cli.screen import out
from voicecoach.games.match import events, lines
from voicecoach.games.match.briefing import (
    PHONES_ARE_BETTER,
    WARM_UP_NAMES,
    how_to_get_help,
    warm_up,
)
from voicecoach.games.match.rules import HysteriCoach
from voicecoach.games.match.session.interpreter import MatchInterpreter
from voicecoach.games.match.session.narrator import MatchPresenter
from voicecoach.games.match.session.session import opening_inputs
from voicecoach.games.match.setup import Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.games.match.terminal.scoreboard import Scoreboard
from voicecoach.session.devices import Stage
from voicecoach.storage.journal import Journal


class Umpire(Host[Match, events.Event]):
    presenter: MatchPresenter

    def __init__(
        self,
        stage: Stage,
        interpreter: MatchInterpreter,
        state: Match,
        journal: Journal | None = None,
        seat: Team | None = None,
    ) -> None:
        self._interpreter, setup = interpreter, interpreter.setup
        self._warmed_up = Counter[Team]()
        stage.learn_names([bench.card for bench in setup.benches.values()])
        presenter = MatchPresenter(stage, setup, seat)
        super().__init__(HysteriCoach(setup), state, presenter, journal, setup.seed)

    def run(self, resuming: bool) -> None:
        opening = opening_inputs(self._interpreter.setup, self.loop.now, resuming)
        has_board = self.stage.screen.can_redraw and self.stage.microphones
        display = self._scoreboard() if has_board else None
        self.play(self._interpreter, opening, display)

    def watch(self, event: events.Event) -> None:
        if isinstance(event, events.Exonerated):
            self._interpreter.voices.forget(event.team)
        super().watch(event)
        if isinstance(event, events.WarmedUp):
            self._warmed_up[event.team] += 1
            if self._warmed_up[event.team] == WARM_UP_NAMES and self.stage.microphones:
                self._ask_for_warm_up()

    def on_listening(self) -> None:
        if self.stage.announcer:
            self.stage.announcer.rehearse(map(lines.acknowledgement, Team))
        if len(self.levels_db) == 1:
            self.presenter.remark(Line(PHONES_ARE_BETTER, Urgency.SILENT))
        if self.loop.state.phase in (Phase.KICK_OFF, Phase.PAUSED):
            self._ask_for_warm_up()
        if self.stage.screen.accessible:
            self.presenter.remark(how_to_get_help(self._interpreter.setup))

    def _ask_for_warm_up(self) -> None:
        self.presenter.remark(warm_up(self._warmed_up, self.loop.state.phase == Phase.PAUSED))

    @contextmanager
    def _scoreboard(self) -> Iterator[None]:
        board = Scoreboard(
            self._interpreter.setup,
            self._interpreter.keyboard,
            lambda: self.loop.state,
            lambda: self.loop.now,
            lambda: self.levels_db,
        )
        self.presenter.write, self.presenter.show_card = board.log.append, board.show_card
        self.warn = lambda problem: board.log.append(Text(problem, "yellow"))
        try:
            with Live(board, console=out, screen=True, refresh_per_second=8):
                yield
        finally:
            # The scoreboard vanishes with the program, but the last rulings should not.
            out.print(*list(board.log)[-8:], sep="\n")
