"""Taking back a ruling, and no more than it changed. Later rulings stand."""

from msgspec.structs import replace

from voicecoach.games.match import events, exoneration, shots, stoppages
from voicecoach.games.match.inputs import Command, Subject, Verb
from voicecoach.games.match.setup import Team
from voicecoach.games.match.shouts import REPORTED, sanction
from voicecoach.games.match.state import UNDER_WAY, Match, Phase, Ruling, Shot, Verdict, own_shot
from voicecoach.games.match.turn import Turn
from voicecoach.number_words import NUMBERS
from voicecoach.referee.tokens import keys_of

OVERRULING = (Verb.OVERRULE, Verb.NO_FOUL, Verb.ALLOW)
# These leave a team's scheme as it is.
_OFF_THE_BALL = (Verdict.PENALTY, Verdict.EXONERATION, Verdict.ALLOWANCE)
_BETWEEN_SCHEMES = (Phase.KICK_OFF, Phase.FULL_TIME)


def ruling_meant(match: Match, command: Command) -> Ruling | None:
    subject = command.subject if command.verb == Verb.OVERRULE else Subject.FOUL

    def fits(ruling: Ruling) -> bool:
        team = match.scorer(ruling) if subject == Subject.GOAL else ruling.team
        is_of_the_kind = subject in (None, Subject.GOAL, ruling.verdict.value)
        is_the_teams = team is not None and command.team in (None, team)
        is_the_one = command.number in (None, ruling.serial) and _may_be_for(ruling, command.denied)
        return is_of_the_kind and is_the_teams and is_the_one

    return next(filter(fits, reversed(match.rulings)), None)


def _may_be_for(foul: Ruling, denied: str | None) -> bool:
    """A foul that the table reported, or that an older journal holds, has no phrase to go by."""

    def words(text: str) -> set[str]:
        return {str(NUMBERS.get(word, word)) for word in keys_of(text)}

    return not (denied and foul.phrase and words(denied).isdisjoint(words(foul.phrase)))


def overrule(turn: Turn, ruling: Ruling, die: int | None = None, allowing: bool = False) -> None:
    """`die` is what a roll should have been. `allowing` a foul makes its phrase legal too."""
    match = turn.match
    struck = [*_roll_of_penalty(match, ruling), ruling]
    goal = next((each for each in struck if match.scorer(each)), None)
    scorer = match.scorer(goal) if goal else None
    later = [each for each in match.since(ruling) if all(each is not gone for gone in struck)]
    # A team whose scheme has been ruled on again, or ended by a goal, keeps the one that it has.
    moved_on = {each.team for each in later if each.verdict not in _OFF_THE_BALL}
    has_later_goal = any(map(match.scorer, later))
    _strike(match, struck, scorer)
    first_later = len(match.rulings) - len(later)
    phrase = ruling.foul.phrase if ruling.foul else ""
    turn.tell(events.Overruled(ruling.team, ruling.verdict, scorer, phrase))
    if allowing:
        # Before any verdict on a shot that comes back, which a goal must be taken back with.
        turn.remember(Verdict.ALLOWANCE, ruling.team, foul=ruling)
        match.allowed += (ruling.phrase,)
        turn.tell(events.Allowed(ruling.phrase))

    if ruling.lineup:
        exoneration.reinstate(turn, ruling.team, ruling.lineup)
    elif ruling.foul:
        _forbid_again(turn, ruling.foul, is_spent=ruling.team in moved_on)
    elif ruling.verdict == Verdict.FOUL:
        _forgive(turn, ruling, first_later, bool(later), is_spent=ruling.team in moved_on)
    else:
        # A goal ended both attacks; a miss or a refusal only the shooter's, and a penalty neither.
        for team in reversed(Team):
            if ruling.shot_by(team) or (goal and not has_later_goal and team not in moved_on):
                _restore(turn, team, goal or ruling)
        if goal and not later:
            match.shot_in_waiting = goal.shot_in_waiting
        if ruling.shot:
            _bring_back(turn, ruling, ruling.shot, die)
        else:
            _call_off_penalty(turn, ruling, had_scored=bool(goal))
        return
    if match.phase == Phase.FULL_TIME:
        # The report has changed.
        stoppages.end_if_due(turn)


def _roll_of_penalty(match: Match, ruling: Ruling) -> list[Ruling]:
    """It is the other team's ruling, but cannot stand without the penalty."""
    later = match.since(ruling) if ruling.verdict == Verdict.PENALTY else ()
    rolls = (each for each in later if each.verdict == Verdict.ROLL and each.team != ruling.team)
    return [each for each in rolls if each.shot and each.shot.is_penalty][-1:]


def _strike(match: Match, struck: list[Ruling], scorer: Team | None) -> None:
    """As if they had never been made, so the later ones' scores lose the goal too."""

    def without_goal(score: dict[Team, int]) -> dict[Team, int]:
        return {team: goals - (team == scorer) for team, goals in score.items()}

    since_goal = match.since(struck[0])
    if struck[-1].verdict not in (Verdict.FOUL, Verdict.EXONERATION, Verdict.ALLOWANCE):
        match.rolls = struck[-1].rolls
    earlier = match.rulings[: len(match.rulings) - len(since_goal)]
    match.rulings = (
        *(each for each in earlier if all(each is not gone for gone in struck)),
        *(replace(each, score=without_goal(each.score)) for each in since_goal),
    )
    match.score = without_goal(match.score)


