"""How a spoken foul is explained, in whichever game it is committed."""

from voicecoach.referee.calls import Rule

_REASONS = {
    Rule.NUMBER: "a shirt number",
    Rule.ROLE: "a role",
    Rule.DIRECTION: "a direction",
    Rule.REAL_NAME: "a real name",
    Rule.WRONG_SIDE: "a junior name",
}


def explain(rule: Rule, text: str) -> str:
    return f'"{text}" is {_REASONS[rule]}.'
