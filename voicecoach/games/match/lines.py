"""What is said of each event.

No line has the wake word followed by a command, so the referee can never order itself about.
"""

from collections.abc import Iterable
from dataclasses import replace

from voicecoach.announcer.lines import Line, Urgency, Whistle
from voicecoach.cards.schemes import GOALIE
from voicecoach.games.game import MICROPHONE_LOST
from voicecoach.games.match import events
from voicecoach.games.match.events import Event, Excuse
from voicecoach.games.match.questions import topic_of
from voicecoach.games.match.reasons import offence
from voicecoach.games.match.replays import FOR_A_REPLAY
from voicecoach.games.match.rules import READY
from voicecoach.games.match.setup import Setup, Strictness, Team
from voicecoach.games.match.state import Flaw, Phase, Topic, Verdict
from voicecoach.games.match.stoppages import COUNTDOWN_SECONDS
from voicecoach.games.match.wording import as_sentence, ruling_in_words

_EXCUSES = {
    Excuse.JUST_SANCTIONED: "that coach was only just sanctioned",
    Excuse.JUST_WARNED: "there was a warning a moment ago",
    Excuse.NOT_A_COACH: "that was not clearly a coach",
    Excuse.WHOSE_UNKNOWN: "I could not tell whose it was",
    Excuse.TOO_LATE: "I heard it too late to check it",
}
# The other team is waiting, and the names are long.
_MOST_NAMED = 2
_NO_PASS = {Flaw.MISPLACED: "wrong square", Flaw.OFF_THE_LINE: "out of order"}
_OVERRULED = {
    Verdict.SHOT_ALLOWED: "{team}'s shot is to be checked again",
    Verdict.SHOT_REFUSED: "{team}'s shot is allowed after all",
    Verdict.SHOT_CANCELLED: "{team}'s shot stands after all",
    Verdict.EXONERATION: "{team}'s coach is not exonerated",
    Verdict.ALLOWANCE: '"{phrase}" is forbidden again in this match',
}
# A foul's announcement must be over in three seconds, so a longer word is only shown.
_MOST_LETTERS, _HURRIED = 12, 1.3
STRICTNESS = {
    Strictness.LENIENT: "a slip of the tongue gets a warning first",
    Strictness.NORMAL: "a forbidden word costs the scheme",
    Strictness.STRICT: "even half a name costs the scheme",
}
_QUESTIONS = {
    Topic.WHOSE_SHOT: "Whose shot: red or blue?",
    Topic.VERDICT: "Is the scheme correct?",
    Topic.ROLL: "What did you roll?",
}
_BEFORE_KICK_OFF = Line("Balls to the goalies. Tell me when to kick off.")
WAITING_FOR = {
    Phase.KICK_OFF: "Waiting for the kick-off.",
    Phase.PAUSED: "Paused. Tell me to play on.",
    Phase.WHOSE_SHOT: _QUESTIONS[Topic.WHOSE_SHOT],
    Phase.VERIFYING: _QUESTIONS[Topic.VERDICT],
    Phase.ROLLING: _QUESTIONS[Topic.ROLL],
    Phase.FULL_TIME: "The match is over.",
}


def acknowledgement(team: Team) -> Line:
    return Line(f"{team.title()}, pass", Urgency.ASIDE, brisk=True)


def player_cards(team: Team, hands: dict[str, list[int]]) -> Line:
    dealt = " ".join(f"{player}: {_listed(map(str, cards))}." for player, cards in hands.items())
    return Line(f"{team.title()}'s Player cards. {dealt}")


def lines(event: Event, setup: Setup) -> list[Line]:
    said = _in_play(event, setup) or _at_a_shot(event, setup) or _at_a_stoppage(event, setup)
    if topic := topic_of(event):
        said[-1] = replace(said[-1], receipt=topic)
    return said


