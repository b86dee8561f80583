"""Wiring a match to its feed, its journal and its screen."""

import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from rich.live import Live
from rich.text import Text

from voicecoach import paths
from voicecoach.announcer.announcer import Announcer
from voicecoach.audio.devices import Device
from voicecoach.audio.echo import EchoFilter
from voicecoach.audio.files import SoundFile
from voicecoach.audio.sound import Samples
from voicecoach.cli.match import feeds
from voicecoach.cli.match.keys import Keyboard, key_presses
from voicecoach.cli.match.presenter import Presenter
from voicecoach.cli.match.scoreboard import Scoreboard
from voicecoach.cli.screen import Screen, note, out
from voicecoach.games.game import Heartbeat, Input, Interrupted
from voicecoach.games.match import events, lines
from voicecoach.games.match.briefing import warm_up
from voicecoach.games.match.commands import spoken_commands
from voicecoach.games.match.inputs import Command, Order, Verb
from voicecoach.games.match.rules import HysteriCoach
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.hearing.ear import Engine
from voicecoach.loop import Loop
from voicecoach.referee.commands import Commands
from voicecoach.referee.referee import Referee
from voicecoach.referee.wordlists import load_word_lists
from voicecoach.sources.inbox import Inbox
from voicecoach.sources.touchline import Touchline
from voicecoach.storage.journal import Journal


def match_referee(setup: Setup, only: Team | None = None) -> Referee:
    """For both coaches, or for one when it is known who speaks."""
    first, second = setup.benches[only or Team.RED], setup.benches[Team.BLUE]
    return Referee(
        first.card,
        first.side,
        rival=None if only else (second.card, second.side),
        people=setup.people,
        language=setup.language,
        word_lists=load_word_lists(paths.word_lists()),
        commands=Commands(setup.wake_word, spoken_commands(setup)),
    )


@dataclass
class Umpire:
    """Runs one match. Without a journal, nothing is kept."""

    setup: Setup
    referee: Referee
    screen: Screen
    announcer: Announcer | None
    journal: Journal | None = None
    seat: Team | None = None
    resuming: bool = False

    def __post_init__(self) -> None:
        journal = self.journal
        self._presenter = Presenter(self.setup, self.screen, self.announcer, self.seat)
        self._touchline: Touchline | None = None
        self.loop = Loop(
            HysteriCoach(self.setup),
            journal.state(Match) if journal else Match.before_kick_off(self.setup),
            self._watch,
            journal=self._record if journal else None,
            seed=self.setup.seed,
            now=journal.last_time() if journal else 0.0,
        )
        self._presenter.hand_back = self.loop.announced

    def hear_typing(self) -> None:
        self._presenter.patient = not sys.stdin.isatty()
        self._presenter.hand_back = lambda receipt: self.loop.announced(receipt, at_once=True)
        self._presenter.prompt_receipts = True
        referees = {team: match_referee(self.setup, team) for team in Team}
        self._run(feeds.typing(self.setup, referees, self.loop.now))

    def hear_recordings(
        self,
        files: Sequence[SoundFile],
        channels: int,
        engine: Engine,
        tap: Callable[[Samples], None],
    ) -> None:
        self._presenter.patient = True
        self._touchline = Touchline(self.setup, self.referee, engine, [None] * channels, note)
        self._touchline.zero = self.loop.now
        self._run(feeds.recordings(files, self._touchline, tap))

    def hear_microphones(self, devices: Sequence[Device], channels: int, engine: Engine) -> None:
        echoes = [EchoFilter() for _ in range(channels)]
        inbox, keyboard = Inbox(self.loop.now), Keyboard()
        board = Scoreboard(
            self.setup, keyboard, lambda: self.loop.state, inbox.now, lambda: touchline.levels_db
        )
        has_board = out.is_terminal and not self.screen.as_json

        def warn(problem: str) -> None:
            if has_board:
                board.log.append(Text(problem, "yellow"))
            else:
                note(problem)

        touchline = self._touchline = Touchline(self.setup, self.referee, engine, echoes, warn)
        with ExitStack() as stack:
            feeds.microphones(devices, echoes, touchline, inbox, warn, stack)
            if self.announcer:
                self.announcer.speaker.taps.extend(echo.played for echo in echoes)
                self.announcer.rehearse(map(lines.acknowledgement, Team))
            if sys.stdin.isatty():
                inbox.add(keyboard.orders(stack.enter_context(key_presses()), inbox.now))
            if has_board:
                self._presenter.write, self._presenter.show_card = board.log.append, board.show_card
                # The scoreboard vanishes with the program, but the last rulings should not.
                stack.callback(lambda: out.print(*list(board.log)[-8:], sep="\n"))
                stack.enter_context(Live(board, console=out, screen=True, refresh_per_second=8))
            else:
                names = ", ".join(device.name for device in devices)
                self.screen.report({"kind": "listening", "mic": names}, f"Listening on {names}.")
            with suppress(KeyboardInterrupt):
                self._run(iter(inbox), offer_warm_up=True)

    def _run(self, feed: feeds.Feed, offer_warm_up: bool = False) -> None:
        loop = self.loop
        if self.resuming:
            loop.run([Interrupted(loop.now, "We are back."), Order(loop.now, Command(Verb.SCORE))])
        if offer_warm_up and loop.state.phase in (Phase.KICK_OFF, Phase.PAUSED):
            self._presenter.remark(warm_up(loop.state.phase == Phase.PAUSED))
        loop.run(feed)
        loop.take(Heartbeat(loop.now))

    def _record(self, happening: Input, happened: Sequence[events.Event], state: Match) -> None:
        assert self.journal
        self.journal.add(self.loop.now, happening, happened, state)

    def _watch(self, event: events.Event) -> None:
        if isinstance(event, events.Exonerated) and self._touchline:
            self._touchline.voices.forget(event.team)
        self._presenter.present(event, self.loop.now)
