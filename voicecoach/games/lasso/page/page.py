"""A game in play. Nothing in it is secret, so every page has the same view."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from voicecoach.announcer.lines import Line, Urgency
from voicecoach.games.game import Input
from voicecoach.games.lasso import events
from voicecoach.games.lasso.events import Event
from voicecoach.games.lasso.inputs import Correction, Playing, Verb
from voicecoach.games.lasso.page.buttons import Dealt, Words, verbs
from voicecoach.games.lasso.page.targets import target
from voicecoach.games.lasso.session.narrator import LassoNarrator
from voicecoach.games.lasso.session.session import LassoSession
from voicecoach.games.lasso.setup import Setup
from voicecoach.games.lasso.state import State
from voicecoach.games.lasso.view import View
from voicecoach.session.devices import Devices
from voicecoach.session.saves import Checkpoint
from voicecoach.table.game_page import GamePage
from voicecoach.table.seats import Seat
from voicecoach.table.talk import Caption, Captions

REMOTE = Seat("remote", "Remote control", shared=True)

# Captions for these would only crowd out what to do next.
_ON_THE_PAGE = (events.TimeCall, events.HandsShown, events.Arrived, events.EventTurned)


class LassoView(Struct, frozen=True):
    """`verbs` are the commands worth a button now, and the first is the likeliest."""

    game: View
    verbs: Sequence[Verb]
    captions: Sequence[Caption]
    wake_word: str


class LassoPage(GamePage[State, Event]):
    session: LassoSession
    is_open_to_all = True

    def __init__(self, devices: Devices, checkpoint: Checkpoint[Setup, State]) -> None:
        super().__init__(LassoNarrator(devices, checkpoint.setup))
        self.session = LassoSession(checkpoint, self)
        self._setup, self._captions = checkpoint.setup, Captions()

    def seats(self) -> Sequence[Seat]:
        return [REMOTE]

    def show(self, event: Event, said: Sequence[Line]) -> None:
        if not isinstance(event, _ON_THE_PAGE):
            # The steps of setting up are left for "next step", which gives them one at a time.
            is_set_up = isinstance(event, events.SetUp | events.RoundReady)
            shown = (line for line in said if not (is_set_up and line.urgency == Urgency.SILENT))
            self._captions.add(shown, self.loop.now)

    def view(self, seat: str) -> LassoView:
        setup, state = self._setup, self.loop.state
        seen = self.session.view()
        seen = replace(seen, seconds_left=math.ceil(seen.seconds_left))
        return LassoView(seen, verbs(setup, state), self._captions.latest, setup.wake_word)

    def act(self, seat: str, action: dict[str, Any], at: float) -> Iterable[Input]:
        if "say" not in action:
            return [Playing(at, msgspec.convert(action, Dealt).play(self._setup))]
        words = msgspec.convert(action, Words)
        return [
            replace(told, index=words.report) if isinstance(told, Correction) else told
            for told in self.session.interpreter.typed(words.say.strip(), at)
        ]

    def target(self, state: State, seat: str, action: dict[str, Any]) -> object:
        return [target(state, told) for told in self.act(seat, action, 0.0)]
