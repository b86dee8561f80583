"""A key for every command."""

from voicecoach.games.match.commands import NEEDS_TEAM
from voicecoach.games.match.inputs import Command, Order, Verb
from voicecoach.games.match.setup import Team

HELP = """\
k kick off  p pause  g play on  d check   c correct  w wrong  1-6 roll  y/n
o overrule  l allow  ? why      i replay  s score    a again  h help    q quit
z rematch   Then r (red) or b (blue):     j shoots   u overrule
f foul      x penalty  e exonerate        v scheme   t names"""

_VERBS = {
    "k": Verb.KICK_OFF,
    "p": Verb.PAUSE,
    "g": Verb.PLAY_ON,
    "s": Verb.SCORE,
    "a": Verb.REPEAT,
    "c": Verb.CORRECT,
    "w": Verb.WRONG,
    "o": Verb.OVERRULE,
    "f": Verb.FOUL,
    "x": Verb.PENALTY,
    "e": Verb.EXONERATE,
    "v": Verb.SHOW,
    "t": Verb.NAMES,
    "h": Verb.HELP,
    "y": Verb.YES,
    "n": Verb.NO,
    "d": Verb.CHECK,
    "j": Verb.SHOOTS,
    "u": Verb.OVERRULE,
    "l": Verb.ALLOW,
    "?": Verb.WHY,
    "i": Verb.REPLAY,
    "z": Verb.REMATCH,
}
_OVERRULE_A_TEAM = "u"
_TEAMS = {"r": Team.RED, "b": Team.BLUE}


class Keyboard:
    """`begun` is a command that still needs its team."""

    def __init__(self) -> None:
        self.begun: Verb | None = None

    def order(self, key: str, at: float) -> Order | None:
        begun, self.begun = self.begun, None
        if key in _TEAMS:
            return Order(at, Command(begun or Verb.SHOT_BY, _TEAMS[key]))
        if key in tuple("123456"):
            return Order(at, Command(Verb.ROLL, number=int(key)))
        if _VERBS.get(key) in NEEDS_TEAM or key == _OVERRULE_A_TEAM:
            self.begun = _VERBS[key]
        elif key in _VERBS:
            return Order(at, Command(_VERBS[key]))
        return None
