"""Which commands make sense now. The rules are asked, by trying each on a copy of the match."""

from voicecoach.cards.schemes import Scheme
from voicecoach.games import die
from voicecoach.games.match import events
from voicecoach.games.match.commands import NEEDS_TEAM
from voicecoach.games.match.inputs import Command, Order, Verb
from voicecoach.games.match.rules import HysteriCoach
from voicecoach.games.match.setup import Team
from voicecoach.games.match.state import Match

# Whether a command is allowed does not depend on its team or number.
_SAMPLES = [
    Command(
        verb, Team.RED if verb in NEEDS_TEAM else None, die.SIDES if verb == Verb.ROLL else None
    )
    for verb in Verb
    if verb not in (Verb.YES, Verb.NO)
]


def allowed_verbs(game: HysteriCoach, match: Match, now: float) -> list[Verb]:
    return [
        command.verb
        for command in _SAMPLES
        if not any(isinstance(event, events.Refused) for event in _tried(game, match, command, now))
    ]


def scheme_of(game: HysteriCoach, match: Match, team: Team, now: float) -> Scheme | None:
    """The card that this coach would be shown on asking: before a kick-off, the coming one."""
    tried = _tried(game, match, Command(Verb.SHOW, team), now)
    return next((event.scheme for event in tried if isinstance(event, events.SchemeShown)), None)


def _tried(game: HysteriCoach, match: Match, command: Command, now: float) -> list[events.Event]:
    return game.step(match, Order(now, command))[1]
