"""What is said where each player has a phone, and nobody hands a keyboard round."""

from voicecoach.announcer.lines import Line
from voicecoach.games.eurologica.events import Asked, AskedPrivately, Event, Topic, Waiting
from voicecoach.games.eurologica.session.narrator import GamesMaster
from voicecoach.games.eurologica.words import listed

_HELP = (
    "Each player gives orders on their own phone.",
    '"play" goes on when everyone is ready, and "play anyway" goes on without them.',
    'You can also ask for "table", "fixtures", "results", "events", "repeat" or "skip".',
)


class PhonesMaster(GamesMaster):
    def lines(self, event: Event) -> list[Line]:
        match event:
            case Waiting():
                return [Line(waiting_for(event), patient=True)]
            case Asked(topic=Topic.HELP):
                return [Line(text, patient=True) for text in _HELP]
            case AskedPrivately(topic=Topic.REPEAT):
                # The last answer is still on the phone.
                return []
        return super().lines(event)


def waiting_for(waiting: Waiting) -> str:
    if waiting.players:
        task = "give orders" if waiting.turn else "name a team"
        return f"Still to {task}: {listed(waiting.players)}."
    return f'Everyone is ready. "play" for the {"results" if waiting.turn else "fixtures"}.'
