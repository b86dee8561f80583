"""What the table's commands do. One that makes no sense now is answered and changes nothing."""

from rapidfuzz import process, utils

from voicecoach.games.match import events, shots, shouts, stoppages
from voicecoach.games.match.commands import wording
from voicecoach.games.match.inputs import Command, Order, Verb
from voicecoach.games.match.overrule import overrule
from voicecoach.games.match.setup import Team
from voicecoach.games.match.state import Phase
from voicecoach.games.match.turn import Turn

REPORTED = "reported"
CONFIRM_SECONDS = 15.0

# Football fans shout at referees.
_READ_BACK = (Verb.ROLL, Verb.FOUL, Verb.PENALTY, Verb.EXONERATE, Verb.OVERRULE)

_QUESTIONS = (Verb.SCORE, Verb.REPEAT, Verb.SHOW, Verb.NAMES, Verb.WHO, Verb.HELP)

_UNDER_WAY = (Phase.PLAY, Phase.GETTING_READY, Phase.COUNTDOWN)
_SHOOTING = (Phase.WHOSE_SHOT, Phase.VERIFYING, Phase.ROLLING)
_ONLY_IN = {
    Verb.KICK_OFF: (Phase.KICK_OFF, Phase.PAUSED),
    Verb.PAUSE: _UNDER_WAY,
    Verb.PLAY_ON: (Phase.PAUSED, Phase.WHOSE_SHOT, Phase.VERIFYING),
    Verb.CORRECT: (Phase.VERIFYING,),
    Verb.WRONG: (Phase.VERIFYING,),
    Verb.ROLL: (Phase.ROLLING,),
    Verb.SHOT_BY: (Phase.WHOSE_SHOT,),
    Verb.FOUL: (*_UNDER_WAY, *_SHOOTING, Phase.PAUSED),
    Verb.PENALTY: (*_UNDER_WAY, Phase.PAUSED),
    Verb.EXONERATE: (*_UNDER_WAY, *_SHOOTING, Phase.PAUSED, Phase.KICK_OFF),
}
_NOT_NOW = {
    Phase.KICK_OFF: "We are waiting for the kick-off.",
    Phase.PLAY: "The ball is in play.",
    Phase.PAUSED: "The match is paused.",
    Phase.WHOSE_SHOT: "First, whose shot was it: red or blue?",
    Phase.VERIFYING: "First, is the scheme correct or wrong?",
    Phase.ROLLING: "First, the die must be rolled.",
    Phase.GETTING_READY: "Play is about to restart.",
    Phase.COUNTDOWN: "Play is about to restart.",
    Phase.FULL_TIME: "The match is over.",
}


def obey(turn: Turn, order: Order) -> None:
    match, command = turn.match, order.command
    pending = match.to_confirm if turn.at <= match.confirm_by else None
    if command.verb in (Verb.YES, Verb.NO) and pending:
        match.to_confirm = None
        if command.verb == Verb.YES:
            obey(turn, Order(turn.at, pending))
        else:
            turn.tell(events.Cancelled(wording(pending)))
    elif objection := _objection(turn, command):
        turn.tell(events.Refused(objection))
    elif order.spoken and command.verb in _READ_BACK:
        match.to_confirm, match.confirm_by = command, turn.at + CONFIRM_SECONDS * turn.setup.timers
        turn.tell(events.Confirm(wording(command)))
    else:
        if command.verb not in _QUESTIONS:
            match.to_confirm = None
        _carry_out(turn, command)


def _objection(turn: Turn, command: Command) -> str | None:
    match, verb = turn.match, command.verb
    if match.phase not in _ONLY_IN.get(verb, Phase):
        return f'"{wording(command).capitalize()}" makes no sense now. {_NOT_NOW[match.phase]}'
    if verb in (Verb.YES, Verb.NO):
        return "There is nothing to confirm."
    if verb == Verb.OVERRULE and not match.rulings:
        return "There is nothing to overrule."
    if verb == Verb.SHOW and not turn.setup.schemes:
        return "The Scheme cards are yours, so I do not know them."
    if command.person and command.team and not _successor(turn, command.team, command.person):
        return f"{command.person.title()} is not one of {command.team}'s players."
    return None


