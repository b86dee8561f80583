"""The hand-over screen: one player's secrets, wiped when they have had their go."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

import msgspec
from rich.text import Text

from voicecoach.announcer.lines import Line, Urgency
from voicecoach.cli.screen import out
from voicecoach.cli.terminal import Terminal
from voicecoach.games.eurologica.events import (
    Asked,
    AskedPrivately,
    Event,
    HandedBack,
    HandedOver,
    Prompted,
    Secret,
    SetBegan,
    Topic,
    Waiting,
)
from voicecoach.games.eurologica.match import VENUES
from voicecoach.games.eurologica.orders import Order
from voicecoach.games.eurologica.private_lines import (
    DEFAULT_RULE,
    allocation_line,
    defaults_taken,
    example,
    order_line,
    sheet,
)
from voicecoach.games.eurologica.session.narrator import GamesMaster
from voicecoach.games.eurologica.state import Season
from voicecoach.games.eurologica.terminal.printer import SeasonPrinter
from voicecoach.games.eurologica.views import PrivateView, private_view
from voicecoach.games.eurologica.words import VENUE_NAMES, counted, ordinal
from voicecoach.session.devices import Devices

# Home, clear the screen, and clear what has scrolled off it.
_WIPE = "\x1b[H\x1b[2J\x1b[3J"
_CARDS_A_ROW = 3


class _HandoverNarrator(GamesMaster):
    """Keeps each player's last answer, until they hand the keyboard back."""

    def __init__(self, devices: Devices, season: Callable[[], Season]) -> None:
        super().__init__(devices, season)
        self._answer: list[Line] = []
        self._last_answers: dict[str, list[Line]] = {}

    def lines(self, event: Event) -> list[Line]:
        """Whoever has moved on need not sit through the rest of the last answer."""
        said = super().lines(event)
        if isinstance(event, AskedPrivately) and event.topic == Topic.REPEAT:
            said = self._last_answers.get(event.player, [])
        opens_answer = isinstance(event, Secret) and not self._answer
        if opens_answer or isinstance(event, HandedOver | Asked):
            return [replace(line, urgency=Urgency.SWEEPING) for line in said[:1]] + said[1:]
        return said

    def remember(self, event: Event, said: Sequence[Line]) -> None:
        if not isinstance(event, HandedOver):
            super().remember(event, _unhurried(said))

    def announce(self, event: Event, said: Sequence[Line], moment: float) -> None:
        super().announce(event, said, moment)
        if isinstance(event, Prompted):
            self._last_answers[event.player], self._answer = self._answer, []
        elif isinstance(event, Secret):
            self._answer += _unhurried(said)

    def forget_secrets(self) -> None:
        if self.devices.headphones and self._last_answers:
            self.devices.headphones.say(Line("That is all.", Urgency.SWEEPING))
        self._answer, self._last_answers = [], {}


