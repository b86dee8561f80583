"""Showing and saying the rulings on one coach."""

from collections.abc import Sequence

from rich.text import Text

from voicecoach.announcer.lines import Line
from voicecoach.cards import spoken
from voicecoach.cli.printer import Printer
from voicecoach.cli.screen import ruling
from voicecoach.cli.terminal import Terminal
from voicecoach.durations import clock
from voicecoach.games.listen import lines
from voicecoach.games.listen.rules import REPEAT, Listening, Ruled
from voicecoach.referee.calls import Call, Kind
from voicecoach.session.devices import Devices
from voicecoach.session.narrator import Narrator
from voicecoach.storage.recordings import Recording


class _ListenNarrator(Narrator[Ruled]):
    def __init__(self, devices: Devices, game: Listening) -> None:
        super().__init__(devices)
        self._game = game

    def lines(self, event: Ruled) -> list[Line]:
        if command := event.call.command:
            return self.again() if command == REPEAT else _card(self._game)
        line = lines.in_full(event) if self.accessible else lines.line(event)
        return [line] if line else []

    def remember(self, event: Ruled, said: Sequence[Line]) -> None:
        self._to_repeat = list(said) if event.call.command else [lines.in_full(event)]


class ListenPrinter(Printer[Ruled]):
    """`file` is the one being heard, if any. Each ruling is added to `recording`."""

    def __init__(
        self, terminal: Terminal, game: Listening, recording: Recording | None, file: str | None
    ) -> None:
        super().__init__(terminal, _ListenNarrator(terminal.devices, game))
        self.game, self.recording, self.file = game, recording, file
        self.rulings = 0

    def show(self, event: Ruled, said: Sequence[Line]) -> None:
        call, is_typed = event.call, self.devices.options.typed
        self.rulings += 1
        if self.recording:
            self.recording.add_line(_fields(call) | _when(call))
        if self.screen.accessible or call.command:
            text = Text(" ".join(line.text for line in said))
        else:
            margin = f"line {call.breath}" if is_typed else clock(call.start)
            text = ruling(margin, call.kind.upper().replace("_", " "), lines.caption(event))
        file = {"file": self.file} if self.file else {}
        place = {"line": call.breath} if is_typed else file | _when(call)
        self.screen.report(_fields(call) | place, text)

    def show_card(self, instruction: str) -> None:
        card, side = self.game.card, self.game.side
        if self.screen.accessible:
            for line in (*_card(self.game), Line(instruction)):
                self.remark(line)
            return
        self.screen.say(f"\n{card.nation}, {side} side", style="bold")
        for number, name in enumerate(card.names(side), 1):
            self.screen.say(f"  {number}  {name}")
        self.screen.say(f"\n{instruction}")


def _card(game: Listening) -> list[Line]:
    return [Line(sentence, patient=True) for sentence in spoken.team_card(game.card, game.side)]


def _fields(call: Call) -> dict[str, object]:
    fields: dict[str, object] = {"kind": call.kind}
    if call.kind == Kind.NAME:
        fields["number"] = call.number
    if call.rule:
        fields["rule"] = call.rule
    return fields | {"text": call.text, "confidence": call.confidence}


def _when(call: Call) -> dict[str, object]:
    return {"start": round(call.start, 2), "end": round(call.end, 2)}
