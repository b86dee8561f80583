"""Hosting the game in the terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from rich.live import Live
from rich.text import Text

from voicecoach.cli.runner import Host
from voicecoach.cli.screen import out
from voicecoach.games.lasso import events
from voicecoach.games.lasso.events import Event
from voicecoach.games.lasso.inputs import Opened
from voicecoach.games.lasso.lines import time_calls
from voicecoach.games.lasso.rules import TedLasso
from voicecoach.games.lasso.session.interpreter import LassoInterpreter
from voicecoach.games.lasso.session.narrator import LassoPresenter
from voicecoach.games.lasso.setup import Setup
from voicecoach.games.lasso.state import State
from voicecoach.games.lasso.terminal.scoreboard import TIMER_KEYS, Scoreboard, table
from voicecoach.games.lasso.view import View, view
from voicecoach.session.devices import Stage
from voicecoach.storage.journal import Journal

_BOARD_CHANGES = (events.RoundReady, events.ToPlay)
_LINES_LEFT_ON_SCREEN = 6


class LassoHost(Host[State, Event]):
    def __init__(self, stage: Stage, setup: Setup, journal: Journal | None = None) -> None:
        state = journal.state(State) if journal else State.new(setup)
        super().__init__(TedLasso(setup), state, LassoPresenter(stage, setup), journal, setup.seed)
        self._setup = setup
        self._is_typist = stage.wiring.typed and stage.screen.can_redraw and sys.stdin.isatty()
        if self._is_typist:
            self.presenter.write = lambda text: out.print(text, soft_wrap=False)

    def run(self) -> None:
        stage, ears = self.stage, LassoInterpreter(self._setup, lambda: self.loop.state.phase)
        # With no display in the way, a game can be typed as well as spoken.
        ears.takes_lines = not (stage.screen.can_redraw or self._setup.timer_only)
        if not (stage.wiring.typed or stage.files or stage.screen.can_redraw):
            if stage.microphones:
                stage.screen.say(f'Begin each spoken command with "{self._setup.wake_word}".')
            if self._setup.timer_only:
                stage.screen.say(f"Keys: {TIMER_KEYS}.")
        if stage.announcer:
            stage.announcer.rehearse(time_calls())
        self.play(
            ears,
            opening=[Opened(self.loop.now)],
            display=self._scoreboard() if stage.screen.can_redraw else None,
        )

    def view(self) -> View:
        return view(self._setup, self.loop.state, self.loop.now)

    def watch(self, event: Event) -> None:
        # A typist has no live display, so the table is drawn again whenever it changes.
        if self._is_typist and self._setup.deck and isinstance(event, _BOARD_CHANGES):
            out.print("", table(self.view(), out.width), "", soft_wrap=False)
        super().watch(event)

    @contextmanager
    def _scoreboard(self) -> Iterator[None]:
        board = Scoreboard(self.view, lambda: self.levels_db, self._setup.wake_word)
        self.presenter.write = board.log.append
        self.warn = lambda problem: board.log.append(Text(problem, "yellow"))
        try:
            with Live(board, console=out, screen=True, refresh_per_second=8):
                yield
        finally:
            # The scoreboard vanishes with the program, but the result should not.
            out.print(*list(board.log)[-_LINES_LEFT_ON_SCREEN:], sep="\n")