def _in_play(event: Event, setup: Setup) -> list[Line]:
    match event:
        case events.Name(team, name):
            return [Line(f"{team.title()} calls {name}.", Urgency.SILENT)]
        case events.HalfName(team, text):
            return [Line(f'{team.title()}: "{text}" is only half a name.', Urgency.SILENT)]
        case events.LetGo(text, excuse):
            return [Line(f'"{text}" is let go: {_EXCUSES[excuse]}.', Urgency.SILENT)]
        case events.Pass(team):
            return [acknowledgement(team)]
        case events.PassQueried(team):
            return [Line(f"{team.title()}, pass to whom?", Urgency.ASIDE)]
        case events.NoPass(team, flaw):
            return [Line(f"{team.title()}, no pass: {_NO_PASS[flaw]}.", Urgency.ASIDE)]
        case events.Warned(team, rule, text):
            return [Line(f"Careful, {team or 'coaches'}! {offence(rule, text)}", Urgency.ASIDE)]
        case events.Foul(team, rule, text):
            said = f"Foul, {team}! {offence(rule, text)}".strip()
            word = f' "{text}".' if 0 < len(text) <= _MOST_LETTERS else ""
            line = Line(said, Urgency.URGENT, Whistle.SHORT, receipt=team)
            return [_hurried(line, f"Foul {team}!{word}")]
        case events.NewScheme(team, card, at_kick_off=True):
            # Play has begun, so nothing is said that the whistle has not made plain.
            said = (
                f"{team.title()}, take scheme {card}." if card else f"{team.title()}, new scheme."
            )
            return [Line(said, Urgency.NORMAL if card else Urgency.SILENT)]
        case events.NewScheme(team, card):
            how = f"take scheme {card}" if card else "new scheme"
            line = Line(f"{team.title()}, {how}. Ball to the goalie.")
            brief = f"Scheme {card}." if card else "New scheme."
            return [_hurried(line, brief) if event.after_foul else line]
    return []


def _at_a_shot(event: Event, setup: Setup) -> list[Line]:
    match event:
        case events.WhoseShot():
            return [Line("Stop! Whose shot: red or blue?", Urgency.SWEEPING, Whistle.DOUBLE)]
        case events.Shoot(team):
            return [Line(f"Stop! {team.title()} shoots.", Urgency.SWEEPING, Whistle.DOUBLE)]
        case events.Verification():
            return _verification(event, setup)
        case events.GivenAway(team):
            return [Line(f"{team.title()}'s scheme was read out, so it cannot be played.")]
        case events.NoShot(team, after_foul=True):
            return [Line(f"No shot, {team}: the foul came first.")]
        case events.Checked():
            return [Line("The scheme is right.")]
        case events.NoShot(team, flaw=flaw, names=names) if flaw:
            return [Line(f"No shot, {team}: {_at_fault(flaw, names)}.")]
        case events.NoShot(team):
            return [Line(f"No shot, {team}: the scheme was wrong.", Urgency.SWEEPING)]
        case events.Penalty(team):
            return [Line(f"Penalty to {team}!", Urgency.SWEEPING, Whistle.DOUBLE)]
        case events.RollNeeded():
            # It cuts a verification short, but not the whistle that it follows at once.
            follows = event.is_penalty or setup.on_screen_board
            urgency = Urgency.NORMAL if follows else Urgency.SWEEPING
            return [Line(_who_rolls(event, setup), urgency)]
        case events.Goal(team, roll):
            nation = setup.benches[team].card.nation
            cheer = Line(f"A {roll}. Goal for {nation}! {_score(event)}", whistle=Whistle.SHORT)
            wins = not setup.half_seconds and event.score[team] >= setup.goals
            return [cheer] if wins else [cheer, _BEFORE_KICK_OFF]
        case events.Miss(team, roll):
            return [Line(f"A {roll}. {team.title()} misses!")]
    return []


