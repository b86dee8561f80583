"""What the table's commands do. One that makes no sense now is answered and changes nothing."""

from msgspec.structs import replace

from voicecoach.games.match import events, exoneration, questions, replays, shots, shouts, stoppages
from voicecoach.games.match.inputs import Command, Order, Verb
from voicecoach.games.match.overrule import OVERRULING, overrule, ruling_meant
from voicecoach.games.match.setup import Team
from voicecoach.games.match.state import UNDER_WAY, Phase, Ruling
from voicecoach.games.match.turn import Turn
from voicecoach.games.match.wording import as_sentence, wording
from voicecoach.referee.calls import Rule

# Football fans shout at referees.
_READ_BACK = (Verb.FOUL, Verb.PENALTY, Verb.EXONERATE, *OVERRULING)
_QUESTIONS = (
    *(Verb.SCORE, Verb.REPEAT, Verb.SHOW, Verb.NAMES),
    *(Verb.CARDS, Verb.WHO, Verb.HELP, Verb.WHY),
)
_AGREEING, _DISAGREEING = (Verb.YES, Verb.CORRECT), (Verb.NO, Verb.WRONG)
# A word list can excuse these. Names are the match's own.
_LISTED_RULES = (Rule.NUMBER, Rule.ROLE, Rule.DIRECTION)

