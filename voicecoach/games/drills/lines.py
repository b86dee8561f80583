"""What the trainer says. A `narrated` drill leaves nothing to the screen."""

from dataclasses import replace

from voicecoach.announcer.lines import Line, Urgency, Whistle
from voicecoach.cards.team import SHIRT_NUMBERS
from voicecoach.games.drills import commentary, events
from voicecoach.games.drills.events import Best, Event, Fault, Finding, Verdict
from voicecoach.games.drills.reading import NUMBERS
from voicecoach.games.drills.setup import GOALS_TO_WIN, LEVELS, Drill, Setup
from voicecoach.games.fouls import explain

REQUESTS = 'Say "help", "skip" or "quit" whenever you like.'

_PRAISE = {
    1: ("That's it!", "Got there!", "Good!"),
    2: ("Yes!", "Nice!", "Well shouted!", "Lovely!"),
    3: ("Lightning!", "Wow!", "What a coach!", "Brilliant!"),
}
_BESTS = {
    Best.STREAK: "Your longest streak ever!",
    Best.NAME: "Your quickest name ever!",
    Best.SCHEME: "Your quickest scheme ever!",
}
_STREAK_STEP = 5
# The last word, by the least share of the answers that must be right without help.
_CLOSINGS = {
    0.8: "Well coached, {coach}!",
    0.5: "You are getting there, {coach}!",
    0.0: "Those were hard, {coach}. They get easier with practice.",
}


def lines(event: Event, setup: Setup) -> list[Line]:
    """The last line has the event's receipt."""
    said = [replace(line, patient=line.urgency == Urgency.NORMAL) for line in _lines(event, setup)]
    return [*said[:-1], replace(said[-1], receipt=event.receipt)]


def stock(setup: Setup) -> list[Line]:
    """The lines that must not keep the coach waiting, to be made ready beforehand."""
    praise = (text for choices in _PRAISE.values() for text in choices)
    names = [*map(_number_call, SHIRT_NUMBERS), *map(Line, praise)]
    tips = list(map(Line, commentary.TIPS.values()))
    return names * (Drill.NAMES in setup.plan) + tips * (Drill.SCHEME in setup.plan)


def _number_call(number: int) -> Line:
    return Line(f"Number {NUMBERS[number - 1]}!")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _lines(event: Event, setup: Setup) -> list[Line]:
    match event:
        case events.Briefing():
            return list(map(Line, _briefing(event, setup)))
        case events.Prompt(situation=str(situation)):
            return [Line(situation)]
        case events.Prompt():
            meet = [Line(f"Meet {event.name}, shirt {event.number}.")] if event.name else []
            return [*meet, _number_call(event.number)]
        case events.Verdict():
            return _verdict(event, setup)
        case events.Retry():
            return [_cutting_in(_retry(event.finding))]
        case events.Hint():
            return [_cutting_in(f"Shout: {event.answer}!")]
        case events.Paused():
            return [_cutting_in(f'{event.reason} Paused. Say "ready" when you are.'.strip())]
        case events.Resumed():
            return [_cutting_in("Off we go!")]
        case events.Summary():
            first, *rest = _summary(event, setup)
            return [_cutting_in(first), *map(Line, rest)]
        case events.Handover():
            return list(map(Line, _handover(event)))
        case events.DuelOver():
            return list(map(Line, _duel_over(event)))
        case _:
            return commentary.lines(event, setup)


def _cutting_in(text: str, whistle: Whistle | None = None) -> Line:
    return Line(text, Urgency.SWEEPING, whistle)


def _briefing(event: events.Briefing, setup: Setup) -> list[str]:
    """A regular is spared the explanations."""
    is_new, level = event.drill not in setup.record.tried, setup.level
    everyone = " and ".join(each.coach for each in setup.coaches)
    said = [f"Hello, {everyone}!"] if event.is_first else []
    match event.drill:
        case Drill.NAMES if setup.opponent:
            said += ["A duel! I call a number, and you shout the whole name."]
            said += ["Beat your own usual time to score a goal."]
        case Drill.NAMES:
            said += ["I call a number, and you shout the whole name." if is_new else "Names!"]
        case Drill.DISCIPLINE:
            said += ["Give the order, but never say a number, a role or a direction."]
        case Drill.SCHEME:
            said += [f"Level {level.number}: {level.title}."]
            said += ["Steer each player to his square."] * level.guided
            said += ["Pass in the order on the card."] * level.yellow_line
            said += [f"Beat {commentary.RIVAL} to {GOALS_TO_WIN} goals!"] * bool(
                level.rival_seconds
            )
            said += ['You stand at the top of the pitch, so "come here" is up.'] * setup.narrated
    return said + [REQUESTS] * (event.is_first and not setup.record.tried)