def _carry_out(turn: Turn, command: Command) -> None:
    match, shot, team = turn.match, turn.match.shot, command.team
    match command.verb:
        case Verb.KICK_OFF if match.phase == Phase.KICK_OFF:
            stoppages.kick_off(turn)
        case Verb.KICK_OFF | Verb.PLAY_ON:
            if shot:
                match.squads[shot.team].shots -= 1
            stoppages.play_on(turn)
        case Verb.PAUSE:
            stoppages.pause(turn)
        case Verb.SCORE:
            _status(turn)
        case Verb.HELP:
            turn.tell(events.Help())
        case Verb.NAMES if team:
            turn.tell(events.CardRead(team, hands=match.squads[team].hands()))
        case Verb.WHO:
            for each in Team:
                turn.tell(events.CardRead(each, command.number))
        case Verb.REPEAT:
            turn.tell(events.Repeat())
        case Verb.OVERRULE:
            overrule(turn)
        case Verb.CORRECT if shot:
            shots.allow(turn, shot)
        case Verb.WRONG if shot:
            shots.refuse(turn, shot)
        case Verb.ROLL if shot and command.number:
            shots.roll(turn, shot, command.number)
        case Verb.SHOT_BY if team:
            shots.shoot(turn, team)
        case Verb.PENALTY if team:
            shots.award_penalty(turn, team)
        case Verb.FOUL if team:
            shouts.sanction(turn, team, REPORTED, "")
            if match.shot_by(team):
                turn.tell(events.NoShot(team, after_foul=True))
                shots.move_on(turn)
        case Verb.EXONERATE if team:
            _exonerate(turn, team, command.person)
        case Verb.SHOW if team:
            _show(turn, team)


def _status(turn: Turn) -> None:
    match = turn.match
    attacks = {} if match.phase in (Phase.KICK_OFF, Phase.FULL_TIME) else match.attacks
    balls = {team: turn.name(team, a.ball(match.shot_by(team))) for team, a in attacks.items()}
    moving = {team: turn.name(team, a.on_the_move) for team, a in attacks.items() if a.on_the_move}
    turn.tell(events.Status(match.phase, turn.seconds_left(), balls, moving))
    for team, bench in turn.setup.benches.items():
        if bench.may_direct and match.phase in (Phase.KICK_OFF, Phase.PAUSED):
            turn.tell(events.HouseRule(team))


def _exonerate(turn: Turn, team: Team, person: str | None) -> None:
    """The coach and a player change places, and the Player cards are dealt again."""
    squad = turn.match.squads[team]
    if squad.coach and (successor := _successor(turn, team, person)):
        others = (player for player in squad.players if player != successor)
        squad.exonerated += (squad.coach,)
        squad.coach, squad.players = successor, (*others, squad.coach)
    squad.holders = ()
    turn.tell(events.Exonerated(team, squad.coach))


def _successor(turn: Turn, team: Team, person: str | None) -> str | None:
    """The player so named or, with no name, the one who has waited longest."""
    players = turn.match.squads[team].players
    if person is None:
        return next(iter(players), None)
    found = process.extractOne(person, players, processor=utils.default_process, score_cutoff=80)
    return found[0] if found else None


def _show(turn: Turn, team: Team) -> None:
    """Before a kick-off, a coach may study the card that is coming."""
    match = turn.match
    coming = match.phase == Phase.KICK_OFF
    card = match.deck[list(Team).index(team)] if coming else match.attacks[team].scheme
    if scheme := turn.scheme(card):
        turn.tell(events.SchemeShown(team, scheme, asked=True))