_SHOOTING = (Phase.WHOSE_SHOT, Phase.VERIFYING, Phase.ROLLING)
_ONLY_IN = {
    Verb.KICK_OFF: (Phase.KICK_OFF, Phase.PAUSED),
    Verb.PAUSE: UNDER_WAY,
    Verb.PLAY_ON: (Phase.PAUSED, Phase.WHOSE_SHOT, Phase.VERIFYING),
    Verb.CORRECT: (Phase.VERIFYING,),
    Verb.WRONG: (Phase.VERIFYING,),
    Verb.CHECK: (Phase.VERIFYING,),
    Verb.ROLL: (Phase.ROLLING,),
    Verb.SHOOTS: (Phase.PLAY, Phase.PAUSED, Phase.WHOSE_SHOT),
    Verb.REMATCH: (Phase.FULL_TIME,),
    Verb.SHOT_BY: (Phase.WHOSE_SHOT,),
    Verb.FOUL: (*UNDER_WAY, *_SHOOTING, Phase.PAUSED),
    Verb.PENALTY: (*UNDER_WAY, Phase.PAUSED),
    Verb.EXONERATE: (*UNDER_WAY, *_SHOOTING, Phase.PAUSED, Phase.KICK_OFF),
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
_TO_UNDO = 'To take back a ruling, say "undo".'


def obey(turn: Turn, order: Order) -> None:
    if order.is_bare and not questions.is_answered_by(turn, order):
        return
    if order.command.verb == Verb.KEEP:
        # To any read-back but the offer, "keep it" means that things should stay as they are.
        is_offered = questions.to_confirm(turn.match, turn.at) == order.command
        order = replace(order, command=Command(Verb.YES if is_offered else Verb.CANCEL))
    if not (_confirms(turn, order) or _corrects_the_roll(turn, order)):
        command = _as_meant(turn, order.command)
        # Only a bare answer has a speaker, so a table whose voices are mistaken is never stuck.
        if command.verb == Verb.CORRECT and order.speaker and turn.match.shot_by(order.speaker):
            whose = f"That is for {order.speaker.other}'s coach to say."
            turn.tell(events.Refused(f"{whose} If it was them, call me first."))
        else:
            _consider(turn, command, order.spoken)


def _confirms(turn: Turn, order: Order) -> bool:
    """Whether it answers a read-back."""
    match, verb = turn.match, order.command.verb
    pending = questions.to_confirm(match, turn.at)
    if not pending or verb not in (*_yes_or_no(order), Verb.CANCEL):
        return False
    match.to_confirm = None
    if verb in _AGREEING:
        _consider(turn, pending)
    else:
        turn.tell(events.Cancelled(wording(pending, match)))
    return True


def _corrects_the_roll(turn: Turn, order: Order) -> bool:
    """Whether it answers a roll that was said back. Agreeing with that needs no reply."""
    verb, die = order.command.verb, order.command.number
    ruling, heard = questions.roll_to_correct(turn.match, turn.at), turn.match.last_roll
    # A second roll by key, or in a script, is more likely a slip than a correction.
    rolls = (Verb.ROLL_WAS, Verb.ROLL) if order.spoken else (Verb.ROLL_WAS,)
    if not (ruling and heard and verb in (*rolls, *_yes_or_no(order))):
        return False
    if verb not in _AGREEING and die != heard.die:
        overrule(turn, ruling, die)
    return True


def _yes_or_no(order: Order) -> tuple[Verb, ...]:
    """In talk, "that's right" is a yes. The keys and buttons for a verdict give only that."""
    return (*_AGREEING, *_DISAGREEING) if order.spoken or order.is_bare else (Verb.YES, Verb.NO)


def _as_meant(turn: Turn, command: Command) -> Command:
    if command.verb == Verb.ROLL_WAS:
        return replace(command, verb=Verb.ROLL)
    if command.verb in (Verb.YES, Verb.NO) and turn.match.phase == Phase.VERIFYING:
        return Command(Verb.CORRECT if command.verb == Verb.YES else Verb.WRONG)
    return command


def _consider(turn: Turn, command: Command, spoken: bool = False) -> None:
    match = turn.match
    if objection := _objection(turn, command):
        turn.tell(events.Refused(objection))
    elif spoken and command.verb in _READ_BACK:
        # Another ruling may be made before the answer comes.
        if command.verb in OVERRULING and (ruling := ruling_meant(match, command)):
            command = replace(command, team=ruling.team, number=ruling.serial, subject=None)
        questions.ask_to_confirm(turn, command)
    else:
        if command.verb not in _QUESTIONS:
            match.to_confirm = None
        _carry_out(turn, command)


def _objection(turn: Turn, command: Command) -> str | None:
    match, verb, team = turn.match, command.verb, command.team
    # One team's denial must not cancel the other's shot.
    is_beside_the_point = verb == Verb.PLAY_ON and team and not match.shot_by(team)
    if is_beside_the_point or match.phase not in _ONLY_IN.get(verb, Phase):
        said = as_sentence(wording(command, match))
        cure = f" {_TO_UNDO}" if verb == Verb.WRONG and match.rulings else ""
        return f'"{said}" makes no sense now. {_NOT_NOW[match.phase]}{cure}'
    if verb in (Verb.YES, Verb.NO):
        return _NOT_NOW[match.phase] if match.question else "There is nothing to confirm."
    if verb == Verb.CANCEL:
        return f"There is nothing to cancel. {_TO_UNDO}"
    if command.denied and not ruling_meant(match, command):
        return f'I called no foul for "{command.denied}". {_TO_UNDO}'
    if verb in OVERRULING and not ruling_meant(match, command):
        subject = command.subject if verb == Verb.OVERRULE else "foul"
        what = f"no {subject}" if subject else "nothing"
        return f"There is {what} to overrule{f' for {team}' if team else ''}."
    if verb == Verb.SHOW and not turn.setup.schemes:
        return "The Scheme cards are yours, so I do not know them."
    if command.person and team and not exoneration.successor(match.squads[team], command.person):
        return f"{command.person.title()} is not one of {team}'s players."
    return None


def _carry_out(turn: Turn, command: Command) -> None:
    match, shot, team = turn.match, turn.match.shot, command.team
    match command.verb:
        case Verb.KICK_OFF if match.phase == Phase.KICK_OFF:
            stoppages.kick_off(turn)
        case Verb.PLAY_ON if shot:
            shots.cancel(turn, shot)
        case Verb.KICK_OFF | Verb.PLAY_ON:
            stoppages.play_on(turn)
        case Verb.PAUSE:
            stoppages.pause(turn)
        case Verb.SCORE:
            _status(turn)
        case Verb.HELP:
            turn.tell(events.Help())
        case Verb.NAMES if team:
            turn.tell(events.CardRead(team, hands=match.squads[team].hands()))
        case Verb.CARDS:
            _read_hands(turn, command.person)
        case Verb.WHO:
            for each in Team:
                turn.tell(events.CardRead(each, command.number))
        case Verb.REPEAT:
            turn.tell(events.Repeat())
        case Verb.WHY if shot and match.phase == Phase.VERIFYING:
            shots.ask_the_table(turn, shot, asked=True)
        case Verb.WHY:
            turn.tell(events.Why())
        case Verb.REPLAY:
            replays.begin(turn, command.number)
        case Verb.REMATCH:
            stoppages.rematch(turn)
        case Verb.OVERRULE | Verb.NO_FOUL if ruling := ruling_meant(match, command):
            overrule(turn, ruling)
        case Verb.ALLOW if ruling := ruling_meant(match, command):
            _allow(turn, ruling)
        case Verb.KEEP:
            match.kept += match.allowed[-1:]
            turn.tell(events.Kept(match.allowed[-1]))
        case Verb.CHECK if shot:
            shots.give_away(turn, shot)
        case Verb.CORRECT if shot:
            shots.allow(turn, shot)
        case Verb.WRONG if shot:
            shots.refuse(turn, shot)
        case Verb.ROLL if shot and command.number:
            shots.roll(turn, shot, command.number)
        case Verb.SHOT_BY | Verb.SHOOTS if team:
            if match.pitch and match.phase != Phase.WHOSE_SHOT:
                match.shoot_said = turn.at, turn.at
            shots.shoot(turn, team)
        case Verb.PENALTY if team:
            shots.award_penalty(turn, team)
        case Verb.FOUL if team:
            shouts.sanction(turn, team, shouts.REPORTED)
        case Verb.EXONERATE if team:
            exoneration.exonerate(turn, team, command.person)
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


def _read_hands(turn: Turn, person: str | None) -> None:
    """A voice does not say whose it is, so with no name everybody's are read."""
    asked = {
        team: {
            who: cards for who, cards in squad.hands().items() if person in (None, who) and cards
        }
        for team, squad in turn.match.squads.items()
    }
    for team, hands in asked.items():
        if hands:
            turn.tell(events.CardRead(team, hands=hands, only_hands=True))
    if not any(asked.values()):
        unknown = "You dealt the Player cards, so I do not know them. A phone can read yours."
        turn.tell(events.Refused(f"{person} holds no Player cards." if person else unknown))


def _allow(turn: Turn, foul: Ruling) -> None:
    overrule(turn, foul, allowing=bool(foul.phrase))
    # A shot that the foul had voided has its own question, and comes first.
    if foul.phrase and foul.rule in _LISTED_RULES and not turn.match.shot:
        questions.ask_to_confirm(turn, Command(Verb.KEEP))


def _show(turn: Turn, team: Team) -> None:
    """Before a kick-off, a coach may study the card that is coming."""
    match = turn.match
    coming = match.phase == Phase.KICK_OFF
    card = match.deck[list(Team).index(team)] if coming else match.attacks[team].scheme
    if scheme := turn.scheme(card):
        turn.tell(events.SchemeShown(team, scheme, asked=True))