def _at_a_stoppage(event: Event, setup: Setup) -> list[Line]:
    match event:
        case events.PlayerCards(team, hands):
            return [player_cards(team, hands)]
        case events.WarmedUp(team, name):
            return [Line(f"{team.title()} warms up with {name}.", Urgency.SILENT)]
        case events.KickOff():
            return [Line("Kick-off! New schemes.", Urgency.SWEEPING, Whistle.SHORT)]
        case events.Reminder(team):
            return [Line(f"{team.title()} coach, whole names, please.")]
        case events.GetReady():
            return [Line("Get ready.", receipt=READY)]
        case events.Countdown() if setup.timers > 1:
            return [Line(f"Play in {_duration(COUNTDOWN_SECONDS * setup.timers)}.")]
        case events.Countdown():
            return [Line("Three. Two. One.")]
        case events.PlayOn():
            return [Line("Play!", Urgency.SWEEPING, Whistle.SHORT)]
        case events.Paused(reason) if reason == MICROPHONE_LOST:
            return [Line(f"{reason} Paused until it is back.", Urgency.SWEEPING)]
        case events.Paused(reason) if reason == FOR_A_REPLAY:
            return [Line("Paused for a replay.", Urgency.SWEEPING, brief=reason)]
        case events.MicrophoneBack():
            return [Line("I can hear you again.", Urgency.SWEEPING)]
        case events.Paused(reason):
            return [Line(f"{reason or ''} {WAITING_FOR[Phase.PAUSED]}".strip(), Urgency.SWEEPING)]
        case events.Exonerated(team, coach):
            successor = coach or "A player"
            redeal = "" if setup.benches[team].players else " Deal your Player cards again."
            return [Line(f"{team.title()}'s coach is exonerated! {successor} takes over.{redeal}")]
        case events.Overruled(team, verdict, scorer, phrase):
            what = f"{ruling_in_words(verdict, team, scorer)} is taken back"
            if verdict in _OVERRULED and not scorer:
                what = _OVERRULED[verdict].format(team=team, phrase=phrase)
            said = f"Overruled: {what}."
            brief = None if scorer else said
            return [Line(f"{said} {_score(event)}", Urgency.SWEEPING, brief=brief)]
        case events.Allowed(phrase):
            return [Line(f'"{phrase}" is legal in this match.')]
        case events.Kept(phrase):
            return [Line(f'"{phrase}" is legal for good.')]
        case events.StrictnessChanged(strictness):
            return [Line(f"From now on, {STRICTNESS[strictness]}.")]
        case events.Rematch():
            return [Line("A rematch!", Urgency.SWEEPING), _BEFORE_KICK_OFF]
        case events.AskedAgain(topic):
            return [Line(_QUESTIONS[topic])]
        case events.SchemeRestored(team, ball, card):
            which = f"scheme {card}" if card else "your old scheme"
            return [Line(f"{team.title()}, back to {which}. Ball to {ball}.")]
        case events.Confirm(command):
            return [Line(f"{as_sentence(command)}: yes, or no?", Urgency.URGENT)]
        case events.Cancelled(command):
            return [Line(f"Cancelled: {command}.")]
        case events.Refused(reason):
            return [Line(reason)]
        case events.Status(phase, left):
            time = "" if left is None else f"{_duration(left)} to go."
            return [Line(" ".join(filter(None, (_score(event), time, WAITING_FOR.get(phase)))))]
        case events.HalfTime():
            return [
                Line(f"Half time! {_score(event)}", Urgency.SWEEPING, Whistle.DOUBLE),
                _BEFORE_KICK_OFF,
            ]
        case events.FullTime(winner, reports):
            result = f"{setup.benches[winner].card.nation} win" if winner else "It is a draw"
            # The clock's whistle is due at once; a winning goal is cheered first.
            urgency = Urgency.SWEEPING if setup.half_seconds else Urgency.NORMAL
            final = Line(f"Full time! {result}! {_score(event)}", urgency, Whistle.FINAL)
            return [final, *(Line(_report(*each), brief="") for each in reports.items())]
    return []


def _hurried(line: Line, brief: str) -> Line:
    return replace(line, brief=brief, speed=_HURRIED)


