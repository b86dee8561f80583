"""A postal season's paperwork. Nothing secret is printed, so its keeper can play too."""

from collections.abc import Sequence
from pathlib import Path

from voicecoach.cli.terminal import Terminal
from voicecoach.errors import VoicecoachError
from voicecoach.games.eurologica.events import (
    Event,
    Fault,
    PassedOver,
    Refusal,
    Refused,
    Secret,
)
from voicecoach.games.eurologica.forms import order_form
from voicecoach.games.eurologica.inputs import Confirm, GoOn, NameTeam, Propose, Withdraw
from voicecoach.games.eurologica.letters import read_letter, team_in
from voicecoach.games.eurologica.mail import Mail, read_mail
from voicecoach.games.eurologica.private_lines import DEFAULT_RULE
from voicecoach.games.eurologica.rules import Eurologica
from voicecoach.games.eurologica.senders import sender_of
from voicecoach.games.eurologica.session.interpreter import SeasonInterpreter
from voicecoach.games.eurologica.session.narrator import GamesMaster
from voicecoach.games.eurologica.session.saves import (
    folder_of,
    write_report,
    write_secret,
)
from voicecoach.games.eurologica.session.session import SeasonSession
from voicecoach.games.eurologica.state import Phase, Season, Setup
from voicecoach.games.eurologica.terminal import seasons
from voicecoach.games.eurologica.terminal.printer import SeasonPrinter
from voicecoach.games.eurologica.views import PrivateView, private_view
from voicecoach.games.eurologica.words import listed
from voicecoach.loop import Loop
from voicecoach.phonetics import fold
from voicecoach.session.choices import WAKE_WORD
from voicecoach.session.saves import Checkpoint
from voicecoach.userfiles import blaming

# What can be said of a refusal without naming a team, a score or an event.
_IN_PUBLIC = {
    Fault.SPENT_SCORE: "a score is not left in the pool",
    Fault.USED_EVENT: "an event has been used already",
    Fault.TWO_EVENTS: "one set has two events",
    Fault.TWO_SCORES: "one team has two scores",
    Fault.WRONG_TEAM: "it names the wrong team",
    Fault.WRONG_SET: "it is not for this turn's sets",
    Fault.WRONG_TIME: "it comes at the wrong time",
    Fault.BAD_NAME: "it has no team name that can be used",
    Fault.UNCLEAR: "it cannot be read as orders",
}
_IF_IT_WAS_AN_ORDER = "If you meant any of that as an order, send it again in plain words."


class _Replies(SeasonPrinter):
    """Keeps what is said to the player whose file is being read."""

    reply: Sequence[str] = ()
    refused: Refused | None = None

    def present(self, event: Event, moment: float = 0.0) -> None:
        super().present(event, moment)
        if isinstance(event, Secret):
            self.reply = [*self.reply, *(line.text for line in self.narrator.lines(event))]
        if isinstance(event, Refused):
            self.refused = event


class PostalSeason:
    def __init__(
        self,
        checkpoint: Checkpoint[Setup, Season],
        terminal: Terminal,
        seat: str | None = None,
        reports: Path | None = None,
    ) -> None:
        self.setup = setup = checkpoint.setup
        self._screen = terminal.screen
        self._private = folder_of(checkpoint) / "private"
        seat = seat and seasons.player_named(seat, setup)
        self._reports = reports or folder_of(checkpoint)
        master = GamesMaster(terminal.devices, lambda: self._loop.state)
        self._replies = _Replies(terminal, master, seat, self._reports)
        interpreter = SeasonInterpreter(master.season, setup.people, WAKE_WORD, ())
        session = SeasonSession(Eurologica, checkpoint, interpreter, self._replies)
        self._loop: Loop[Season, Event] = session.loop
        self._was_cut_short = self._loop.state.phase not in (Phase.NAMING, Phase.ORDERS)
        self._loop.run(())

    def send_sheets(self) -> None:
        for person in self.setup.people:
            path = write_secret(self._path(person, "sheet"), order_form(self._view(person)))
            fields = {"kind": "sheet", "player": person, "file": str(path)}
            self._screen.report(fields, f"Send to {person}, unread: {path}")
        self._screen.say("When they come back: voicecoach eurologica orders FILE...")

    def receive(self, file: Path, sender: str | None) -> None:
        """A file is taken whole or not at all."""
        mail, replies = read_mail(file), self._replies
        with blaming(file):
            player = sender_of(mail, file.stem, self.setup.people, sender)
        if self._view(player).draft:
            self._loop.take(Withdraw(self._loop.now, player))
        replies.reply, replies.refused = (), None
        try:
            self._take(mail, player)
        except Refusal as refusal:
            replies.present(refusal.told_to(player))
        self._reply(file, player, replies.refused)

    def say_who_is_missing(self) -> None:
        waiting = self._loop.state.waiting_for(self.setup.people)
        text = "Everyone's are in. Next: voicecoach eurologica play"
        fields = {"kind": "waiting", "players": waiting, "turn": self._loop.state.turn}
        self._screen.report(fields, f"Still to come: {listed(waiting)}." if waiting else text)

    def play(self, anyway: bool) -> None:
        if self._was_cut_short:
            # Opening the journal has finished that turn, and nobody has ordered for the next.
            self._after_turn()
            return
        if (waiting := self._loop.state.waiting_for(self.setup.people)) and not anyway:
            default = DEFAULT_RULE if self._loop.state.turn else "They keep their drawn clubs."
            raise VoicecoachError(
                f"Nothing has come from {listed(waiting)}. Wait, or add --anyway. {default}"
            )
        try:
            self._loop.take(GoOn(self._loop.now))
        except KeyboardInterrupt:
            # They have heard enough, but the report and the sheets are still needed.
            self._replies.hurry.set()
            self._loop.run(())
            if tables := self._loop.state.tables:
                write_report(self._loop.state, len(tables), self._reports)
            raise
        finally:
            self._after_turn()

    def _after_turn(self) -> None:
        if self._loop.state.phase == Phase.ORDERS:
            self.send_sheets()

    def _take(self, mail: Mail, player: str) -> None:
        now = self._loop.now
        if self._loop.state.phase == Phase.NAMING:
            if not (team := team_in(mail.texts, player)):
                raise Refusal(Fault.BAD_NAME, 'Give one line like "Team: Honved".')
            self._loop.take(NameTeam(now, player, team))
            return
        letter = read_letter(mail.texts, self._view(player))
        self._loop.take(Propose(now, player, letter.wishes))
        if not self._replies.refused:
            for words in letter.passed_over:
                self._replies.present(PassedOver(player, words))
            if letter.passed_over:
                self._replies.reply = [*self._replies.reply, _IF_IT_WAS_AN_ORDER]
            self._loop.take(Confirm(now, player))

    def _reply(self, file: Path, player: str, refused: Refused | None) -> None:
        where = f", line {refused.line}" if refused and refused.line else ""
        lines = [f"{file.name}{where}", *self._replies.reply, ""]
        reply = write_secret(self._path(player, "reply"), "\n".join(lines))
        if refused:
            raise VoicecoachError(
                f"{file}{where}: not taken, because {_IN_PUBLIC[refused.fault]}. "
                f"Send {player} the reason: {reply}"
            )
        fields = {"kind": "received", "player": player, "reply": str(reply)}
        self._screen.report(fields, f"Taken from {player}. Send back the read-back: {reply}")

    def _view(self, player: str) -> PrivateView:
        return private_view(self._loop.state, player)

    def _path(self, player: str, what: str) -> Path:
        return self._private / f"{fold(player)}-turn-{self._loop.state.turn}-{what}.txt"
