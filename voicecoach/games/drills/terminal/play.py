"""Hosting a drill in the terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from rich.text import Text

from voicecoach.cli.runner import Host
from voicecoach.games.drills import events
from voicecoach.games.drills.inputs import Request, Wish
from voicecoach.games.drills.rules import Trainer
from voicecoach.games.drills.session.interpreter import DrillInterpreter
from voicecoach.games.drills.session.trainee import Trainee
from voicecoach.games.drills.state import Training
from voicecoach.games.drills.terminal.board import Board
from voicecoach.games.drills.terminal.printer import DrillPresenter
from voicecoach.games.drills.view import view
from voicecoach.session.devices import Stage


class Session(Host[Training, events.Event]):
    def __init__(self, stage: Stage, trainee: Trainee, seed: int) -> None:
        self._trainee, self._setup = trainee, trainee.setup
        setup = trainee.setup
        presenter = DrillPresenter(stage, setup)
        super().__init__(Trainer(setup), Training.at_the_start(setup), presenter, seed=seed)

    def run(self, interpreter: DrillInterpreter) -> None:
        wiring, can_redraw = self.stage.wiring, self.stage.screen.can_redraw
        has_typist = can_redraw and wiring.typed and sys.stdin.isatty()
        self._trainee.warm_up(self.stage)
        try:
            with self._board(typed=True) if has_typist else nullcontext():
                display = self._board(typed=False) if can_redraw else None
                self.play(interpreter, display=display)
        finally:
            # However it ends, a level that was won stays won.
            if self.loop.state.briefed:
                self.presenter.patient = False
                self.loop.take(Request(self.loop.now, Wish.QUIT))

    def watch(self, event: events.Event) -> None:
        self._trainee.keep(event)
        super().watch(event)

    @contextmanager
    def _board(self, typed: bool) -> Iterator[None]:
        board = Board(
            lambda: view(self._setup, self.loop.state, self.loop.now), lambda: self.levels_db
        )
        write, warn = self.presenter.write, self.warn
        self.presenter.write = board.log.append
        self.warn = lambda problem: board.log.append(Text(problem, "yellow"))
        try:
            with board.above_typing() if typed else board.live():
                yield
        finally:
            self.presenter.write, self.warn = write, warn
            # The board vanishes with the program, but the last verdict and the score should not.
            for text in board.log:
                write(text)
