"""What a scoreboard tells the table to say next."""

from voicecoach.games.match.inputs import Command
from voicecoach.games.match.setup import Setup
from voicecoach.games.match.state import Match, Phase

# How long a scheme stays on a screen that everyone can see.
CARD_SECONDS = 10

_WHAT_TO_SAY = {
    Phase.KICK_OFF: '"{0}, kick off"',
    Phase.PAUSED: '"{0}, play on"',
    Phase.WHOSE_SHOT: '"{0}, red", "{0}, blue" or "{0}, nobody"',
    Phase.VERIFYING: '"{0}, correct" or "{0}, wrong"',
    Phase.ROLLING: '"{0}, roll four"',
}
_TO_CONFIRM = '"{0}, yes" or "{0}, no"'


def to_confirm(match: Match, now: float) -> Command | None:
    return match.to_confirm if now <= match.confirm_by else None


def what_to_say(setup: Setup, match: Match, now: float) -> str | None:
    words = _TO_CONFIRM if to_confirm(match, now) else _WHAT_TO_SAY.get(match.phase)
    return words and f"Say {words.format(setup.wake_word)}"
