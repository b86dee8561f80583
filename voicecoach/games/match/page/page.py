"""A match at the table: its seats, what each of them is sent, and what each may do."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from voicecoach.announcer.lines import Line
from voicecoach.errors import VoicecoachError
from voicecoach.games.game import Input
from voicecoach.games.match import events
from voicecoach.games.match.briefing import briefing
from voicecoach.games.match.events import EVENTS, Event
from voicecoach.games.match.inputs import Shout, Verb
from voicecoach.games.match.page.board import BoardSeats
from voicecoach.games.match.page.cards import SchemeCard, scheme_card
from voicecoach.games.match.page.commentary import Commentary
from voicecoach.games.match.page.controls import allowed_verbs, overrulings, scheme_of
from voicecoach.games.match.page.players import PlayerSeats
from voicecoach.games.match.page.targets import target_of
from voicecoach.games.match.page.views import public_view
from voicecoach.games.match.session.narrator import MatchNarrator
from voicecoach.games.match.session.prompts import CARD_SECONDS
from voicecoach.games.match.session.session import MatchSession
from voicecoach.games.match.setup import Setup, Team
from voicecoach.games.match.state import Match, Phase
from voicecoach.session.devices import Devices
from voicecoach.session.saves import Checkpoint
from voicecoach.table.game_page import GamePage
from voicecoach.table.seats import BIG_SCREENS, HOST, Hears, Seat

_LONGEST_LINE = 200
_VERDICTS = (Verb.CORRECT, Verb.WRONG, Verb.CHECK)


class Action(Struct, forbid_unknown_fields=True):
    """A line or a key, as the terminal takes them, a ruling to replay, or putting away a card."""

    say: Annotated[str, Meta(max_length=_LONGEST_LINE)] = ""
    key: Annotated[str, Meta(max_length=1)] = ""
    replay: int | None = None
    hide: bool = False


class MatchPage(GamePage[Match, Event]):
    session: MatchSession
    narrator: MatchNarrator

    def __init__(
        self, devices: Devices, checkpoint: Checkpoint[Setup, Match], warning: str | None
    ) -> None:
        self._setup = setup = checkpoint.setup
        super().__init__(MatchNarrator(devices, setup))
        self.session = MatchSession(checkpoint, self)
        self._warning = warning
        self._players = PlayerSeats(setup)
        self._board = BoardSeats(setup, self._players)
        self._commentary = Commentary(setup.timers)
        self._briefing = briefing(setup, bool(devices.headphones))
        self._peek: tuple[Team, float] | None = None
        for event in checkpoint.events(EVENTS):
            self._commentary.add(event, self.narrator.wording(event), -1e9)
        self._commentary.forget_the_moment()

    def seats(self) -> Sequence[Seat]:
        match = self.loop.state
        coaches = [_coach_seat(team, match.squads[team].coach) for team in Team]
        return [*coaches, *self._board.seats(), *self._players.seats(match)]

    def show(self, event: Event, said: Sequence[Line]) -> None:
        if isinstance(event, events.SchemeShown) and event.asked:
            self._show_card(event.team)
        self._commentary.add(event, self.narrator.wording(event), self.loop.now)

    def view(self, seat: str) -> dict[str, object]:
        match, now = self.loop.state, self.loop.now
        view: dict[str, object] = asdict(public_view(self._setup, match, self._commentary, now))
        view["board"] = self._board.view(match, seat)
        if seat in BIG_SCREENS:
            view["answer"] = self._commentary.answer(now)
            view["warning"] = self._warning
        if seat == HOST:
            view["commands"] = allowed_verbs(self.session.game, match, now)
            view["overrulings"] = overrulings(match)
            view["replays"] = self.narrator.evidence.with_sound()
            view["key_begun"] = self.session.interpreter.keyboard.begun
            view["briefing"] = self._briefing
            view["peek"] = self._peeked_at()
        elif seat in tuple(Team):
            view |= self._secrets(Team(seat))
        elif self._players.has(seat):
            view["hand"] = self._players.hand(match, seat)
        return view

    def act(self, seat: str, action: dict[str, Any], at: float) -> Iterable[Input]:
        if self._board.has(seat):
            return self._board.act(self.loop.state, seat, action, at)
        if self._players.has(seat):
            raise VoicecoachError("The calls are your coach's, and the tokens are on the table.")
        wanted = msgspec.convert(action, Action)
        if seat != HOST:
            return self._from_coach(Team(seat), wanted.say.strip(), at)
        if wanted.hide:
            self._peek = None
        if wanted.replay is not None:
            return [self.session.interpreter.replay(wanted.replay, at)]
        if wanted.key:
            return self.session.interpreter.pressed(wanted.key, at)
        return list(self.session.interpreter.typed(wanted.say.strip(), at))

    def target(self, state: Match, seat: str, action: dict[str, Any]) -> object:
        if seat not in (HOST, *Team):
            return None
        said = msgspec.convert(action, Action).say.strip()
        line = said if seat == HOST or said in _VERDICTS else f"{seat}: {said}"
        return [target_of(state, each) for each in self.session.interpreter.typed(line, 0.0)]

    def _from_coach(self, team: Team, said: str, at: float) -> list[Input]:
        """A coach may make their own calls, and give the verdict on the other team's shot."""
        if said in _VERDICTS and self.loop.state.shot_by(team.other):
            return list(self.session.interpreter.typed(said, at))
        calls = list(self.session.interpreter.typed(f"{team}: {said}", at))
        if not calls or not all(isinstance(call, Shout) for call in calls):
            raise VoicecoachError("That is not a call. Commands are on the host's computer.")
        return calls

    def _secrets(self, team: Team) -> dict[str, object]:
        bench = self._setup.benches[team]
        return {"team": team, "names": bench.card.names(bench.side), "scheme": self._card(team)}

    def _card(self, team: Team) -> SchemeCard | None:
        match = self.loop.state
        scheme = match.phase != Phase.FULL_TIME and scheme_of(
            self.session.game, match, team, self.loop.now
        )
        return scheme_card(scheme, self._setup.benches[team]) if scheme else None

    def _show_card(self, team: Team) -> None:
        """As in the terminal, for a coach who has neither a phone nor headphones."""
        now = self.loop.now
        if team in self.taken or self.devices.headphones:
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


def _coach_seat(team: Team, coach: str | None) -> Seat:
    return Seat(team, f"{team.title()} coach {coach or ''}".strip(), Hears.ROOM, person=coach)
