"""What the trainer says. A `narrated` drill leaves nothing to the screen."""

from dataclasses import replace

from voicecoach.announcer.lines import Line, Urgency, Whistle
from voicecoach.cards.team import SHIRT_NUMBERS
from voicecoach.games.drills import commentary, events
from voicecoach.games.drills.events import Best, Event, Fault, Finding, Verdict
from voicecoach.games.drills.setup import GOALS_TO_WIN, LEVELS, Drill, Setup
from voicecoach.games.fouls import explain

REQUESTS = 'Say "help", "skip" or "quit" whenever you like.'

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven")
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
    return Line(f"Number {_NUMBERS[number - 1]}!")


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
            return [_cutting_in(f"{_doubt(event.finding)} Have another go.")]
        case events.Hint():
            return [_cutting_in(f"Shout: {event.answer}!")]
        case events.Paused():
            return [_cutting_in(f'{event.reason} Paused. Say "ready" when you are.'.strip())]
        case events.Resumed():
            return [_cutting_in("Off we go!")]
        case events.Summary():
            first, *rest = _summary(event, setup)
            return [_cutting_in(first), *map(Line, rest)]
        case _:
            return commentary.lines(event, setup)


def _cutting_in(text: str, whistle: Whistle | None = None) -> Line:
    return Line(text, Urgency.SWEEPING, whistle)


def _briefing(event: events.Briefing, setup: Setup) -> list[str]:
    """A regular is spared the explanations."""
    is_new, level = event.drill not in setup.record.tried, setup.level
    said = [f"Hello, {setup.coach}!"] if event.is_first else []
    match event.drill:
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
    else:
        choices = _PRAISE[verdict.stars]
        said = [_cutting_in(choices[(verdict.streak + (verdict.number or 0)) % len(choices)])]
    if setup.narrated:
        time = f"{verdict.seconds:.1f} seconds. " if verdict.seconds else ""
        said += [Line(f"{time}{count(verdict.stars, 'star')}.")]
    if verdict.best:
        said += [Line(_BESTS[verdict.best])]
    elif verdict.streak % _STREAK_STEP == 0:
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
        case Fault.NO_NAME | Fault.NO_ORDER | Fault.UNCLEAR:
            return _doubt(finding)
        case Fault.MISPLACED:
            return f"No shot! {finding.player} is not on {finding.part}."
        case Fault.WRONG_SHOOTER:
            return f"No shot! It was for {finding.player} to shoot."
        case Fault.OFF_THE_LINE:
            return "No shot! The passes did not follow the yellow line."
        case Fault.NOT_HEARD:
            return "My ears are playing up, so that one does not count."
        case _:
            return "Skipped."


def _doubt(finding: Finding) -> str:
    if finding.fault == Fault.NO_NAME:
        return "No foul, but nobody knows who you mean."
    if finding.fault == Fault.NO_ORDER:
        return "No foul, but the order did not get across."
    unclear = f'"{finding.part}" was not clear.' if finding.part else "That was not clear."
    return unclear + (f" The closest team-mate was {finding.player}." if finding.player else "")


def _summary(summary: events.Summary, setup: Setup) -> list[str]:
    if not summary.attempts and summary.won is None:
        return [f"See you soon, {setup.coach}!"]
    said = {True: ["You have won the match!"], False: [f"{commentary.RIVAL} wins this time."]}
    return [
        *(said[summary.won] if summary.won is not None else []),
        f"{summary.correct} out of {summary.attempts}, and {count(summary.stars, 'star')}.",
        *([f"Promotion! Your new rank is {summary.rank}!"] if summary.rank else []),
        *(
            [f"Level {summary.level} is open: {LEVELS[summary.level - 1].title}!"]
            if summary.level
            else []
        ),
        *([f"Next time, we work on {summary.practise}."] if summary.practise else []),
        f"Well coached, {setup.coach}!",
    ]
