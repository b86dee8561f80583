"""What is said of a season's events, and to whom."""

from collections.abc import Callable
from dataclasses import replace

from voicecoach.announcer.lines import Line, Whistle
from voicecoach.games.eurologica.events import Asked, Event, Reveal, Secret, SetBegan, Topic
from voicecoach.games.eurologica.lines import public_answer, public_lines
from voicecoach.games.eurologica.private_lines import private_lines
from voicecoach.games.eurologica.state import Season
from voicecoach.games.eurologica.views import private_view, public_view
from voicecoach.session.devices import Devices
from voicecoach.session.narrator import Narrator

_WHISTLES: dict[type[Event], Whistle] = {SetBegan: Whistle.SHORT, Reveal: Whistle.FINAL}


class GamesMaster(Narrator[Event]):
    """`season` gives the state now."""

    def __init__(self, devices: Devices, season: Callable[[], Season] = Season) -> None:
        super().__init__(devices)
        self.season = season

    def audience(self, event: Event) -> str | None:
        return event.player if isinstance(event, Secret) else None

    def lines(self, event: Event) -> list[Line]:
        if isinstance(event, Secret):
            texts = private_lines(event, private_view(self.season(), event.player))
        elif event == Asked(Topic.REPEAT):
            return self.again()
        elif isinstance(event, Asked):
            texts = public_answer(event.topic, public_view(self.season()))
        else:
            texts = public_lines(event, in_full=self.accessible)
        said = [Line(text, patient=True) for text in texts]
        return [replace(line, whistle=_WHISTLES.get(type(event))) for line in said[:1]] + said[1:]
