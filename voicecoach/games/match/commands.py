"""The words for the table's commands, typed or spoken."""

import re

from voicecoach.games import die
from voicecoach.games.match.inputs import Command, Nonsense, Order, Verb
from voicecoach.games.match.setup import Setup, Team
from voicecoach.number_words import SPELLED
from voicecoach.phonetics import fold

NEEDS_TEAM = (Verb.FOUL, Verb.PENALTY, Verb.EXONERATE, Verb.SHOW, Verb.NAMES, Verb.SHOT_BY)

_OTHER_WORDS = {
    Verb.KICK_OFF: ("kickoff", "start"),
    Verb.PAUSE: ("time out",),
    Verb.PLAY_ON: ("resume", "continue", "nobody"),
    Verb.WRONG: ("incorrect", "not correct"),
    Verb.ROLL: ("rolled",),
    Verb.FOUL: ("foul", "foul by"),
    Verb.PENALTY: ("penalty",),
    Verb.OVERRULE: ("over rule", "undo"),
    Verb.SHOW: ("scheme for", "scheme"),
    Verb.NAMES: ("names", "read"),
    Verb.WHO: ("who is",),
    Verb.SHOT_BY: ("",),
    Verb.YES: ("confirm",),
    Verb.NO: ("cancel",),
}
_NUMBERS = SPELLED[1:8]
_NOT_ON_A_DIE = (SPELLED[0], *SPELLED[8:11])
_LONGEST_QUOTE = 40


def order_from(text: str, at: float, setup: Setup, spoken: bool = False) -> Order | Nonsense:
    try:
        return Order(at, _parse(text, setup), spoken)
    except ValueError as error:
        return Nonsense(at, str(error))


def _parse(text: str, setup: Setup) -> Command:
    """Raises ValueError with something to tell the table."""
    said = " ".join(re.findall(r"-?\d+(?:\.\d+)?|[^\W\d_]+", text.lower()))
    said = said.removeprefix(f"{setup.wake_word.lower()} ")
    wordings = [(words, verb) for verb in Verb for words in (verb, *_OTHER_WORDS.get(verb, ()))]
    words, verb = max(
        (pair for pair in wordings if not pair[0] or f"{said} ".startswith(f"{pair[0]} ")),
        key=lambda pair: len(pair[0]),
    )
    rest = said.removeprefix(words).strip()
    if verb == Verb.ROLL:
        if number := _number(rest.removeprefix("a "), die.SIDES):
            return Command(verb, number=number)
        raise ValueError('A die shows 1 to 6. Say "roll 4", for example.')
    if verb == Verb.WHO:
        if number := _number(rest, len(_NUMBERS)):
            return Command(verb, number=number)
        raise ValueError(f"The shirts are numbered 1 to {len(_NUMBERS)}.")
    # "Penalty red" could be for them or against them, so it is asked about.
    if verb in NEEDS_TEAM and words not in ("foul", "penalty"):
        nation, _, person = (rest, "", "") if team_called(rest, setup) else rest.rpartition(" for ")
        if team := team_called(nation, setup):
            return Command(verb, team, person=person or None)
    if verb in NEEDS_TEAM and words:
        raise ValueError(f'Say "{verb} red" or "{verb} blue".')
    if rest or not words:
        verbs = ", ".join(verb for verb in Verb if verb != Verb.SHOT_BY)
        raise ValueError(f"I do not know {text[:_LONGEST_QUOTE]!r}. I know: {verbs}.")
    return Command(verb)


def team_called(name: str, setup: Setup) -> Team | None:
    """By colour or by nation."""
    by_name = {fold(bench.card.nation): team for team, bench in setup.benches.items()}
    return (by_name | {team.value: team for team in Team}).get(fold(name))


def spoken_commands(setup: Setup) -> list[str]:
    """Every whole command that the referee listens for."""
    plain = [verb.value for verb in Verb if verb not in (*NEEDS_TEAM, Verb.ROLL, Verb.WHO)]
    teams = [*map(str, Team), *(bench.card.nation.lower() for bench in setup.benches.values())]
    verbs = [f"{verb} " for verb in NEEDS_TEAM if verb != Verb.SHOT_BY]
    takeovers = [
        f"{Verb.EXONERATE} {team} for {person}"
        for team, bench in setup.benches.items()
        for person in (bench.coach, *bench.players)
        if person in setup.people
    ]
    return [
        *plain,
        "resume",
        "nobody",
        *_OTHER_WORDS[Verb.WRONG],
        # A roll that cannot be is listened for too, or it would be heard as the nearest that can.
        *(f"{Verb.ROLL} {number}" for number in (*_NUMBERS, *_NOT_ON_A_DIE, *range(10))),
        *(f"{verb}{team}" for verb in ("", "scheme for ", *verbs) for team in teams),
        *(f"{words} {n}" for words in (Verb.WHO, "who is") for n in (*_NUMBERS, *range(1, 8))),
        *takeovers,
    ]


def wording(command: Command) -> str:
    person = f"for {command.person}" if command.person else None
    return " ".join(
        str(part) for part in (command.verb, command.team, command.number, person) if part
    )


def _number(word: str, highest: int) -> int | None:
    names = enumerate(_NUMBERS[:highest], 1)
    return next((number for number, name in names if word in (name, str(number))), None)
