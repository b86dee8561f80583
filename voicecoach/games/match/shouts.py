"""What the coaches' calls do in live play."""

from msgspec.structs import replace

from voicecoach.games.match import cues, events, shots
from voicecoach.games.match.events import Excuse
from voicecoach.games.match.inputs import Shout, Voice
from voicecoach.games.match.setup import Strictness, Team
from voicecoach.games.match.state import Phase, Verdict
from voicecoach.games.match.turn import Turn
from voicecoach.referee.calls import Kind, Rule
from voicecoach.referee.phrases import is_within

REPORTED = "reported"
SPARED_SECONDS = 3.0
# Players chatter all the time, and the referee must not answer every word of it.
_WARNING_GAP_SECONDS = 10.0


def hear(turn: Turn, shout: Shout) -> None:
    call, team = shout.call, shout.team
    if not _was_live(turn, shout):
        is_waiting = turn.match.phase in (Phase.KICK_OFF, Phase.PAUSED)
        if is_waiting and call.kind == Kind.NAME and team and call.number:
            turn.tell(events.WarmedUp(team, turn.name(team, call.number)))
    elif call.kind == Kind.NAME and team and call.number:
        _name(turn, team, call.number)
    elif call.kind == Kind.HALF_NAME and team:
        _half_name(turn, shout, team)
    elif (
        call.kind in (Kind.PASS, Kind.SHOOT) and turn.match.pitch and cues.is_too_late(turn, shout)
    ):
        turn.tell(events.LetGo(call.text, Excuse.TOO_LATE))
    elif call.kind != Kind.FOUL and shout.voice == Voice.SOMEONE_ELSE and not turn.match.pitch:
        turn.tell(events.LetGo(call.text, Excuse.NOT_A_COACH))
    elif call.kind == Kind.PASS:
        (cues.judge_pass if turn.match.pitch else _pass)(turn, shout)
    elif call.kind == Kind.SHOOT and turn.match.phase == Phase.PLAY:
        _shoot(turn, shout)
    elif call.rule and not _is_allowed(turn, call.rule, team):
        _foul(turn, shout, call.rule)


def sanction(turn: Turn, team: Team, rule: str, text: str = "", phrase: str = "") -> None:
    """A minor infraction costs the scheme. It does not halt the other team."""
    turn.remember(Verdict.FOUL, team, rule, phrase)
    turn.match.squads[team].foul_unannounced = True
    turn.tell(events.Foul(team, rule, text, phrase))
    turn.new_scheme(team, after_foul=True)
    if turn.match.shot_by(team):
        turn.tell(events.NoShot(team, after_foul=True))
        shots.move_on(turn)


def _was_live(turn: Turn, shout: Shout) -> bool:
    """A call decoded after a halt still counts, unless it would touch the shot that caused it."""
    match = turn.match
    if match.phase == Phase.PLAY:
        return shout.at >= match.live_since
    if match.phase not in (Phase.VERIFYING, Phase.PAUSED):
        return False
    is_shooter = match.shot is not None and shout.team in (match.shot.team, None)
    return match.live_since <= shout.at < match.live_until and not is_shooter


def _is_allowed(turn: Turn, rule: Rule, team: Team | None) -> bool:
    """By the house rule, which also has the benefit of any doubt about who spoke."""
    benches = turn.setup.benches
    may_direct = any(benches[each].may_direct for each in ([team] if team else Team))
    return rule == Rule.DIRECTION and may_direct


def _name(turn: Turn, team: Team, number: int) -> None:
    called = turn.match.attacks[team].called
    turn.match.squads[team].names_called += 1
    called += (number,) if called[-1:] != (number,) else ()
    turn.update_attack(team, called=called, on_the_move=number, pass_answered=False)
    turn.tell(events.Name(team, turn.name(team, number)))


def _half_name(turn: Turn, shout: Shout, team: Team) -> None:
    if shout.voice == Voice.SOMEONE_ELSE:
        return
    squad = turn.match.squads[team]
    squad.half_names += 1
    if _strictness(turn) == Strictness.STRICT:
        _foul(turn, shout, Kind.HALF_NAME)
    else:
        squad.reminder_due = True
        turn.tell(events.HalfName(team, shout.call.text))


def _pass(turn: Turn, shout: Shout) -> None:
    team, moving = shout.team, _on_the_move(turn)
    if shout.voice != Voice.COACH and team not in moving:
        team = moving[0] if len(moving) == 1 else None
    if team is None:
        turn.tell(events.LetGo(shout.call.text, Excuse.WHOSE_UNKNOWN))
        return
    attack = turn.match.attacks[team]
    if attack.on_the_move:
        turn.pass_to(team, attack.on_the_move)
    elif not attack.pass_answered:
        turn.tell(events.PassQueried(team))
    turn.update_attack(team, pass_answered=True)


def _shoot(turn: Turn, shout: Shout) -> None:
    team = shout.team
    if turn.match.pitch:
        turn.match.shoot_said = shout.at, shout.until
        team = cues.whose_shot(turn, shout)
    elif shout.voice != Voice.COACH:
        # Being the only team with a player on the move settles it, unless the voice says otherwise.
        moving = _on_the_move(turn)
        team = moving[0] if len(moving) == 1 and team in (moving[0], None) else None
    if team is None:
        turn.enter(Phase.WHOSE_SHOT)
        turn.tell(events.WhoseShot())
    elif turn.match.squads[team].foul_breath == shout.call.breath:
        _void_shot(turn, team)
    else:
        shots.shoot(turn, team)


def _void_shot(turn: Turn, team: Team) -> None:
    """If the foul is overruled, the shot stands after all."""
    rulings = turn.match.rulings
    foul = next((each for each in reversed(rulings) if each.team == team), None)
    if foul and foul.verdict == Verdict.FOUL:
        voided = replace(foul, shot=shots.shot_of(turn, team, foul.attacks[team]))
        turn.match.rulings = tuple(voided if each is foul else each for each in rulings)
    turn.tell(events.NoShot(team, after_foul=True))


def _foul(turn: Turn, shout: Shout, rule: str) -> None:
    match, team, text = turn.match, shout.team, shout.call.text
    phrase = shout.phrase or text
    if any(is_within(allowed, phrase, text) for allowed in match.allowed):
        return
    if shout.voice == Voice.SOMEONE_ELSE:
        turn.tell(events.LetGo(text, Excuse.NOT_A_COACH))
    elif team and (
        match.squads[team].foul_unannounced or turn.at < match.squads[team].spared_until
    ):
        turn.tell(events.LetGo(text, Excuse.JUST_SANCTIONED))
    elif team is None or shout.voice != Voice.COACH:
        if turn.at < match.next_warning_at:
            turn.tell(events.LetGo(text, Excuse.JUST_WARNED))
        else:
            match.next_warning_at = turn.at + _WARNING_GAP_SECONDS
            turn.tell(events.Warned(None, rule, text))
    elif _strictness(turn) == Strictness.LENIENT and not match.attacks[team].warned:
        turn.update_attack(team, warned=True)
        match.squads[team].warned_breath = shout.call.breath
        turn.tell(events.Warned(team, rule, text))
    elif match.squads[team].warned_breath == shout.call.breath:
        turn.tell(events.LetGo(text, Excuse.JUST_WARNED))
    else:
        match.squads[team].foul_breath = shout.call.breath
        sanction(turn, team, rule, text, phrase)


def _strictness(turn: Turn) -> Strictness:
    return turn.match.strictness or turn.setup.strictness


def _on_the_move(turn: Turn) -> list[Team]:
    return [team for team in Team if turn.match.attacks[team].on_the_move]
