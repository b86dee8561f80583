"""The results programme: what each event did, or why it did nothing."""

from voicecoach.games.eurologica.cards import Card
from voicecoach.games.eurologica.events import Result
from voicecoach.games.eurologica.match import Effect, Incident, Score
from voicecoach.games.eurologica.words import listed

_WORKED = {
    Card.STALEMATE: "Both sides run out of ideas, and the goals are wiped out.",
    Card.SETTLE_FOR_A_POINT: "It is close, so they shake hands on a draw.",
    Card.DODGY_REF: "{roll}, and he has the teams mixed up! The scores are swapped.",
    Card.BACKS_TO_THE_WALL: "Everyone behind the ball! No more goals for {other}.",
    Card.BARN_DOOR: "They could not hit one today. No more goals for {team}.",
    Card.PENALTY: "{roll}, and it's in!",
    Card.STRETCHERED_OFF: "That could cost them goals in their next four matches.",
    Card.HAT_TRICK_HERO: "What a performance!",
    Card.DEFENSIVE_BLUNDER: "Oh dear! A gift for {other}.",
    Card.MARCHING_ORDERS: "Red card! {roll}, and it costs them.",
    Card.WONDER_WINNER: "From nowhere, into the top corner!",
    Card.MYSTERY_TIME: "Where did the referee find those minutes? They score!",
}
_WRONG_SCORE = {
    Card.STALEMATE: "Nothing doing: neither team was given two goals.",
    Card.SETTLE_FOR_A_POINT: "No deal: the teams are more than a goal apart.",
    Card.DEFENSIVE_BLUNDER: "No harm done: they are neither level nor one ahead.",
    Card.MARCHING_ORDERS: "Red card! But they have no goal to lose.",
    Card.WONDER_WINNER: "It flies wide: the scores are not level.",
    Card.MYSTERY_TIME: "The whistle goes: they are neither level nor one behind.",
}
_WRONG_ROLL = {
    Card.DODGY_REF: "{roll}, and for once he gets it right. No change.",
    Card.PENALTY: "{roll}, and it's saved!",
    Card.MARCHING_ORDERS: "Red card! {roll}, and the ten men hold on.",
}
_OLD_INJURY = {
    Effect.WORKED: "{roll}, and it costs them a goal.",
    Effect.WRONG_ROLL: "{roll}, and they manage.",
    Effect.WRONG_SCORE: "{roll}, but they have no goal to lose.",
}
_ANY_EVENT = {
    Effect.FINISHED: "Too late: {cause} has ended the match.",
    Effect.BLOCKED: "No goal: {cause} rules it out.",
    Effect.NOT_AT_HOME: "Not for the visitors: it only helps a home team.",
}
_WHOLE_MATCH = (Card.STALEMATE, Card.SETTLE_FOR_A_POINT, Card.DODGY_REF)
_GOALS = ("nil", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TIMES = {2: "twice"}
_ROLLS = ("die shows", "dice show")


def commentary(result: Result) -> list[str]:
    """The last line is the final score."""
    if not result.incidents:
        return [f"{scoreline(result, result.score)}."]
    lines, score = [f"It starts {scoreline(result, result.assigned)}."], result.assigned
    for incident in result.incidents:
        change = "" if incident.score == score else f" That makes it {_called(incident.score)}."
        lines.append(account(incident, result) + change)
        score = incident.score
    return [*lines, f"Full time: {scoreline(result, result.score)}."]


def scoreline(result: Result, score: Score) -> str:
    return f"{result.home_team} {score[0]}, {result.away_team} {score[1]}"


def account(incident: Incident, result: Result) -> str:
    card, copies = incident.card, sum(incident.copies)
    team, other = result.fixture[incident.venue], result.fixture[1 - incident.venue]
    times = _TIMES.get(copies, f"{copies} times")
    if incident.effect == Effect.CANCELLED:
        return f"{card.title} is played {times}, so it cancels out."
    if incident.is_old_injury:
        opening = f"{team} still have a player injured."
    else:
        opening = card.title if card in _WHOLE_MATCH else f"{card.title} for {team}"
        opening += f", played {times}, so one counts." if copies > 1 else "."
    outcome = _outcome(incident).format(
        team=team,
        other=other,
        cause=incident.cause and incident.cause.title,
        roll=incident.dice and f"The {_ROLLS[len(incident.dice) > 1]} {listed(incident.dice)}",
    )
    return f"{opening} {outcome}"


def _called(score: Score) -> str:
    """As a commentator would, since a computer's voice makes "2-0" into "two dash zero"."""
    home, away = (_GOALS[goals] if goals < len(_GOALS) else goals for goals in score)
    return f"{home} all" if home == away and any(score) else f"{home}-{away}"


def _outcome(incident: Incident) -> str:
    if incident.effect in _ANY_EVENT:
        return _ANY_EVENT[incident.effect]
    if incident.is_old_injury:
        return _OLD_INJURY[incident.effect]
    tables = {Effect.WORKED: _WORKED, Effect.WRONG_SCORE: _WRONG_SCORE}
    return tables.get(incident.effect, _WRONG_ROLL)[incident.card]