class HandoverScreen(SeasonPrinter):
    """Secrets are shown only to a `seat`, or on a terminal that can be wiped afterwards."""

    narrator: _HandoverNarrator

    def __init__(
        self, terminal: Terminal, season: Callable[[], Season], seat: str | None, reports: Path
    ) -> None:
        super().__init__(terminal, _HandoverNarrator(terminal.devices, season), seat, reports)
        self._can_wipe = sys.stdin.isatty() and out.is_terminal and not self.screen.as_json
        self._occupant: str | None = None
        self._has_own_page = False
        self._to_show: list[Line] = []

    def fields(self, event: Event) -> dict[str, Any]:
        fields = super().fields(event)
        if isinstance(event, AskedPrivately) and event.topic == Topic.SHEET:
            fields |= view_fields(private_view(self.season(), event.player))
        return fields

    def present(self, event: Event, moment: float = 0.0) -> None:
        if isinstance(event, HandedBack):
            self.close()
        if isinstance(event, SetBegan) and self._can_wipe and self.devices.announcer:
            self._offer_to_hurry()
        super().present(event, moment)
        if isinstance(event, HandedOver) and self._can_wipe:
            self._occupant = event.to
            self._has_own_page = self.screen.can_redraw and out.set_alt_screen(True)
        if isinstance(event, Waiting) and self._can_wipe and not self.screen.accessible:
            self.screen.say('Type your name, or "help".', "dim")

    def print_secret(self, event: Event, said: Sequence[Line]) -> None:
        player = self.narrator.audience(event)
        if not self._has_own_page:
            if player in (self.seat, self._occupant):
                self.print_lines(event, said)
        elif isinstance(event, Prompted):
            self._draw(private_view(self.season(), event.player), said)
        elif event != AskedPrivately(str(player), Topic.SHEET):
            self._to_show += said

    def close(self) -> None:
        """Leaves no secret on the screen, in the headphones, or to be repeated."""
        self.narrator.forget_secrets()
        self._to_show = []
        if self._has_own_page:
            out.clear()
            out.set_alt_screen(False)
        elif self._occupant:
            print(_WIPE, end="", flush=True)
        self._occupant, self._has_own_page = None, False

    def _offer_to_hurry(self) -> None:
        if not self.reading.is_set():
            self.screen.say("Enter skips the reading.", "dim")

    def _draw(self, view: PrivateView, prompt: Sequence[Line]) -> None:
        """From the top each time, so that nothing scrolls away to where it could be found."""
        answer, self._to_show = [Text(line.text, "bold cyan") for line in self._to_show], []
        title = Text(f" For {view.player} only ", "reverse")
        foot = [Text(), *answer, *(Text(x.text, "bold") for x in prompt), Text(_hint(view), "dim")]
        lines = [title, *_page(view, is_first_look=not answer), *foot]
        if answer and sum(len(line.wrap(out, out.width)) for line in lines) >= out.height:
            lines = [title, *foot]
        out.clear()
        for line in lines:
            out.print(line, soft_wrap=False)
        out.print("> ", end="")


def view_fields(view: PrivateView) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(view)
    del fields["public"]
    return fields


def _unhurried(lines: Sequence[Line]) -> list[Line]:
    return [replace(line, urgency=Urgency.NORMAL) for line in lines]


def _page(view: PrivateView, is_first_look: bool) -> list[Text]:
    if not view.public.turn:
        return [Text(), *map(Text, sheet(view))] if is_first_look else []
    hand = view.hand.after(view.orders)
    row = next(row for row in view.public.rows if row.team == view.team)
    cards = [f"{card.number:>2} {card.title:<23}" for card in hand.cards]
    place = f", {ordinal(row.position)} with {counted(row.points, 'point')}" if row.played else ""
    lines = [f"You own {view.team}{place}.", *(defaults_taken(view) if is_first_look else ()), ""]
    lines += [
        f"{VENUE_NAMES[v].title()} scores  {' '.join(map(str, hand.pools[v]))}" for v in VENUES
    ]
    lines += ["".join(three) for three in zip_longest(*[iter(cards)] * _CARDS_A_ROW, fillvalue="")]
    lines += [""]
    for order in view.orders:
        given = order_line(order, view).partition(": ")[2]
        lines += [allocation_line(order.set, view)]
        lines += [f"       {'No order yet.' if order == Order(order.set) else f'Ordered: {given}'}"]
    if is_first_look and not all(order.has_both_scores for order in view.orders):
        lines += [DEFAULT_RULE]
    page = [Text(line.rstrip()) for line in lines]
    for line in page:
        line.highlight_words([view.team], "bold green")
    return page


def _hint(view: PrivateView) -> str:
    if not view.public.turn:
        return "Press Enter to keep it, or just type a name."
    if view.draft:
        return "Enter means yes."
    if all(order.has_both_scores for order in view.orders):
        return "Enter means done."
    return f'Such as "{example(view)}". Or "help".'