def _forgive(turn: Turn, foul: Ruling, first_later: int, has_later: bool, is_spent: bool) -> None:
    match, team = turn.match, foul.team
    squad, attack = match.squads[team], foul.attacks[team]
    squad.foul_unannounced, squad.spared_until, squad.foul_breath = False, 0, None
    if is_spent:
        return
    # Overruling one of the later rulings must not bring back the card that the foul dealt.
    match.rulings = tuple(
        replace(each, attacks=each.attacks | {team: attack})
        if index >= first_later and each.attacks[team].spell == attack.spell
        else each
        for index, each in enumerate(match.rulings)
    )
    # After a goal or the end of the half, the scheme would have gone anyway. But a shot that was
    # made in time is played to its end.
    voided = foul.shot_by(team)
    is_over = match.phase in _BETWEEN_SCHEMES and (has_later or not voided)
    if is_over or match.attacks[team].spell != attack.spell:
        return
    _restore(turn, team, foul)
    if voided:
        # One that came in a foul's breath has not been counted yet.
        squad.shots += foul.rule != REPORTED
        _make_way_for(match, voided)
        shots.take_up(turn, voided)
        return
    match.shot_in_waiting = own_shot(foul.shot_in_waiting, team) or match.shot_in_waiting
    if not match.shot and (
        match.shot_in_waiting or match.phase in (Phase.VERIFYING, Phase.ROLLING)
    ):
        shots.move_on(turn)


def _forbid_again(turn: Turn, foul: Ruling, is_spent: bool) -> None:
    """The foul stands again, unless the scheme that it was made on has gone anyway."""
    match, team = turn.match, foul.team
    match.allowed = tuple(phrase for phrase in match.allowed if phrase != foul.phrase)
    is_held = match.attacks[team].deal == foul.attacks[team].deal
    if is_held and foul.rule and not is_spent and match.phase not in _BETWEEN_SCHEMES:
        # A shot that it voids was counted when it was taken back.
        match.squads[team].shots -= bool(match.shot_by(team))
        sanction(turn, team, foul.rule, foul.phrase, foul.phrase)


def _bring_back(turn: Turn, ruling: Ruling, shot: Shot, die: int | None) -> None:
    match = turn.match
    _make_way_for(match, shot)
    match.shot = shot
    if die:
        turn.enter(Phase.ROLLING)
        shots.roll(turn, shot, die)
    elif ruling.verdict in (Verdict.SHOT_ALLOWED, Verdict.SHOT_CANCELLED):
        match.squads[shot.team].shots += ruling.verdict == Verdict.SHOT_CANCELLED
        # The on-screen board would only say the same again, so the table decides.
        shots.verify(turn, replace(shot, finding=None))
    elif ruling.verdict == Verdict.SHOT_REFUSED and not turn.setup.own_die:
        # The referee is about to roll, and that needs a verdict to be taken back with.
        shots.allow(turn, shot)
    else:
        shots.await_roll(turn, shot)


def _call_off_penalty(turn: Turn, ruling: Ruling, had_scored: bool) -> None:
    match = turn.match
    was_due = match.shot == Shot(ruling.team.other, is_penalty=True, is_allowed=True)
    waiting = match.shot_in_waiting
    if waiting and waiting.is_penalty and waiting.team != ruling.team:
        match.shot_in_waiting = None
    is_over = was_due or (had_scored and not match.shot)
    is_clear = not match.shot_in_waiting and (is_over or match.phase in UNDER_WAY)
    if ruling.was_paused and is_clear and match.rulings_made == ruling.serial:
        stoppages.pause(turn)
    elif is_over:
        shots.move_on(turn)
    elif match.phase == Phase.FULL_TIME:
        stoppages.end_if_due(turn)


def _make_way_for(match: Match, shot: Shot) -> None:
    """Any other shot was honest, so it is taken up again after this one."""
    for other in filter(None, (match.shot, match.shot_in_waiting)):
        if other.team != shot.team or other.is_penalty or shot.is_penalty:
            match.shot_in_waiting = other
            return
    match.shot_in_waiting = None


def _restore(turn: Turn, team: Team, ruling: Ruling) -> None:
    """A shot that was made with a newer scheme goes with that scheme."""
    match, attack = turn.match, ruling.attacks[team]
    newer = match.attacks[team]
    if newer == attack or newer.deal == attack.deal != 0:
        return
    match.attacks[team] = attack
    if match.shot_by(team):
        match.shot = None
    turn.drop_waiting_shot(team)
    if newer.scheme and newer.scheme != attack.scheme:
        unplayed = () if newer.is_given_away else (newer.scheme,)
        match.deck = (*unplayed, *(card for card in match.deck if card != attack.scheme))
    ball = turn.name(team, attack.ball(ruling.shot_by(team)))
    turn.tell(events.SchemeRestored(team, ball, turn.printed(attack.scheme)))
    if scheme := turn.scheme(attack.scheme):
        turn.tell(events.SchemeShown(team, scheme))
