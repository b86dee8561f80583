"""From SHOOT to the die."""

from msgspec.structs import replace

from voicecoach.cards.schemes import Scheme
from voicecoach.games.die import needed_roll
from voicecoach.games.match import checks, events, stoppages
from voicecoach.games.match.setup import Team
from voicecoach.games.match.state import Attack, Finding, LastRoll, Phase, Shot, Verdict
from voicecoach.games.match.turn import Turn

FIRST_PLAYER_CARD = 2
_CORRECTION_SECONDS = 15.0


def shot_of(turn: Turn, team: Team, attack: Attack) -> Shot:
    """SHOOT gives the ball to the player last called, unless the board knows better."""
    if turn.match.pitch:
        return checks.check_shot(turn, team, attack, *turn.match.shoot_said)
    return Shot(team, attack.called[-1] if attack.called else None)


def shoot(turn: Turn, team: Team) -> None:
    turn.match.squads[team].shots += 1
    turn.enter(Phase.VERIFYING)
    turn.tell(events.Shoot(team))
    verify(turn, shot_of(turn, team, turn.match.attacks[team]))


def verify(turn: Turn, shot: Shot) -> None:
    turn.enter(Phase.VERIFYING)
    turn.match.shot = shot
    if not shot.finding:
        ask_the_table(turn, shot)
    elif shot.finding.flaw:
        refuse(turn, shot)
    else:
        turn.tell(events.Checked(shot.team))
        allow(turn, shot)


def give_away(turn: Turn, shot: Shot) -> None:
    """Only on request, since the SHOOT may have been misheard."""
    if turn.match.attacks[shot.team].scheme:
        turn.update_attack(shot.team, is_given_away=True)
    ask_the_table(turn, shot, asked=True)


def ask_the_table(turn: Turn, shot: Shot, asked: bool = False) -> None:
    """The referee says only what it heard. The table sees the board, and decides."""
    team, attack = shot.team, turn.match.attacks[shot.team]
    scheme = turn.scheme(attack.scheme)
    turn.tell(
        events.Verification(
            team,
            called=tuple(turn.name(team, number) for number in dict.fromkeys(attack.called)),
            passed=tuple(turn.name(team, number) for number in attack.passed),
            shooter=turn.name(team, shot.shooter) if shot.shooter else None,
            check=_check(turn, shot, attack, scheme) if scheme and attack.is_given_away else None,
            asked=asked,
        )
    )


def cancel(turn: Turn, shot: Shot) -> None:
    """Nobody said SHOOT."""
    match = turn.match
    turn.remember(Verdict.SHOT_CANCELLED, shot.team)
    match.squads[shot.team].shots -= 1
    if match.shot_in_waiting or match.attacks[shot.team].is_given_away:
        move_on(turn)
    else:
        stoppages.play_on(turn)


def take_up(turn: Turn, shot: Shot) -> None:
    """From wherever it was left."""
    (await_roll if shot.is_allowed or shot.is_penalty else verify)(turn, shot)


def allow(turn: Turn, shot: Shot) -> None:
    turn.remember(Verdict.SHOT_ALLOWED, shot.team)
    await_roll(turn, shot)


def refuse(turn: Turn, shot: Shot) -> None:
    turn.remember(Verdict.SHOT_REFUSED, shot.team)
    finding = shot.finding or Finding(None)
    names = tuple(turn.name(shot.team, number) for number in finding.numbers)
    turn.tell(events.NoShot(shot.team, flaw=finding.flaw, names=names))
    turn.new_scheme(shot.team)
    move_on(turn)


def award_penalty(turn: Turn, offender: Team) -> None:
    turn.remember(Verdict.PENALTY, offender)
    turn.tell(events.Penalty(offender.other))
    await_roll(turn, Shot(offender.other, is_penalty=True))


def await_roll(turn: Turn, shot: Shot) -> None:
    turn.enter(Phase.ROLLING)
    turn.match.shot = replace(shot, is_allowed=True)
    team = shot.team
    # The table found the scheme right, so its shooter has the ball, whoever was heard last.
    scheme = None if shot.is_penalty else turn.scheme(turn.match.attacks[team].scheme)
    shooter = scheme.shooter if scheme else shot.shooter
    if not shooter or shooter < FIRST_PLAYER_CARD:
        name = holder = None
    else:
        holders = turn.match.squads[team].holders
        name, holder = (
            turn.name(team, shooter),
            holders[shooter - FIRST_PLAYER_CARD] if holders else None,
        )
    needs = needed_roll(turn.match.score[team])
    turn.tell(events.RollNeeded(team, needs, name, holder, shot.is_penalty))


def roll(turn: Turn, shot: Shot, die: int) -> None:
    match, team = turn.match, shot.team
    # The referee's own roll would only come up the same again, so it goes with the verdict before.
    if turn.setup.own_die:
        turn.remember(Verdict.ROLL, team)
        until = turn.at + _CORRECTION_SECONDS * turn.setup.timers
        match.last_roll = LastRoll(die, match.rulings_made, until)
    match.rolls += 1
    if die >= needed_roll(match.score[team]):
        match.score[team] += 1
        match.shot_in_waiting = None
        turn.tell(events.Goal(team, die))
        stoppages.await_kick_off(turn)
    else:
        turn.tell(events.Miss(team, die))
        if not shot.is_penalty:
            turn.new_scheme(team)
        move_on(turn)


def move_on(turn: Turn) -> None:
    """After a shot that came to nothing."""
    waiting, turn.match.shot_in_waiting = turn.match.shot_in_waiting, None
    if waiting:
        turn.tell((events.Penalty if waiting.is_penalty else events.Shoot)(waiting.team))
        take_up(turn, waiting)
    else:
        stoppages.restart(turn)


def _check(turn: Turn, shot: Shot, attack: Attack, scheme: Scheme) -> events.SchemeCheck:
    line = [move.number for move in scheme.moves]
    had_the_ball = dict.fromkeys(n for n in (*attack.passed, shot.shooter) if n in line)
    return events.SchemeCheck(
        squares=tuple((turn.name(shot.team, move.number), move.square) for move in scheme.moves),
        shooter=turn.name(shot.team, scheme.shooter),
        unheard=tuple(turn.name(shot.team, n) for n in line if n not in attack.called),
        order_fits=list(had_the_ball) == line,
    )
