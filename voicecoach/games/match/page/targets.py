"""What each call and command is aimed at. A tap is stale once that has changed, and only then."""

from voicecoach.games.game import Input
from voicecoach.games.match.inputs import Command, Order, Shout, Verb
from voicecoach.games.match.overrule import OVERRULING, ruling_meant
from voicecoach.games.match.state import UNDER_WAY, Match, Verdict

_SANCTIONS = {
    Verb.FOUL: Verdict.FOUL,
    Verb.PENALTY: Verdict.PENALTY,
    Verb.EXONERATE: Verdict.EXONERATION,
}
_ABOUT_THE_SHOT = (
    *(Verb.CORRECT, Verb.WRONG, Verb.CHECK, Verb.SHOT_BY),
    *(Verb.ROLL, Verb.ROLL_WAS, Verb.PLAY_ON),
)


def target_of(match: Match, happening: Input) -> object:
    match happening:
        case Shout(team=team) if team:
            # The coach was reading this Scheme card.
            return match.attacks[team].deal
        case Order(command=command):
            return _of_command(match, command)
    return None


def _of_command(match: Match, command: Command) -> object:
    verb, team = command.verb, command.team
    shot = match.phase, match.shot, match.rolls
    if verb in _ABOUT_THE_SHOT:
        return shot
    if verb in (Verb.YES, Verb.NO):
        return match.to_confirm or shot
    if verb in OVERRULING:
        return (ruling := ruling_meant(match, command)) and ruling.serial
    if verb in _SANCTIONS:
        # One that has just been given, by anybody, is not given twice.
        given = (
            r for r in reversed(match.rulings) if (r.verdict, r.team) == (_SANCTIONS[verb], team)
        )
        return next((ruling.serial for ruling in given), None)
    if verb == Verb.SHOOTS and team:
        return match.attacks[team].deal, match.squads[team].shots
    if verb == Verb.PAUSE:
        return match.phase in UNDER_WAY
    return match.phase if verb in (Verb.KICK_OFF, Verb.REMATCH) else None
