"""Which commands make sense now. The rules are asked, by trying each on a copy of the match."""

from voicecoach.cards.schemes import Scheme
from voicecoach.games import die
from voicecoach.games.match import events
from voicecoach.games.match.commands import NEEDS_TEAM
from voicecoach.games.match.inputs import Command, Order, Verb
from voicecoach.games.match.overrule import ruling_meant
from voicecoach.games.match.rules import HysteriCoach
from voicecoach.games.match.setup import Team
from voicecoach.games.match.state import Match
from voicecoach.games.match.wording import as_sentence, wording

# Whether a command is allowed does not depend on its team or number.
_SAMPLES = [
    Command(
        verb, Team.RED if verb in NEEDS_TEAM else None, die.SIDES if verb == Verb.ROLL else None
    )
    for verb in Verb
    if verb not in (Verb.YES, Verb.NO, Verb.KEEP, Verb.CANCEL)
]


def allowed_verbs(game: HysteriCoach, match: Match, now: float) -> list[Verb]:
    return [
        command.verb
        for command in _SAMPLES
        if not any(isinstance(event, events.Refused) for event in _tried(game, match, command, now))
    ]


def overrulings(match: Match) -> dict[str, str]:
    """Each line that would take something back now, and what its button says of that."""
    commands = {
        "overrule": Command(Verb.OVERRULE),
        **{f"overrule {team}": Command(Verb.OVERRULE, team) for team in Team},
        "allow that": Command(Verb.ALLOW),
    }
    return {
        line: as_sentence(wording(command, match))
        for line, command in commands.items()
        if (ruling := ruling_meant(match, command))
        if command.verb == Verb.OVERRULE or ruling.phrase
    }


def scheme_of(game: HysteriCoach, match: Match, team: Team, now: float) -> Scheme | None:
    """The card that this coach would be shown on asking: before a kick-off, the coming one."""
    tried = _tried(game, match, Command(Verb.SHOW, team), now)
    return next((event.scheme for event in tried if isinstance(event, events.SchemeShown)), None)


def _tried(game: HysteriCoach, match: Match, command: Command, now: float) -> list[events.Event]:
    return game.step(match, Order(now, command))[1]
