"""Starting, restarting and ending play."""

from collections import Counter

from voicecoach.games.match import events
from voicecoach.games.match.setup import Team
from voicecoach.games.match.state import Match, Phase, Verdict
from voicecoach.games.match.turn import Turn

COUNTDOWN_SECONDS = 3.0


def kick_off(turn: Turn) -> None:
    match = turn.match
    if turn.seconds_left() == 0:
        match.half += 1
    match.kick_offs += 1
    turn.enter(Phase.PLAY)
    turn.tell(events.KickOff(match.half))
    for team in Team:
        # A fresh start: the last foul is forgotten along with its scheme.
        match.squads[team].spared_until = 0
        turn.new_scheme(team, at_kick_off=True)


def await_kick_off(turn: Turn) -> None:
    """After a goal."""
    if not end_if_due(turn):
        turn.enter(Phase.KICK_OFF)
        _remind(turn)


def restart(turn: Turn) -> None:
    """The countdown begins once the table has heard why play stopped."""
    if _prepare_play(turn):
        turn.enter(Phase.GETTING_READY)
        _remind(turn)
        turn.tell(events.GetReady())


def count_down(turn: Turn) -> None:
    turn.enter(Phase.COUNTDOWN)
    turn.match.restart_at = turn.at + COUNTDOWN_SECONDS * turn.setup.timers
    turn.tell(events.Countdown())


def play_on(turn: Turn) -> None:
    turn.match.shot_in_waiting = None
    if _prepare_play(turn):
        turn.enter(Phase.PLAY)
        turn.tell(events.PlayOn())


def pause(turn: Turn, reason: str | None = None) -> None:
    turn.enter(Phase.PAUSED)
    turn.tell(events.Paused(reason))
    _remind(turn)


def end_if_due(turn: Turn) -> bool:
    """Ends the half or the match if it is over, and says whether it was."""
    match, left = turn.match, turn.seconds_left()
    if left == 0 and match.half == 1:
        turn.enter(Phase.KICK_OFF)
        turn.tell(events.HalfTime())
        _remind(turn)
    elif left == 0 or (left is None and max(match.score.values()) >= turn.setup.goals):
        turn.enter(Phase.FULL_TIME)
        winner = next((team for team in Team if match.score[team] > match.score[team.other]), None)
        turn.tell(events.FullTime(winner, {team: _report(turn, team) for team in Team}))
    else:
        return False
    return True


def rematch(turn: Turn) -> None:
    """The draws go on being counted, so that the cards and the dice do not come round again."""
    old = turn.match
    turn.match = new = Match.before_kick_off(turn.setup)
    new.shuffles, new.rolls, new.strictness = old.shuffles, old.rolls, old.strictness
    new.allowed = new.kept = old.kept
    turn.tell(events.Rematch(tuple(team for team in Team if old.squads[team].exonerated)))


def _prepare_play(turn: Turn) -> bool:
    """Says whether play may go on. If so, no team is left with a scheme that was given away."""
    match = turn.match
    if end_if_due(turn):
        return False
    if _is_kick_off_due(match):
        turn.enter(Phase.KICK_OFF)
        turn.tell(events.Status(match.phase, turn.seconds_left()))
        return False
    for team in Team:
        if match.attacks[team].is_given_away:
            turn.tell(events.GivenAway(team))
            turn.new_scheme(team)
    return True


def _is_kick_off_due(match: Match) -> bool:
    """An overrule can bring an earlier shot back between a goal and its kick-off."""
    goal = next((each for each in reversed(match.rulings) if match.scorer(each)), None)
    latest = max(attack.spell for attack in match.attacks.values())
    return goal is not None and any(attack.spell == latest for attack in goal.attacks.values())


def _remind(turn: Turn) -> None:
    for team, squad in turn.match.squads.items():
        if squad.reminder_due:
            squad.reminder_due = False
            turn.tell(events.Reminder(team))


def _report(turn: Turn, team: Team) -> events.Report:
    """Sanctions are counted from the rulings that still stand."""
    squad = turn.match.squads[team]
    rulings = [ruling for ruling in turn.match.rulings if ruling.team == team]
    fouls = Counter(ruling.rule for ruling in rulings if ruling.rule)
    penalties = sum(ruling.verdict == Verdict.PENALTY for ruling in rulings)
    return events.Report(
        coaches=(*squad.exonerated, squad.coach) if squad.coach else (),
        names_called=squad.names_called,
        half_names=squad.half_names,
        passes=squad.passes,
        shots=squad.shots,
        fouls=dict(Counter(squad.settled_fouls) + fouls),
        penalties_conceded=squad.settled_penalties + penalties,
    )
