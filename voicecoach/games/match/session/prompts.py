"""What a scoreboard tells the table to say next."""

from voicecoach.games.match import questions
from voicecoach.games.match.setup import Setup
from voicecoach.games.match.state import Match, Phase

# How long a scheme stays on a screen that everyone can see.
CARD_SECONDS = 10

_WHAT_TO_SAY = {
    Phase.KICK_OFF: ("kick off",),
    Phase.PAUSED: ("play on",),
    Phase.WHOSE_SHOT: ("red", "blue", "nobody"),
    Phase.VERIFYING: ("correct", "wrong"),
    Phase.ROLLING: ("it's a four",),
    Phase.FULL_TIME: ("rematch",),
}


def what_to_say(setup: Setup, match: Match, now: float) -> str | None:
    choices = ("yes", "no") if questions.to_confirm(match, now) else _WHAT_TO_SAY.get(match.phase)
    if not choices:
        return None
    question = match.question
    is_bare = question and (question.put_at is None or questions.is_open(setup, match, now))
    wake_word = "" if is_bare else f"{setup.wake_word}, "
    return "Say " + " or ".join(f'"{wake_word}{choice}"' for choice in choices)
