"""The words for the table's commands, typed or spoken. Answers to questions are in answers.py."""

import re

from voicecoach.games.match import answers
from voicecoach.games.match.inputs import Command, Nonsense, Order, Verb
from voicecoach.games.match.setup import Setup, Team
from voicecoach.number_words import SPELLED
from voicecoach.phonetics import fold

NEEDS_TEAM = (
    *(Verb.FOUL, Verb.PENALTY, Verb.EXONERATE),
    *(Verb.SHOW, Verb.NAMES, Verb.SHOT_BY, Verb.SHOOTS),
)

_THAT = "(that|it|this)"
_LAST = f"( {_THAT}| the last (one|call|ruling)| (that|the|your) (call|ruling|decision))?"
_TEAM = "(the )?(?P<team>.+?)( is| s)?( team| coach)?"
_CARDS = "(player )?(cards?|tokens?|numbers?)"
_ASKER = "((i a?m|it is|this is) (?P<asker>.+?) )?"
_SOMEBODY = "(he|she|they|we|i|red|blue)"
# Each is all that was said, in lower case, with no punctuation and with "what's" as "what is".
_WORDINGS = {
    Verb.KICK_OFF: "kick ?off|(start|begin)( the (match|game|second half))?|(we are )?ready|go",
    Verb.PAUSE: "(pause|stop|halt)( the (match|game|clock)| play| it)?|time ?out|wait|hold (on|it)"
    "|hang on|(take a )?break",
    Verb.PLAY_ON: "(play|carry|go) on|play|resume|continue|unpause|keep (going|playing)"
    f"|{_SOMEBODY} (did not|never) (shoot|shot|say shoot|said shoot)|{_THAT} was not a shot",
    Verb.SCORE: "((what is|what was|tell (me|us)|give (me|us)|say) )?(the )?(score|time)( again)?"
    "|who is winning|how (long|much time)( is| do we have)?( left| to go)?|time left",
    Verb.REPEAT: f"repeat( {_THAT})?|(say( {_THAT})? |come )?again|pardon"
    "|what( was that| did you say)?",
    Verb.CHECK: "(what are|read( out)?|show( me| us)?|tell (me|us)|give (me|us)) the squares",
    Verb.FOUL: f"({_THAT} (is|was) )?(a )?foul (against|by|from) {_TEAM}",
    Verb.PENALTY: f"({_THAT} (is|was) )?(a )?penalty (against {_TEAM}|(to|for) (?P<other>.+))",
    Verb.EXONERATE: f"(exonerate|sack|fire) {_TEAM}( for (?P<person>.+))?",
    Verb.OVERRULE: f"(over ?rule|undo)({_LAST}| (for |against )?{_TEAM})|take {_THAT} back",
    Verb.NO_FOUL: f"({_THAT} (is|was) )?(no|not a|never a) foul|(over ?rule|undo) (that|the) foul"
    f"|{_SOMEBODY} (did not|never) (say|said) {_THAT}",
    Verb.ALLOW: f"allow( {_THAT}( word| phrase)?)?|let {_THAT} go"
    f"|{_THAT} (is|should be) (allowed|legal)",
    Verb.WHY: f"why( not| {_THAT}| was .+| is .+| did .+)?|what for|how come|explain{_LAST}"
    f"|what did you hear|what did {_SOMEBODY} say|what was the (foul|call)",
    Verb.REPLAY: f"(instant |action |(show (me |us )?)?(a|the) )?re ?play{_LAST}"
    f"|play {_THAT} (back|again)|(let (me|us) )?hear {_THAT}( again)?|var",
    Verb.REMATCH: "(a )?re ?match|play again|(another|one more|new) (match|game)",
    Verb.CARDS: f"{_ASKER}(((what|which) (is|are)|read|tell me|show( me)?) )?(my|our) {_CARDS}"
    f"|(what|which) {_CARDS} (do i (have|hold|move)|have i( got)?|(is|are) mine|am i)|who am i"
    f"|{_CARDS} (for|of) (?P<holder>.+)|(?P<owner>.+?)( is| s) {_CARDS}"
    f"|(what|which) {_CARDS} does (?P<mover>.+) (have|hold|move)",
    Verb.SHOW: f"(show( me| us)?( the scheme for)?|(the )?scheme( for)?) {_TEAM}( scheme| card)?",
    Verb.NAMES: f"((read |what are )?(the )?names( for)?|read) {_TEAM}( names| card)?",
    Verb.WHO: "who (is|has|wears)( number| shirt)? (?P<number>[^ ]+)",
    Verb.HELP: "help( me| us)?|what can (i|we) say|what are the commands",
    Verb.SHOOTS: f"{_TEAM} (shoots?|shot|is shooting|(said|shouted|called) shoot)",
    Verb.NO: "cancel( that)?|never mind|forget it",
}
_PATTERNS = {verb: re.compile(pattern) for verb, pattern in _WORDINGS.items()}
_MANNERS = re.compile(
    "^((please|hey|oh|ok|okay|so|well|um|uh|er|no|yes|but|and|sorry|excuse me|just|let us"
    "|(can|could|will|would|may|shall) (you|we|i)( have| get)?|(i|we) (want|need)( to)?) )+"
    "|( (please|now|then|thanks|thank you|for (me|us)|a (second|moment|minute)))+$"
)
# A recogniser listens for each of these whole. It costs time, so they are only the likeliest.
_SPOKEN = (
    *("kick off", "pause", "stop", "time out", "play on", "resume", "carry on", "nobody"),
    *("he didn't shoot", "score", "what's the score", "repeat", "say that again", "help"),
    *("correct", "that's right", "wrong", "that's wrong", "incorrect", "not correct", "check"),
    *("overrule", "undo", "no foul", "that wasn't a foul", "allow that", "why", "replay"),
    *("rematch", "yes", "no", "my cards"),
)
_SPOKEN_FOR_A_TEAM = (
    *("{}", "scheme for {}", "foul against {}", "penalty against {}", "exonerate {}"),
    *("show {}", "names for {}", "{} shoots", "overrule {}"),
)
_SHIRTS = SPELLED[1:8]
_LONGEST_QUOTE = 40


