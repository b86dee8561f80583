"""A match at the table: its seats, what each of them is sent, and what each may do."""

import functools
import operator
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from voicecoach.announcer.lines import Line
from voicecoach.errors import VoicecoachError
from voicecoach.games.game import Input
from voicecoach.games.match import events, lines
from voicecoach.games.match.briefing import briefing
from voicecoach.games.match.events import EVENTS, Event
from voicecoach.games.match.inputs import Shout, Verb
from voicecoach.games.match.page.board import BoardSeats
from voicecoach.games.match.page.cards import SchemeCard, scheme_card
from voicecoach.games.match.page.commentary import Commentary
from voicecoach.games.match.page.controls import allowed_verbs, scheme_of
from voicecoach.games.match.page.views import public_view
from voicecoach.games.match.readings import readings
from voicecoach.games.match.rules import HysteriCoach
from voicecoach.games.match.session.interpreter import MatchInterpreter
from voicecoach.games.match.session.narrator import MatchPresenter
from voicecoach.games.match.session.prompts import CARD_SECONDS
from voicecoach.games.match.session.session import opening_inputs
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.session.devices import Stage
from voicecoach.storage.journal import Journal
from voicecoach.table.game_page import GamePage
from voicecoach.table.seats import BIG_SCREENS, HOST, Hears, Seat

_LONGEST_LINE = 200


class Action(Struct, forbid_unknown_fields=True):
    """A line or a key, as the terminal takes them, or putting away a card on the host's screen."""

    say: Annotated[str, Meta(max_length=_LONGEST_LINE)] = ""
    key: Annotated[str, Meta(max_length=1)] = ""
    hide: bool = False


class MatchPage(GamePage[Match, Event]):
    game: HysteriCoach
    interpreter: MatchInterpreter

    def __init__(
        self, stage: Stage, setup: Setup, state: Match, journal: Journal, warning: str | None
    ) -> None:
        presenter, interpreter = MatchPresenter(stage, setup), MatchInterpreter(setup)
        super().__init__(HysteriCoach(setup), state, presenter, interpreter, journal, setup.seed)
        self._setup, self._warning = setup, warning
        self._board = BoardSeats(setup)
        self._commentary = Commentary(setup.timers)
        self._briefing = briefing(setup, bool(stage.headphones))
        self._peek: tuple[Team, float] | None = None
        stage.learn_names([bench.card for bench in setup.benches.values()])
        if stage.announcer:
            stage.announcer.rehearse(map(lines.acknowledgement, Team))
        for event in journal.events(functools.reduce(operator.or_, EVENTS)):
            self.recall([event])
            self._commentary.add(event, self._words(event), -1e9)
        self._commentary.forget_the_moment()

    def opening(self, resumed: bool) -> Iterable[Input]:
        return opening_inputs(self._setup, self.loop.now, resumed)

    def seats(self) -> Sequence[Seat]:
        coaches = [Seat(team, f"{team.title()} coach", Hears.ROOM) for team in Team]
        return [*coaches, *self._board.seats(self.loop.state)]

    def watch(self, event: Event) -> None:
        if isinstance(event, events.Exonerated):
            self.interpreter.voices.forget(event.team)
        if isinstance(event, events.SchemeShown) and event.asked:
            self._show(event.team)
        self._commentary.add(event, self._words(event), self.loop.now)
        super().watch(event)

    def view(self, seat: str) -> dict[str, object]:
        match, now = self.loop.state, self.loop.now
        view: dict[str, object] = asdict(public_view(self._setup, match, self._commentary, now))
        view["board"] = self._board.view(match, seat)
        if seat in BIG_SCREENS:
            view["answer"] = self._commentary.answer(now)
            view["warning"] = self._warning
        if seat == HOST:
            view["commands"] = allowed_verbs(self.game, match, now)
            view["key_begun"] = self.interpreter.keyboard.begun
            view["briefing"] = self._briefing
            view["peek"] = self._peeked_at()
        elif seat in tuple(Team):
            view |= self._secrets(Team(seat))
        return view

    def act(self, seat: str, action: dict[str, Any], at: float) -> Iterable[Input]:
        if self._board.has(seat):
            return self._board.act(self.loop.state, seat, action, at)
        wanted = msgspec.convert(action, Action)
        if seat != HOST:
            return self._from_coach(Team(seat), wanted.say.strip(), at)
        if wanted.hide:
            self._peek = None
        if wanted.key:
            return self.interpreter.pressed(wanted.key, at)
        return list(self.interpreter.typed(wanted.say.strip(), at))

    def _from_coach(self, team: Team, said: str, at: float) -> list[Input]:
        """A coach may make their own calls, and give the verdict on the other team's shot."""
        if said in (Verb.CORRECT, Verb.WRONG) and self.loop.state.shot_by(team.other):
            return list(self.interpreter.typed(said, at))
        calls = list(self.interpreter.typed(f"{team}: {said}", at))
        if not calls or not all(isinstance(call, Shout) for call in calls):
            raise VoicecoachError("That is not a call. Commands are on the host's computer.")
        return calls

    def _words(self, event: Event) -> list[Line]:
        if isinstance(event, events.Repeat):
            return self.presenter.again()
        return readings(event, self._setup) or lines.lines(event, self._setup)

    def _secrets(self, team: Team) -> dict[str, object]:
        bench = self._setup.benches[team]
        return {"team": team, "names": bench.card.names(bench.side), "scheme": self._card(team)}

    def _card(self, team: Team) -> SchemeCard | None:
        match = self.loop.state
        scheme = match.phase != Phase.FULL_TIME and scheme_of(self.game, match, team, self.loop.now)
        return scheme_card(scheme, self._setup.benches[team]) if scheme else None

    def _show(self, team: Team) -> None:
        """As in the terminal, for a coach who has neither a phone nor headphones."""
        now = self.loop.now
        if team in self.taken or self.stage.headphones:
            where = "on their phone" if team in self.taken else "in the headphones"
            self._commentary.answer_with(f"{team.title()}'s scheme is {where}.", now)
        elif self._peeking() == team:
            self._peek = None
        else:
            self._peek = (team, now + CARD_SECONDS * self._setup.timers)

    def _peeking(self) -> Team | None:
        team, until = self._peek or (None, 0.0)
        return team if self.loop.now < until and team not in self.taken else None

    def _peeked_at(self) -> dict[str, object] | None:
        return self._secrets(team) if (team := self._peeking()) else None
