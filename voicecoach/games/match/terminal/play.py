"""A match played in the terminal: its scoreboard, and the coaches' warm-up."""

from collections import Counter

from voicecoach.announcer.lines import Line, Urgency
from voicecoach.cli.runner import Runner
from voicecoach.cli.screen import full_screen
from voicecoach.cli.terminal import Terminal
from voicecoach.games.match import events
from voicecoach.games.match.briefing import (
    PHONES_ARE_BETTER,
    WARM_UP_NAMES,
    how_to_get_help,
    warm_up,
)
from voicecoach.games.match.session.prompts import CARD_SECONDS
from voicecoach.games.match.session.session import MatchSession
from voicecoach.games.match.setup import Setup, Strictness, Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.games.match.terminal.printer import MatchPrinter
from voicecoach.games.match.terminal.scoreboard import Peek, Scoreboard
from voicecoach.session.saves import Checkpoint


class MatchTerminal(MatchPrinter):
    def __init__(
        self,
        terminal: Terminal,
        checkpoint: Checkpoint[Setup, Match],
        seat: Team | None = None,
        strictness: Strictness | None = None,
    ) -> None:
        self._peek = Peek(CARD_SECONDS * checkpoint.setup.timers)
        self._has_board = terminal.screen.can_redraw and bool(terminal.devices.microphones)
        show_card = self._peek.toggle if self._has_board else None
        super().__init__(terminal, checkpoint.setup, seat, show_card)
        self.session = MatchSession(checkpoint, self, strictness)
        self.runner = Runner(self, self.session)
        self._warmed_up = Counter[Team]()

    def play(self) -> None:
        board = Scoreboard(self.session, self._peek, self.runner.levels_db, self.screen.log)
        self.runner.run(full_screen(board) if self._has_board else None, self._welcome)

    def present(self, event: events.Event, moment: float = 0.0) -> None:
        super().present(event, moment)
        if isinstance(event, events.WarmedUp):
            self._warmed_up[event.team] += 1
            if self._warmed_up[event.team] == WARM_UP_NAMES and self.devices.microphones:
                self._ask_for_warm_up()

    def _welcome(self) -> None:
        if self.devices.channels == 1:
            self.remark(Line(PHONES_ARE_BETTER, Urgency.SILENT))
        if self.session.loop.state.phase in (Phase.KICK_OFF, Phase.PAUSED):
            self._ask_for_warm_up()
        if self.screen.accessible:
            self.remark(how_to_get_help(self.session.setup))

    def _ask_for_warm_up(self) -> None:
        self.remark(warm_up(self._warmed_up, self.session.loop.state.phase == Phase.PAUSED))