def order_from(text: str, at: float, setup: Setup, spoken: bool = False) -> Order | Nonsense:
    """For words that were meant for the referee."""
    try:
        return Order(at, _parse(text, setup, spoken), spoken)
    except ValueError as error:
        return Nonsense(at, str(error), spoken)


def answer_from(text: str, at: float, setup: Setup, spoken: bool = False) -> Order | None:
    """For any other talk, which is an answer only if it is nothing else."""
    command = None if "?" in text else _answer(answers.plain(text), setup)
    return Order(at, command, spoken, is_bare=True) if command else None


def _parse(text: str, setup: Setup, spoken: bool) -> Command:
    """Raises ValueError with something to tell the table."""
    wake_word = re.escape(answers.plain(setup.wake_word))
    whole = re.sub(f"^{wake_word} | {wake_word}$", "", answers.plain(text))
    said = _MANNERS.sub("", whole)
    # A nation or a person may be called anything, so the words are first tried as they came.
    for words in (whole, said):
        if command := _command(words, setup) or _answer(words, setup):
            return command
    first_word = said.partition(" ")[0]
    if first_word in ("roll", "rolled"):
        raise ValueError('A die shows 1 to 6. Say "roll 4", for example.')
    if re.match(r"who is (number|\d)", said):
        raise ValueError(f"The shirts are numbered 1 to {len(_SHIRTS)}.")
    if re.match(f"{_CARDS} (for|of) ", said):
        raise ValueError('I know no such player. Ask for "my cards" to hear everybody\'s.')
    # "Penalty red" could be for them or against them, so it is asked about.
    for verb in (Verb.FOUL, Verb.PENALTY, Verb.EXONERATE, Verb.SHOW, Verb.NAMES):
        if first_word == verb.partition(" ")[0]:
            raise ValueError(f'Say "{verb} red" or "{verb} blue".')
    if spoken or not said:
        raise ValueError("Sorry, I did not get that.")
    raise ValueError(f"Sorry, I did not get {text.strip()[:_LONGEST_QUOTE]!r}. Ask me for help.")


def _command(said: str, setup: Setup) -> Command | None:
    for verb, pattern in _PATTERNS.items():
        if not (found := pattern.fullmatch(said)):
            continue
        slots = {name: words for name, words in found.groupdict().items() if words}
        if "number" in slots:
            number = answers.number(slots["number"], len(_SHIRTS))
            return Command(verb, number=number) if number else None
        if verb == Verb.CARDS and slots:
            [name] = slots.values()
            # "Red's card" is their Scheme card or their Team card, and is asked for otherwise.
            if person := _person_called(name, setup):
                return Command(verb, person=person)
            continue
        if not slots:
            return Command(verb)
        # The team's own name may have "for" in it.
        whole = team_called(said[found.start("team") :], setup) if "team" in slots else None
        if team := whole or team_called(slots.get("team") or slots["other"], setup):
            person = None if whole else slots.get("person")
            return Command(verb, team.other if "other" in slots else team, person=person)
    return None


def _answer(said: str, setup: Setup) -> Command | None:
    team = team_called(answers.shooter(said), setup)
    return Command(Verb.SHOT_BY, team) if team else answers.answer(said)


def _person_called(name: str, setup: Setup) -> str | None:
    people = (each for bench in setup.benches.values() for each in (bench.coach, *bench.players))
    return next((each for each in people if each and fold(each) == fold(name)), None)


def team_called(name: str, setup: Setup) -> Team | None:
    """By colour or by nation."""
    by_name = {fold(bench.card.nation): team for team, bench in setup.benches.items()}
    return (by_name | {team.value: team for team in Team}).get(fold(name))


def spoken_commands(setup: Setup) -> list[str]:
    """Every whole command that the referee listens for."""
    teams = [*map(str, Team), *(bench.card.nation.lower() for bench in setup.benches.values())]
    players = [person for bench in setup.benches.values() for person in bench.players]
    takeovers = [
        f"{Verb.EXONERATE} {team} for {person}"
        for team, bench in setup.benches.items()
        for person in (bench.coach, *bench.players)
        if person in setup.people
    ]
    return [
        *_SPOKEN,
        # A roll that cannot be is listened for too, or it would be heard as the nearest that can.
        *(f"{Verb.ROLL} {number}" for number in (*SPELLED[:11], *range(10))),
        *(wording.format(team) for wording in _SPOKEN_FOR_A_TEAM for team in teams),
        *(f"{words} {n}" for words in (Verb.WHO, "who is") for n in (*_SHIRTS, *range(1, 8))),
        *takeovers,
        *(f"cards for {person}" for person in players if person in setup.people),
    ]
