"""A game in play. Nothing in it is secret, so every page has the same view."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from voicecoach.announcer.lines import Urgency
from voicecoach.games.game import Input
from voicecoach.games.lasso import events
from voicecoach.games.lasso.events import Event
from voicecoach.games.lasso.inputs import Opened, Playing, Verb
from voicecoach.games.lasso.lines import time_calls
from voicecoach.games.lasso.page.buttons import Dealt, verbs
from voicecoach.games.lasso.rules import TedLasso
from voicecoach.games.lasso.session.interpreter import LassoInterpreter
from voicecoach.games.lasso.session.narrator import LassoPresenter
from voicecoach.games.lasso.setup import Setup
from voicecoach.games.lasso.state import State
from voicecoach.games.lasso.view import View, view
from voicecoach.session.devices import Stage
from voicecoach.storage.journal import Journal
from voicecoach.table.game_page import GamePage
from voicecoach.table.seats import Seat
from voicecoach.table.talk import Caption, Captions, Say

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
    def __init__(self, stage: Stage, setup: Setup, journal: Journal | None = None) -> None:
        self._setup, self._captions = setup, Captions()
        self._interpreter = LassoInterpreter(setup, lambda: self.loop.state.phase)
        state = journal.state(State) if journal else State.new(setup)
        presenter = LassoPresenter(stage, setup)
        super().__init__(TedLasso(setup), state, presenter, self._interpreter, journal, setup.seed)
        if stage.announcer:
            stage.announcer.rehearse(time_calls())

    def seats(self) -> Sequence[Seat]:
        return [REMOTE]

    def opening(self, resumed: bool) -> Iterable[Input]:
        return [Opened(self.loop.now)]

    def watch(self, event: Event) -> None:
        if not isinstance(event, _ON_THE_PAGE):
            # The steps of setting up are left for "next step", which gives them one at a time.
            is_set_up = isinstance(event, events.SetUp | events.RoundReady)
            said = self.presenter.lines(event)
            shown = (line for line in said if not (is_set_up and line.urgency == Urgency.SILENT))
            self._captions.add(shown, self.loop.now)
        super().watch(event)

    def view(self, seat: str) -> LassoView:
        setup, state = self._setup, self.loop.state
        seen = view(setup, state, self.loop.now)
        seen = replace(seen, seconds_left=math.ceil(seen.seconds_left))
        return LassoView(seen, verbs(setup, state), self._captions.latest, setup.wake_word)

    def act(self, seat: str, action: dict[str, Any], at: float) -> Iterable[Input]:
        if "say" in action:
            return self._interpreter.typed(msgspec.convert(action, Say).say.strip(), at)
        return [Playing(at, msgspec.convert(action, Dealt).play(self._setup))]
