"""A drill's events as lines of text, and as JSON."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text

from voicecoach.announcer.lines import Line
from voicecoach.cli.printer import Printer
from voicecoach.games.drills import events
from voicecoach.games.drills.events import Event
from voicecoach.games.drills.terminal.drawing import stars


class DrillPrinter(Printer[Event]):
    def show(self, event: Event, said: Sequence[Line]) -> None:
        """A script gets prompts and verdicts with no small talk between."""
        if not (self.screen.as_json and isinstance(event, events.Briefing)):
            super().show(event, said)

    def fields(self, event: Event) -> dict[str, Any]:
        fields = super().fields(event) | {"receipt": None, "story": None}
        fields |= fields.pop("finding", None) or {}
        return {name: value for name, value in fields.items() if value is not None}

    def print_lines(self, event: Event, said: Sequence[Line]) -> None:
        texts = [line.text for line in said if line.text]
        if self.screen.accessible or isinstance(
            event, events.Summary | events.DuelOver | events.Briefing
        ):
            for text in texts:
                self.write(Text(text))
        elif isinstance(event, events.Verdict) and event.correct:
            time = f" {event.seconds:.1f} s" if event.seconds else ""
            self.write(
                Text.assemble((" ".join(texts), "bold green"), " ", stars(event.stars), time)
            )
        elif texts:
            self.write(Text(" ".join(texts), _style(event)))


def _style(event: Event) -> str:
    match event:
        case events.Verdict() if event.counts:
            return "bold red"
        case events.Roll(goal=True, by_rival=False):
            return "bold green"
        case events.Tip() | events.Hint() | events.Retry() | events.Reminder() | events.Paused():
            return "bold yellow"
        case events.Handover():
            return "bold"
        case events.Player():
            return "cyan"
        case _:
            return ""
