"""A command in words, as it is read back and as a button shows it."""

from voicecoach.games.match.inputs import Command, Verb
from voicecoach.games.match.overrule import OVERRULING, ruling_meant
from voicecoach.games.match.setup import Team
from voicecoach.games.match.state import Match, Verdict

_RULINGS = {
    Verdict.FOUL: "the foul against {team}",
    Verdict.PENALTY: "the penalty against {team}",
    Verdict.SHOT_ALLOWED: "the verdict on {team}'s shot",
    Verdict.SHOT_REFUSED: "the refusal of {team}'s shot",
    Verdict.SHOT_CANCELLED: "the cancelling of {team}'s shot",
    Verdict.ROLL: "{team}'s roll",
    Verdict.EXONERATION: "{team}'s exoneration",
    Verdict.ALLOWANCE: "the allowing of {team}'s phrase",
}


def wording(command: Command, match: Match) -> str:
    if command.verb == Verb.KEEP and match.allowed:
        return f'allow "{match.allowed[-1]}" for good'
    if command.verb in OVERRULING and (ruling := ruling_meant(match, command)):
        if command.verb == Verb.ALLOW and ruling.phrase:
            return f'allow "{ruling.phrase}"'
        return f"overrule {ruling_in_words(ruling.verdict, ruling.team, match.scorer(ruling))}"
    if command.verb == Verb.SHOOTS:
        return f"{command.team} shoots"
    if command.verb == Verb.PLAY_ON and command.team:
        return f"{command.team} did not shoot"
    person = f"for {command.person}" if command.person else None
    number = None if command.verb in (*OVERRULING, Verb.REPLAY) else command.number
    return " ".join(str(part) for part in (command.verb, command.team, number, person) if part)


def ruling_in_words(verdict: Verdict, team: Team, scorer: Team | None) -> str:
    ruling = _RULINGS[verdict].format(team=team)
    if scorer and verdict == Verdict.PENALTY:
        return f"{ruling}, with {scorer}'s goal"
    return f"{scorer}'s goal" if scorer else ruling


def as_sentence(words: str) -> str:
    """`str.capitalize` would take the capital off a name."""
    return words[:1].upper() + words[1:]
