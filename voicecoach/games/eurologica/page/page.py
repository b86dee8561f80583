"""A season in play. A secret goes to its player's page, and is never spoken or sent elsewhere."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from voicecoach.announcer.lines import Line
from voicecoach.errors import VoicecoachError
from voicecoach.games.eurologica.events import (
    Event,
    LeagueDrawn,
    Microphone,
    Prompted,
    ReadBack,
    Secret,
    Table,
    Waiting,
)
from voicecoach.games.eurologica.inputs import NameTeam, Propose, Said
from voicecoach.games.eurologica.page.interpreters import (
    PLAY_ANYWAY,
    ROOM_COMMANDS,
    PhoneInterpreter,
    RoomInterpreter,
)
from voicecoach.games.eurologica.page.narrator import PhonesMaster, waiting_for
from voicecoach.games.eurologica.page.read_out import ReadOut
from voicecoach.games.eurologica.page.scoreboard import Scoreboard, scoreboard
from voicecoach.games.eurologica.page.sheet import Sheet, Tapped, sheet
from voicecoach.games.eurologica.phones import ByPhone
from voicecoach.games.eurologica.session.saves import folder_of, write_report
from voicecoach.games.eurologica.session.session import SeasonSession
from voicecoach.games.eurologica.state import Phase, Season, Setup
from voicecoach.games.eurologica.views import private_view, public_view
from voicecoach.games.game import Input
from voicecoach.session.devices import Devices
from voicecoach.session.saves import Checkpoint
from voicecoach.table.game_page import GamePage
from voicecoach.table.seats import HOST, Hears, Seat
from voicecoach.table.talk import Caption, Captions, Say, Text


class Player(Struct, frozen=True):
    name: str
    seat: str
    is_ready: bool


class SeasonView(Struct, frozen=True):
    """`caption` is the line on the air. Only a player's own page has a `sheet` and an `answer`."""

    board: Scoreboard
    players: Sequence[Player]
    caption: Caption | None
    prompt: str
    is_reading: bool
    sheet: Sheet | None
    answer: Sequence[Caption]


class _Named(Struct, frozen=True):
    team: Text


class SeasonPage(GamePage[Season, Event]):
    def __init__(self, devices: Devices, checkpoint: Checkpoint[Setup, Season]) -> None:
        super().__init__(PhonesMaster(devices, self._season))
        self._people = people = checkpoint.setup.people
        self._players = {f"player-{person}": person for person in people}
        self._answers = {person: Captions() for person in people}
        self._read_out, self._reports = ReadOut(devices.announcer), folder_of(checkpoint)
        room = RoomInterpreter(self._season, people, self._read_out)
        self.session = SeasonSession(ByPhone, checkpoint, room, self)

    def seats(self) -> Sequence[Seat]:
        return [
            Seat(seat, person, Hears.PRIVATE, person=person)
            for seat, person in self._players.items()
        ]

    def private_interpreter(self, seat: str) -> PhoneInterpreter:
        return PhoneInterpreter(self._season, self._people, self._players[seat])

    def present(self, event: Event, moment: float = 0.0) -> None:
        """The read-out does the speaking, so that the screens can follow it."""
        self.show(event, self.narrator.lines(event))

    def show(self, event: Event, said: Sequence[Line]) -> None:
        if isinstance(event, Secret):
            self._answer(event, said)
        elif not isinstance(event, Microphone):
            self.narrator.remember(event, said)
            self._read_out.add(event, said)
        if isinstance(event, Table | LeagueDrawn):
            for answers in self._answers.values():
                answers.clear()
        if isinstance(event, Table):
            write_report(self.loop.state, event.turn, self._reports)

    def view(self, seat: str) -> SeasonView:
        season, to_come = self.loop.state, self._read_out.to_come
        waiting, player = season.waiting_for(self._people), self._players.get(seat)
        return SeasonView(
            scoreboard(public_view(season), to_come),
            [Player(name, its, name not in waiting) for its, name in self._players.items()],
            Caption(to_come[0].number, to_come[0].text) if to_come else None,
            "" if season.phase == Phase.OVER else waiting_for(Waiting(waiting, season.turn)),
            self._read_out.is_reading_results,
            sheet(private_view(season, player)) if player else None,
            self._answers[player].latest if player else (),
        )

    def act(self, seat: str, action: dict[str, Any], at: float) -> Iterable[Input]:
        if player := self._players.get(seat):
            return [self._in_private(player, action, at)]
        if seat != HOST or (command := msgspec.convert(action, Say).say) not in ROOM_COMMANDS:
            raise VoicecoachError("Orders are given on a player's own phone.")
        return list(self.session.interpreter.typed(command, at))

    def target(self, state: Season, seat: str, action: dict[str, Any]) -> object:
        """A yes is for one read-back, and "play anyway" for those who were then unready."""
        stage = (state.phase, state.turn)
        if player := self._players.get(seat):
            return stage, state.seats[player].team, state.seats[player].draft
        return stage, action.get("say") == PLAY_ANYWAY and state.waiting_for(self._people)

    def close(self) -> None:
        self._read_out.skip()
        super().close()

    def _season(self) -> Season:
        return self.loop.state

    def _answer(self, event: Secret, said: Sequence[Line]) -> None:
        """The sheet itself shows a read-back, and what is wanted next."""
        if isinstance(event, ReadBack):
            self._answers[event.player].clear(but=self.loop.now)
        elif said and not isinstance(event, Prompted):
            self._answers[event.player].add(said, self.loop.now)

    def _in_private(self, player: str, action: dict[str, Any], at: float) -> Input:
        if "say" in action:
            return Said(at, msgspec.convert(action, Say).say.strip(), player=player)
        if "team" in action:
            return NameTeam(at, player, msgspec.convert(action, _Named).team)
        wish = msgspec.convert(action, Tapped).wish(private_view(self.loop.state, player))
        return Propose(at, player, (wish,))
