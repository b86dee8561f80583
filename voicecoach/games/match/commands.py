"""The words for the table's commands, typed or spoken. Answers to questions are in answers.py."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from voicecoach.games.match import answers
from voicecoach.games.match.inputs import Command, Nonsense, Order, Subject, Verb
from voicecoach.games.match.setup import Bench, Setup, Team
from voicecoach.hearing.words import Word
from voicecoach.number_words import SPELLED
from voicecoach.phonetics import fold
from voicecoach.referee.address import addressed

NEEDS_TEAM = (
    *(Verb.FOUL, Verb.PENALTY, Verb.EXONERATE),
    *(Verb.SHOW, Verb.NAMES, Verb.SHOT_BY, Verb.SHOOTS),
)

_FILLERS = answers.fillers(
    "(can|could|will|would|shall|may) (you|we|i)|let (us|me)|go ahead and|right now|should be"
    "|you (can|may)|(how|what) about|time for(?= a)|at all|even|ever|yet|quick|^(all )?right"
    "|(i|we)( will| would| can| could| should)?( (want|need|like|demand)( to)?)?"
    "|for (me|us)|from now on|at the moment"
    "|excuse me|come on|me|us|he|she|they|there"
    "|your|am|do|does|did|have|has|got|get|all|now|already|last|current|team|coach|yes|yeah|nope"
    "|no(?! (re ?play|re ?match|foul|penalty|goal|shot|one))"
)
_TEAM = "(?P<team>red|blue)"
_PLAY = "(match|game|play|playing|clock|timer|everything|(first |second |next )?half)"
_WHILE = "(second|sec|moment|minute|bit|while|(couple of|few) (seconds|minutes))"
_ON = "(play|carry|go) on"
_STOP = f"((pause|stop|halt|freeze|hold)( {_PLAY})?|time ?out|wait|hold (on|up)|hang on|break)"
_TELL = "((what|which|tell( what)?|give|say|read( out)?|show|see|check|remind of|you know) )?"
_CARDS = "(player )?(cards?|tokens?|numbers?)"
_UNDO = (
    "(over ?ruled?|undo|reverse|overturn|revert|scratch|disallow|remove|take( back| away)?|cancel)"
)
_OFFENCE = "(direction|number|role|name)"
_ANY_WORD = f"(anything|word|such thing|{_OFFENCE})"
_SUBJECT = f"(?P<subject>{'|'.join(Subject)})"
_RULING = f"({_SUBJECT}|one|call|ruling|decision|thing|move)"
# Each is all that was said, but for the fillers and what is said twice. A team is its colour.
_WORDINGS = (
    (Verb.KICK_OFF, f"kick ?off|(start|started|begin)( off| {_PLAY})?|(ready|good) to (go|start)"),
    (Verb.KICK_OFF, "(everyone )?ready( to play| when you)?|go|game on|blow whistle"),
    (Verb.PAUSE, f"{_STOP}( (for |one )?{_WHILE})?|take break|(one |give )?{_WHILE}"),
    (Verb.PLAY_ON, f"({_ON}|resume|continue|restart|unpause)( with)?( {_PLAY})?"),
    (Verb.PLAY_ON, f"play|keep (going|playing)|back to( {_PLAY})?|start {_PLAY} again"),
    (Verb.PLAY_ON, f"({answers.NOBODY_SHOT})( {_ON})?"),
    (Verb.PLAY_ON, f"(?!take shot){_UNDO}( {_TEAM})? (shot|shoot)"),
    (
        Verb.SCORE,
        f"{_TELL}(scores?|time)( again| check| left)?|(who |red |blue )?(winning|leading)",
    ),
    (Verb.SCORE, "who (ahead|in lead)|how doing|how many goals( red| blue)?"),
    (Verb.SCORE, f"how (long|much longer|much time|many minutes)( left| to go)?( in {_PLAY})?"),
    (Verb.HELP, "help|what (can|do) (i|we) (say|do)( now)?|what now|what (commands|my options)"),
    (Verb.REPEAT, f"repeat( question| {_RULING})?|(say |come )?again|pardon|huh|what( you say)?"),
    (Verb.REPEAT, "(say )?(once more|one more time)|not (hear|catch)( you)?|missed"),
    (Verb.CHECK, f"{_TELL}(squares|scheme)|read( them)? out|check( card| positions)?"),
    (Verb.FOUL, f"(call |give )?foul (against|by|from|on) {_TEAM}"),
    (Verb.FOUL, f"{_TEAM} (fouled|committed foul)"),
    (Verb.PENALTY, f"(award |give )?penalty (against {_TEAM}|(to|for) (?P<other>red|blue))"),
    (Verb.PENALTY, "(award|give) (?P<other>red|blue) penalty"),
    (Verb.EXONERATE, f"(exonerate|sack|fire) {_TEAM}( for (?P<successor>.+))?"),
    (Verb.EXONERATE, "(change|replace) (the )?(?P<team>red|blue) coach"),
    (Verb.OVERRULE, f"(?!(take|cancel)$){_UNDO}( {_TEAM})?( {_RULING})?( back| away| again)?"),
    (Verb.OVERRULE, f"{_UNDO}( {_RULING})? (against|on|by|for) {_TEAM}"),
    (Verb.OVERRULE, f"(no way |no |not |never ){_SUBJECT}( (against|on|by) {_TEAM})?( {_ON})?"),
    (
        Verb.OVERRULE,
        f"{_SUBJECT} (should )?not count|you (misheard|heard wrong|got (it|that) wrong)",
    ),
    (Verb.OVERRULE, "(it|that) was a mistake"),
    (Verb.NO_FOUL, f"({_TEAM} )?(not|never|nobody) (say|said)( {_ANY_WORD}| (?P<denied>.+))?"),
    (Verb.NO_FOUL, f"({_TEAM} )?(should |can )?(not|never) (think |be )?(foul|{_OFFENCE})"),
    (Verb.NO_FOUL, "(it|that) was (not (me|the coach)|a player( not (me|the coach))?)"),
    (Verb.ALLOW, f"(allow|permit)( one| word| phrase)?( for {_PLAY}| time)?"),
    (Verb.ALLOW, "let( one| him| her)? (pass|slide|off)|let( one)? go"),
    (Verb.ALLOW, "(make )?(word |phrase |one )?(allowed|legal)|(word|phrase) fine"),
    (Verb.WHY, "(tell )?why( .+)?|explain( .+)?|how come|how foul|for what|(give |what )reason"),
    (Verb.WHY, "(what|which) (you hear|say|word|happened|foul|call|for|wrong)( for| wrong| with)?"),
    (Verb.WHY, "what did (i|we|he|she|they) do( wrong)?|what (red|blue) (say|do)|what you mean"),
    (Verb.WHY, "what (whistle for|problem)|who (fouled|said)|on what grounds"),
    (Verb.REPLAY, f"{_TELL}(instant |action )?(re ?play|play ?back|run back)( {_RULING})?"),
    (Verb.REPLAY, "(play( back)?|hear|listen to) (recording|tape|clip|audio|sound|what said)"),
    (
        Verb.REPLAY,
        "play (it|that) again|hear( again)?|listen( to)?|rewind|prove|(go to |check )?var",
    ),
    (Verb.REMATCH, "re ?match( with same teams)?|(play|go|same|same teams) again|best of three"),
    (Verb.REMATCH, "(play |start )?(another|one more|new)( match| game| round| one)?"),
    (Verb.CARDS, f"((?P<person>.+?) )??{_TELL}(my|our) {_CARDS}|who am i"),
    (Verb.CARDS, f"(what|which) {_CARDS}( hold| move| mine| (?P<person>.+?)( hold| move)?)?"),
    (Verb.CARDS, f"{_CARDS} (for|of) (?P<person>.+)"),
    (Verb.CARDS, f"(?P<person>.+) {_CARDS}"),
    (Verb.SHOW, f"(show( scheme for)?|scheme( for)?) {_TEAM}( scheme| card)?"),
    (Verb.NAMES, f"({_TELL}names( for)?|read) {_TEAM}( names| card)?"),
    (Verb.WHO, "who( wears)?( number| shirt)? (?P<number>[^ ]+)"),
    (
        Verb.SHOOTS,
        f"{_TEAM} (shoots?|shot|shooting|(said|shouted|called|take[sn]|took) (shoot|shot))",
    ),
    (Verb.SHOOTS, f"((shoot|shot) (for|from)|you missed|you not hear) {_TEAM}( shoot| shot)?"),
)
# A reason may follow these: "stop, I need a drink". It must take nothing back.
_EXPLAINED = (Verb.PAUSE, Verb.FOUL, Verb.PENALTY, Verb.OVERRULE, Verb.NO_FOUL, Verb.SCORE)
_REASON = re.compile(
    r" (?=(because|for \w+ing|i|he|she|we|they|someone|somebody|it (is|was)"
    r"|the \w+ (is|has|got))\b)"
)
_SECOND_THOUGHT = re.compile(
    r"\b(nope|sorry|meant?|mind|joking|kidding|wish|hope|not think|says|if|when|red|blue)\b"
)
# "Did red shoot?" and "should we overrule?" order nothing.
_ONLY_TELL = (Verb.SCORE, Verb.CARDS, Verb.WHO, Verb.WHY)
# These are not read back, and they halt play, decide a shot or show a secret.
_DECISIVE = (
    *(Verb.YES, Verb.NO, Verb.CORRECT, Verb.WRONG, Verb.CHECK),
    *(Verb.PLAY_ON, Verb.SHOW, Verb.PAUSE, Verb.SHOOTS),
)
_SAID_TWICE = re.compile(r"\b(.+?)( \1\b)+")
_MOST_WORDS = 20
# A recogniser listens for each of these whole. It costs time, so they are only the likeliest.
_SPOKEN = (
    *("kick off", "pause", "stop", "time out", "play on", "resume", "carry on"),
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


def answer_from(
    text: str, at: float, setup: Setup, spoken: bool = False, speaker: Team | None = None
) -> Order | None:
    """For any other talk, which is an answer only if it is nothing else."""
    said = _words(text, setup)
    is_talk = "?" in text or answers.is_a_noise(said)
    command = None if is_talk else _first(answers.answer, _readings(said, setup))
    return Order(at, command, spoken, is_bare=True, speaker=speaker) if command else None


def is_other_talk(listed: str, words: Sequence[Word], setup: Setup) -> bool:
    """Whether `words` only begin like a `listed` command, as "referee, check your ears" does."""
    order = order_from(listed, 0, setup)
    clause = addressed(words, setup.wake_word, first_clause=True) or ""
    is_decisive = isinstance(order, Order) and order.command.verb in _DECISIVE
    is_longer = len(answers.plain(clause).split()) > len(answers.plain(listed).split())
    # "No" is so short that other words sound like it: "referee, now".
    may_differ = is_longer or listed == Verb.NO
    return is_decisive and may_differ and isinstance(order_from(clause, 0, setup), Nonsense)


def _parse(text: str, setup: Setup, spoken: bool) -> Command:
    """Raises ValueError with something to tell the table."""
    whole = _words(text, setup)
    readings = _readings(whole, setup)
    command = _first(lambda each: _command(each, setup), readings)
    command = command or _first(answers.answer, readings)
    if command := command or _first(lambda each: _explained(each, setup), readings):
        return command
    said = answers.without(_FILLERS, whole)
    first_word = said.partition(" ")[0]
    if first_word in ("roll", "rolled") or said in SPELLED or said.isdecimal():
        raise ValueError('A die shows 1 to 6. Say "roll 4", for example.')
    if re.match(r"who (number|\d)", said):
        raise ValueError(f"The shirts are numbered 1 to {len(_SHIRTS)}.")
    if re.match(f"{_CARDS} (for|of) ", said):
        raise ValueError('I know no such player. Ask for "my cards" to hear everybody\'s.')
    if re.fullmatch("(said |shouted |called )?(shoot|shot)", said):
        raise ValueError('Say "red shoots" or "blue shoots".')
    # "Penalty red" could be for them or against them, so it is asked about.
    for verb in (Verb.FOUL, Verb.PENALTY, Verb.EXONERATE, Verb.SHOW, Verb.NAMES):
        if first_word == verb.partition(" ")[0]:
            raise ValueError(f'Say "{verb} red" or "{verb} blue".')
    if spoken or not text.strip():
        raise ValueError("Sorry, I did not get that.")
    raise ValueError(f"Sorry, I did not get {text.strip()[:_LONGEST_QUOTE]!r}. Ask me for help.")


def _words(text: str, setup: Setup) -> str:
    """Less the wake word. None of a speech that is too long to be a command."""
    wake_word = re.escape(answers.plain(setup.wake_word))
    words = re.sub(rf"\b{wake_word}\b", "", answers.plain(text)).split()
    return " ".join(words) if len(words) <= _MOST_WORDS else ""


def _readings(said: str, setup: Setup) -> list[str]:
    """A nation or a person may be called anything, so the words are also tried as they came."""
    teams, everybody = _names(*setup.benches.items())
    words = said.split()
    return list(dict.fromkeys([_renamed(words, teams), said, _renamed(words, everybody)]))


@lru_cache(maxsize=4)
def _names(*benches: tuple[Team, Bench]) -> tuple[dict[str, str], dict[str, str]]:
    """The word that stands for each name: of the teams, and then of the tokens and people too."""
    teams: dict[str, str] = {f"{team}s": team for team in Team}
    others: dict[str, str] = {}
    for team, bench in benches:
        teams[fold(bench.card.nation)] = team
        others |= {fold(name): answers.TOKEN for name in bench.card.names(bench.side)}
        others |= {fold(person): team for person in (bench.coach, *bench.players) if person}
    return teams, others | teams


def _renamed(words: list[str], names: dict[str, str]) -> str:
    for stop in range(len(words), 0, -1):
        if name := names.get(fold("".join(words[:stop]))):
            return f"{name} {_renamed(words[stop:], names)}".strip()
    return f"{words[0]} {_renamed(words[1:], names)}".strip() if words else ""


def _first(read: Callable[[str], Command | None], readings: list[str]) -> Command | None:
    return next(filter(None, map(read, readings)), None)


def _command(said: str, setup: Setup) -> Command | None:
    is_asked = answers.is_a_question(said)
    for gist in (said, _SAID_TWICE.sub(r"\1", answers.without(_FILLERS, said))):
        for verb, wording in _WORDINGS:
            if is_asked and verb not in _ONLY_TELL:
                continue
            if (found := re.fullmatch(wording, gist)) and (command := _filled(verb, found, setup)):
                return command
    return None


def _explained(said: str, setup: Setup) -> Command | None:
    for cut in _REASON.finditer(said):
        command = _command(said[: cut.start()], setup)
        if command and command.verb in _EXPLAINED:
            return None if _SECOND_THOUGHT.search(said, cut.start()) else command
    return None


def _filled(verb: Verb, found: re.Match[str], setup: Setup) -> Command | None:
    slots = {name: words for name, words in found.groupdict().items() if words}
    team = Team(slots["team"]) if "team" in slots else None
    if "other" in slots:
        return Command(verb, Team(slots["other"]).other)
    if "number" in slots:
        number = answers.number(slots["number"], len(_SHIRTS))
        return Command(verb, number=number) if number else None
    if "person" in slots:
        person = _person_called(slots["person"], setup)
        return Command(verb, person=person) if person else None
    if verb == Verb.OVERRULE and "subject" in slots:
        subject = Subject(slots["subject"])
        if subject == Subject.FOUL:
            return Command(Verb.NO_FOUL, team)
        # "Red's penalty" could be for them or against them.
        is_unclear = subject == Subject.PENALTY and team and "against" not in found[0]
        return None if is_unclear else Command(verb, team, subject=subject)
    return Command(verb, team, person=slots.get("successor"), denied=slots.get("denied"))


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
