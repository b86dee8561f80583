"""Printing the game's events, and playing it in the terminal."""

import sys
from collections.abc import Sequence

from rich.text import Text

from voicecoach.announcer.lines import Line
from voicecoach.cli.printer import Printer
from voicecoach.cli.runner import Runner
from voicecoach.cli.screen import full_screen, out
from voicecoach.cli.terminal import Terminal
from voicecoach.games.lasso import events
from voicecoach.games.lasso.events import Event
from voicecoach.games.lasso.session.narrator import LassoNarrator
from voicecoach.games.lasso.session.session import LassoSession
from voicecoach.games.lasso.setup import Setup
from voicecoach.games.lasso.state import State
from voicecoach.games.lasso.terminal.scoreboard import TIMER_KEYS, Scoreboard, table
from voicecoach.session.saves import Checkpoint

_BOARD_CHANGES = (events.RoundReady, events.ToPlay)


class LassoPrinter(Printer[Event]):
    def __init__(self, terminal: Terminal, setup: Setup) -> None:
        super().__init__(terminal, LassoNarrator(terminal.devices, setup))
        self._setup = setup

    def fields(self, event: Event) -> dict[str, object]:
        unwanted = ("receipt", *(("round", "morale") if self._setup.timer_only else ()))
        return {key: value for key, value in super().fields(event).items() if key not in unwanted}


class LassoTerminal(LassoPrinter):
    def __init__(self, terminal: Terminal, checkpoint: Checkpoint[Setup, State]) -> None:
        super().__init__(terminal, checkpoint.setup)
        can_redraw = self.screen.can_redraw
        # With no display in the way, a game can be typed as well as spoken.
        takes_lines = not (can_redraw or self._setup.timer_only)
        self.session = LassoSession(checkpoint, self, takes_lines)
        self._is_typist = terminal.options.typed and can_redraw and sys.stdin.isatty()

    def play(self) -> None:
        screen, wake_word = self.screen, self._setup.wake_word
        runner = Runner(self, self.session)
        if runner.is_live and not screen.can_redraw:
            if self.devices.microphones:
                screen.say(f'Begin each spoken command with "{wake_word}".')
            if self._setup.timer_only:
                screen.say(f"Keys: {TIMER_KEYS}.")
        board = Scoreboard(self.session.view, runner.levels_db, wake_word, screen.log)
        runner.run(full_screen(board) if screen.can_redraw else None)

    def show(self, event: Event, said: Sequence[Line]) -> None:
        # A typist has no live display, so the table is drawn again whenever it changes.
        if self._is_typist and self._setup.deck and isinstance(event, _BOARD_CHANGES):
            out.print("", table(self.session.view(), out.width), "", soft_wrap=False)
        super().show(event, said)

    def write(self, text: Text) -> None:
        self.screen.write(text, wrap_words=self._is_typist)
