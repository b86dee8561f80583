"""An offline voice referee and coach trainer.

The names below are the public Python interface. Everything else may change.
"""

from voicecoach.cards.team import Side, TeamCard, load_team, nations
from voicecoach.errors import VoicecoachError
from voicecoach.referee.calls import Call, Kind, Rule
from voicecoach.referee.referee import Referee

__all__ = [
    "Call",
    "Kind",
    "Referee",
    "Rule",
    "Side",
    "TeamCard",
    "VoicecoachError",
    "load_team",
    "nations",
]