def _verification(event: events.Verification, setup: Setup) -> list[Line]:
    """Both teams are waiting, so what was heard is only shown, until somebody asks."""
    check, checker = event.check, f"{event.team.other.title()} coach"
    is_wanted = event.asked and not check
    heard = [Line(text, brief=None if is_wanted else "") for text in _as_heard(event, setup)]
    order = " and the order" * (setup.yellow_line and not (check and check.order_fits))
    if check:
        squares = ". ".join(f"{name} on {square}" for name, square in check.squares)
        task = f"{checker}, check the squares{order}. {check.shooter} shoots. {squares}."
    elif setup.schemes and not setup.printed_schemes:
        task = f'{checker}, say "check" for the squares.'
    else:
        task = f"{checker}, check their Scheme card{order}."
    return [*heard, Line(task), Line("Correct?")]


def _as_heard(event: events.Verification, setup: Setup) -> list[str]:
    said = [f"I heard {_listed(event.called) or 'nobody'} called."]
    if event.passed:
        said.append(f"The ball went to {_listed(dict.fromkeys(event.passed))}.")
    if event.shooter == setup.benches[event.team].name(GOALIE):
        said.append("But a goalie never shoots.")
    if check := event.check:
        if event.shooter != check.shooter:
            said.append(f"But the scheme's shooter is {check.shooter}.")
        if check.unheard:
            said.append(f"I did not hear {_listed(check.unheard)}, who may have been in place.")
        if setup.yellow_line and check.order_fits:
            said.append("The order was right.")
    return said


def _at_fault(flaw: Flaw, names: tuple[str, ...]) -> str:
    """No square is named, since an overrule can bring the scheme back."""
    if flaw == Flaw.OFF_THE_LINE:
        return "the yellow line was not followed"
    if flaw == Flaw.WRONG_SHOOTER:
        return f"{names[0]} is not the shooter"
    if len(names) > _MOST_NAMED:
        return f"{len(names)} players were out of position"
    return f"{_listed(names)} {'were' if names[1:] else 'was'} out of position"


def _who_rolls(event: events.RollNeeded, setup: Setup) -> str:
    needs = "a 6" if event.needs == 6 else f"{event.needs} or more"
    if not setup.own_die:
        return f"{event.shooter or event.team.title()} needs {needs}. I roll."
    if event.is_penalty:
        who = f"{event.team.title()}, pick who rolls"
    elif event.holder:
        who = f"{event.holder} rolls for {event.shooter}"
    else:
        who = f"Whoever holds {event.shooter or 'the shooter'} rolls"
    return f"{who}. You need {needs}. {WAITING_FOR[Phase.ROLLING]}"


def _report(team: Team, report: events.Report) -> str:
    counts = {"name": report.names_called, "half name": report.half_names}
    counts |= {"pass": report.passes, "shot": report.shots}
    counts |= {f"{rule.replace('_', ' ')} foul": count for rule, count in report.fouls.items()}
    counts |= {"conceded penalty": report.penalties_conceded}
    tally = _listed(_counted(count, thing) for thing, count in counts.items() if count)
    clean = "" if report.fouls or report.penalties_conceded else " Not a single foul!"
    who = ", then ".join(report.coaches) or f"{team.title()} coach"
    return f"{who}: {tally or 'a quiet night'}.{clean}"


def _counted(count: int, thing: str) -> str:
    plurals = {"pass": "passes", "conceded penalty": "conceded penalties"}
    return f"{count} {thing if count == 1 else plurals.get(thing, f'{thing}s')}"


def _duration(seconds: float) -> str:
    amounts = zip(divmod(round(seconds), 60), ("minute", "second"), strict=True)
    return _listed(_counted(amount, unit) for amount, unit in amounts if amount) or "No time"


def _score(event: Event) -> str:
    return f"Red {event.score[Team.RED]}, blue {event.score[Team.BLUE]}."


def _listed(things: Iterable[str]) -> str:
    *first, last = list(things) or [""]
    return f"{', '.join(first)} and {last}" if first else last