def _verdict(verdict: Verdict, setup: Setup) -> list[Line]:
    if finding := verdict.finding:
        whistle = Whistle.SHORT if finding.rule else None
        said = [_cutting_in(_fault(finding), whistle)]
        if verdict.drill == Drill.NAMES:
            said += [Line(f"It is {verdict.answer}.")]
        elif verdict.drill == Drill.DISCIPLINE:
            said += [Line(f"You could shout: {verdict.answer}!")]
        return said
    if verdict.drill == Drill.SCHEME:
        said = [_cutting_in("Shoot! Everyone is in place.", Whistle.DOUBLE)]
    elif verdict.goal is not None:
        said = [_cutting_in(_shot(verdict))]
    else:
        choices = _PRAISE[verdict.stars]
        said = [_cutting_in(choices[(verdict.streak + (verdict.number or 0)) % len(choices)])]
    if setup.narrated:
        time = f"{verdict.seconds:.1f} seconds. " if verdict.seconds else ""
        said += [Line(f"{time}{count(verdict.stars, 'star')}.")]
    if verdict.best:
        said += [Line(_BESTS[verdict.best])]
    elif verdict.streak % _STREAK_STEP == 0 and not verdict.helped:
        said += [Line(f"{verdict.streak} in a row!")]
    return said


def _fault(finding: Finding) -> str:
    if finding.rule:
        return f"Foul! {explain(finding.rule, finding.heard)}"
    match finding.fault:
        case Fault.WRONG_PLAYER:
            return f"Wrong player! {finding.player} came running."
        case Fault.HALF_NAME:
            missing = f": {finding.part} was missing" if finding.part else " of the name"
            return f"That was only the {finding.half} half{missing}."
        case Fault.NO_ANSWER:
            return "No answer."
        case Fault.NO_ORDER | Fault.UNCLEAR:
            return _doubt(finding)
        case Fault.MISPLACED:
            return f"No shot! {finding.player} is not on {finding.part}."
        case Fault.WRONG_SHOOTER:
            return f"No shot! It was for {finding.player} to shoot."
        case Fault.OFF_THE_LINE:
            return "No shot! The passes did not follow the yellow line."
        case Fault.NOT_HEARD:
            return "That one did not get through, so it does not count."
        case _:
            return "Skipped."


def _retry(finding: Finding) -> str:
    match finding.fault:
        case Fault.NAME_ONLY:
            return f"{finding.player} is listening. Now give the order!"
        case Fault.NO_NAME:
            return "No foul, but nobody knows who you mean. Shout the name!"
        case Fault.READ_ALOUD:
            return "That is the question. Now shout the answer!"
        case Fault.PUZZLED:
            return "No foul, but the player looks puzzled. Say it another way."
        case _:
            return f"{_doubt(finding)} Have another go."


def _doubt(finding: Finding) -> str:
    if finding.fault == Fault.NO_ORDER:
        return "No foul, but that order does not help here."
    unclear = f'"{finding.part}" was not clear.' if finding.part else "That was not clear."
    return unclear + (f" The closest team-mate was {finding.player}." if finding.player else "")


def _summary(summary: events.Summary, setup: Setup) -> list[str]:
    if not summary.attempts and summary.won is None:
        return [f"See you soon, {setup.coach}!"]
    said = {True: ["You have won the match!"], False: [f"{commentary.RIVAL} wins this time."]}
    return [
        *(said[summary.won] if summary.won is not None else []),
        _tally(summary),
        *([f"Promotion! Your new rank is {summary.rank}!"] if summary.rank else []),
        *(
            [f"Level {summary.level} is open: {LEVELS[summary.level - 1].title}!"]
            if summary.level
            else []
        ),
        *([f"Next time, we work on {summary.practise}."] if summary.practise else []),
        _closing(summary).format(coach=setup.coach),
    ]


def _tally(summary: events.Summary) -> str:
    helped = f", {summary.helped} with help" * bool(summary.helped)
    stars = f", and {count(summary.stars, 'star')}" * bool(summary.stars)
    return f"{summary.correct} out of {summary.attempts}{helped}{stars}."


def _closing(summary: events.Summary) -> str:
    if summary.won is False:
        return "Better luck next time, {coach}."
    share = 1 if summary.won else (summary.correct - summary.helped) / summary.attempts
    return next(closing for least, closing in _CLOSINGS.items() if share >= least)


def _shot(verdict: Verdict) -> str:
    if verdict.goal:
        return f"Goal for {verdict.coach}!"
    return "Right, but no goal with help." if verdict.helped else "Right, but not quick enough."


def _score(score: dict[str, int]) -> str:
    return ", ".join(f"{coach} {goals}" for coach, goals in score.items()) + "."


def challenge(is_warm_up: bool, to_beat: float | None) -> str:
    if is_warm_up:
        return "A warm-up, to find your usual time."
    return "Any right name scores." if to_beat is None else f"Beat {to_beat:.2f} seconds."


def _handover(event: events.Handover) -> list[str]:
    return [
        *[_score(event.score)] * any(event.score.values()),
        f"Your turn, {event.coach}.",
        challenge(event.is_warm_up, event.to_beat),
        'Say "ready".',
    ]


def _duel_over(event: events.DuelOver) -> list[str]:
    result = f"{event.winner} wins the duel!" if event.winner else "It is a draw!"
    said = [_score(event.score), result if event.is_finished else "The duel was not finished."]
    for coach, summary in event.summaries.items():
        said += [f"{coach}: {_tally(summary)}"] * bool(summary.attempts)
        said += [f"Promotion! {coach}'s new rank is {summary.rank}!"] * bool(summary.rank)
    return said
