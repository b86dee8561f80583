"""How far to believe each word that Whisper gives.

Everything is in log odds. The values were chosen on labelled clips (docs/accuracy.md).
"""

import math
from dataclasses import dataclass
from enum import Enum, auto

from voicecoach.phonetics import sounds


class Role(Enum):
    NAME = auto()
    CUE = auto()
    WATCHED = auto()
    OTHER = auto()


class Place(Enum):
    OPENS_BREATH = auto()
    OPENS_PHRASE = auto()
    INSIDE = auto()


# The more sounds a word has, the less likely Whisper is to meet it by chance.
_SHORT_WORD_SOUNDS = 4
_WATCHED_PER_SOUND = 0.7
_NAME_PER_SOUND = 1.0
# An opening word has no context to help it, so its probability runs lower when it is right.
_WATCHED_BY_PLACE = {Place.OPENS_BREATH: 2.05, Place.OPENS_PHRASE: 1.1, Place.INSIDE: 0.3}
# Beside a word this unlikely, Whisper is guessing.
_GIBBERISH = -1.5
_GIBBERISH_SHARE = 0.8
# What the prompt suggested must also be passable without the prompt. Names never are by much.
_CUE_PROMPTED = 3.0
_CUE_UNPROMPTED = 6.0
_NAME_UNPROMPTED = 1.0
# A name this unlikely even with the prompt may call a player, but is too doubtful to be a foul.
_FAINT_NAME_PER_SOUND = -0.8
_FAINT_NAME_ODDS = -0.2
# A word this far below the loudest in its breath is probably someone else's.
_QUIET_DB = 5.0
_QUIET_PER_DB = 0.6


@dataclass(frozen=True)
class Evidence:
    text: str
    role: Role
    place: Place
    log_prob: float
    unprompted_log_prob: float
    neighbour_log_prob: float
    below_loudest_db: float

    @property
    def is_quiet(self) -> bool:
        return self.below_loudest_db > _QUIET_DB

    def confidence(self) -> float:
        size = max(len(sounds(self.text)), _SHORT_WORD_SOUNDS)
        match self.role:
            case Role.OTHER:
                # These matter only as a misspelled name, and then their sound is the evidence.
                return 0.6 + 0.4 * math.exp(self.log_prob)
            case Role.NAME:
                odds = _NAME_UNPROMPTED + _NAME_PER_SOUND * size + self.unprompted_log_prob / 2.5
                if self.log_prob < _FAINT_NAME_PER_SOUND * size:
                    odds = min(odds, _FAINT_NAME_ODDS)
            case Role.CUE:
                unprompted = (self.unprompted_log_prob + _CUE_UNPROMPTED) / 2
                odds = min(self.log_prob + _CUE_PROMPTED, unprompted)
            case Role.WATCHED:
                chance = min(math.exp(self.log_prob), 0.995)
                odds = self.log_prob - math.log1p(-chance) + _WATCHED_BY_PLACE[self.place]
                odds += _WATCHED_PER_SOUND * (size - _SHORT_WORD_SOUNDS)
                odds += _GIBBERISH_SHARE * min(self.neighbour_log_prob - _GIBBERISH, 0)
        odds -= _QUIET_PER_DB * max(self.below_loudest_db - _QUIET_DB, 0)
        return chance_of(odds)


def chance_of(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


def odds_of(chance: float) -> float:
    """Nothing is taken to be surer than 99 to 1."""
    chance = min(max(chance, 0.01), 0.99)
    return math.log(chance / (1 - chance))
