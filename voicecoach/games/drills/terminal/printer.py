"""A drill's events as lines of text, and as JSON."""

from collections.abc import Sequence
from typing import Any

from rich.text import Text

from voicecoach.announcer.lines import Line
from voicecoach.games.drills import events
from voicecoach.games.drills.events import Event
from voicecoach.games.drills.lines import lines
from voicecoach.games.drills.setup import Setup
from voicecoach.games.drills.terminal.drawing import stars
from voicecoach.session.devices import Stage
from voicecoach.session.narrator import Presenter


class DrillPresenter(Presenter[Event]):
    def __init__(self, stage: Stage, setup: Setup) -> None:
        super().__init__(stage)
        self._setup = setup
        self.typists_wait = setup.narrated

    def lines(self, event: Event) -> Sequence[Line]:
        return lines(event, self._setup)

    def present(self, event: Event, moment: float = 0.0) -> None:
        """A script gets prompts and verdicts with no small talk between."""
        if self.screen.as_json and isinstance(event, events.Briefing):
            for line in self.lines(event):
                self._say(line, moment, self.stage.announcer)
        else:
            super().present(event, moment)

    def fields(self, event: Event) -> dict[str, Any]:
        fields = super().fields(event) | {"receipt": None}
        fields |= fields.pop("finding", None) or {}
        return {name: value for name, value in fields.items() if value is not None}

    def show(self, event: Event, said: Sequence[Line]) -> None:
        texts = [line.text for line in said if line.text]
        if self.screen.accessible or isinstance(event, events.Summary | events.Briefing):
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
        case events.Player():
            return "cyan"
        case _:
            return ""
