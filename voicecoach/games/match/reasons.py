"""Why a ruling was made, for a table that asks."""

from voicecoach.games.die import needed_roll
from voicecoach.games.fouls import explain
from voicecoach.games.match import events
from voicecoach.games.match.events import Event
from voicecoach.referee.calls import Kind, Rule

_RULINGS = (
    *(events.Foul, events.Warned, events.Penalty, events.Shoot, events.WhoseShot),
    *(events.NoShot, events.Goal, events.Miss),
)


def is_a_ruling(event: Event) -> bool:
    """A shot that a foul voided is part of that foul."""
    return isinstance(event, _RULINGS) and not getattr(event, "after_foul", False)


def offence(rule: str, text: str) -> str:
    if rule == Kind.HALF_NAME:
        return f'"{text}" is only half a name.'
    return explain(Rule(rule), text) if text else ""


def reason(ruling: Event | None) -> str:
    match ruling:
        case events.Foul(team, _, ""):
            return f"The table reported a foul by {team}, and that costs the scheme."
        case events.Foul(team, rule, text, phrase):
            said = f'I heard {team}\'s coach say "{phrase or text}".'
            return f"{said} {offence(rule, text)} That costs the scheme."
        case events.Warned(None, rule, text):
            return f"{offence(rule, text)} I could not tell who said it, so it cost nothing."
        case events.Warned(team, rule, text):
            return f"{offence(rule, text)} The next one costs {team} the scheme."
        case events.Penalty(team):
            return f"The table reported a serious foul by {team.other}, so {team} has a penalty."
        case events.Shoot(team):
            return f"{team.title()} called a shot, and that halts both teams."
        case events.WhoseShot():
            return "I heard a shot called, and could not tell whose voice it was."
        case events.NoShot(team, flaw=None):
            return f"The table found {team}'s scheme wrong."
        case events.NoShot(team):
            return f"The board did not show {team}'s scheme when the shot was called."
        case events.Goal(team, roll) | events.Miss(team, roll):
            goals = ruling.score[team] - isinstance(ruling, events.Goal)
            return (
                f"{team.title()} rolled a {roll}, and needed {needed_roll(goals)}: "
                "more than its own goals, but a 1 always misses and a 6 always scores."
            )
    return "I have made no ruling yet."
