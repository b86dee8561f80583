"""Taking back the last ruling, and no more than it changed."""

from voicecoach.games.match import events, shots, stoppages
from voicecoach.games.match.setup import Team
from voicecoach.games.match.state import Attack, Phase, Ruling, Verdict
from voicecoach.games.match.turn import Turn


def overrule(turn: Turn) -> None:
    match = turn.match
    ruling, match.rulings = match.rulings[-1], match.rulings[:-1]
    was_a_goal = match.score != ruling.score
    match.score, match.rolls = {**ruling.score}, ruling.rolls
    turn.tell(events.Overruled(ruling.team, ruling.verdict))
    if ruling.verdict == Verdict.FOUL:
        _forgive(turn, ruling)
        return

    shot = ruling.shot
    # A goal ended both attacks; a miss or a refusal only the shooter's, and a penalty neither.
    shooter = [shot.team] if shot and not shot.is_penalty else []
    for team in reversed(Team) if was_a_goal else shooter:
        _restore(turn, team, ruling.attacks[team])
    if shot is None:
        if was_a_goal or (match.shot and match.shot.is_penalty):
            stoppages.restart(turn)
    elif ruling.verdict == Verdict.SHOT_ALLOWED:
        shots.verify(turn, shot)
    elif ruling.verdict == Verdict.SHOT_REFUSED and not turn.setup.own_die:
        # The referee is about to roll, and that needs a verdict to be taken back with.
        match.shot = shot
        shots.allow(turn, shot)
    else:
        shots.await_roll(turn, shot)


def _forgive(turn: Turn, ruling: Ruling) -> None:
    match, team = turn.match, ruling.team
    squad, attack = match.squads[team], ruling.attacks[team]
    squad.foul_unannounced, squad.spared_until, squad.foul_breath = False, 0, None
    # Once the half is over, the scheme would have gone anyway.
    if match.attacks[team].spell != attack.spell or match.phase in (
        Phase.KICK_OFF,
        Phase.FULL_TIME,
    ):
        return
    _restore(turn, team, attack)
    if ruling.shot and ruling.shot.team == team and not ruling.shot.is_penalty:
        shots.verify(turn, ruling.shot)
    elif match.shot and match.shot.team == team and not match.shot.is_penalty:
        stoppages.restart(turn)


def _restore(turn: Turn, team: Team, attack: Attack) -> None:
    match, newer = turn.match, turn.match.attacks[team]
    if newer == attack:
        return
    match.attacks[team] = attack
    if newer.scheme and newer.scheme != attack.scheme:
        match.deck = (newer.scheme, *(card for card in match.deck if card != attack.scheme))
    turn.tell(
        events.SchemeRestored(team, turn.name(team, attack.ball), turn.printed(attack.scheme))
    )
    if scheme := turn.scheme(attack.scheme):
        turn.tell(events.SchemeShown(team, scheme))
