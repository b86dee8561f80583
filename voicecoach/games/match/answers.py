"""Answers to the referee's questions, in people's own words.

They need no wake word, so each must be all that was said, but for filler words: "no" is an answer,
and "no idea" is not. A team is given as its colour, and a name on a Team card as `TOKEN`.
"""

import re

from voicecoach.games import die
from voicecoach.games.match.inputs import Command, Verb
from voicecoach.games.match.setup import Team
from voicecoach.number_words import MISHEARD, NUMBERS

TOKEN = "token"
HESITATIONS = (
    "um|uh|er|erm|hmm|well|so|ok|okay|and|but|oh|ooh|ah|ha|hey|ugh|wow|woo|whoa|oops|damn|sorry"
    "|please|thanks|thank you|i think|(i am )?afraid|actually|really|obviously|definitely"
    "|absolutely|totally|completely|indeed|sadly|unfortunately|annoyingly|just|then|sir|mate|ref"
)
NOBODY_SHOT = (
    "(nobody|no one|neither|none)( of)?( team)?( shot| (said|shouted|called)( shoot| anything)?)?"
    "|((?P<team>red|blue) )?(no|not|never) ((say|said|shout|call|mean to) )?(shoot|shot|shooting)"
    "( called)?|false alarm"
)

_REWRITES = {
    # How a recogniser may spell it.
    r"^\W*know\b": "no",
    r"\b(that|it|what|who|why|how|s?he|there|(some|every)?one|(every|no)thing)['’ ]?s\b": r"\1 is",
    r"\b(is|was|are|were|do|does|did|has|have|could|should)n['’ ]?t\b": r"\1 not",
    r"\b(we|they|you)['’ ]re\b": r"\1 are",
    r"\bi['’ ]m\b": "i am",
    r"\bcan(['’ ]?t|not)\b": "can not",
    r"\blet['’ ]?s\b": "let us",
    r"(?<=\w)['’ ](s|ve|d)\b": "",
    r"(?<=\w)['’ ]ll\b": " will",
    # Before a pause it denies nothing that follows: "no, foul against red".
    r"\bno(?=[,.!;])": "nope",
    r"\b(is|was|are|be|looks?|seems?) ok(ay)?\b": r"\1 fine",
}


def fillers(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b({HESITATIONS}|{words}|that|this|it|the|an?|is|was|are|were)\b")


def without(filler: re.Pattern[str], said: str) -> str:
    return " ".join(filler.sub("", said).split())


_ASKING = "(is|was|are|were|did|does|has|should|do (i|we|they)) (?!be |not (match|look))"
_QUESTION = re.compile(f"(({HESITATIONS}) )*{_ASKING}")
# A cheer, a groan, egging the die on, or choosing one.
_NOISES = (
    "oh( (yes|yeah|no|nope))+|(yeah |nope |all )?right( right)*|good( good)*"
    r"|roll an? \w+|(.+ )?(the|that|this) (red |blue )?one|one goal"
)
_NOISE = re.compile(f"(({HESITATIONS}) )*({_NOISES})( ({HESITATIONS}))*")
# A number that is wished for, or that counts goals or seconds. "Sorry, make it a six" is neither.
_NO_ROLL = re.compile(
    r"(please|make it|it should be) an? \w+|(an? )?\w+ please|(just|only|wait) \w+"
    r"|(i|we|they) (only )?have (only |got )?\w+"
)

_YES = "(yes|yeah|yep|yup|aye|sure|affirmative|confirm|confirmed|go ahead|of course|mm hmm)"
_NO = "(no|nope|nah|negative|no way|no chance)"
_EITHER = f"({_YES}|{_NO})"
_PLACE = "(places?|squares?|spots?|positions?|order|shooter)"
_GOOD = (
    "(correct|right|good|fine|perfect|valid|exactly|(spot|bang) on|matches|checks out|counts|true)"
)
_MISPLACED = f"((in |on )?wrong|out of|not (in|on|(in |on )?right)) {_PLACE}"
_BAD = f"(wrong|incorrect|false|(made )?(mistakes?|errors?)|messed up|{_MISPLACED})"
_NUMBER = "([1-7]|one|two|three|four|five|six|seven)"
# One token that is wrong settles it, and one that is right does not.
_ALL_PLACED = re.compile(
    f"(all|everything is|they are) (in|on) (the right )?{_PLACE}|all {_NUMBER} are right"
    "|they nailed it"
)
_CULPRIT = f"({TOKEN}|{_PLACE}|goalie|keeper|(number )?{_NUMBER}( of them)?|some( of them)?)"
_ASTRAY = f"({_MISPLACED}|({_NUMBER} )?squares? off|swapped)"
_CORRECT = f"({_GOOD}|(not|nothing) {_BAD}|no (mistakes?|errors?))"
_WRONG = f"(({_CULPRIT} )?({_BAD}|not ({_GOOD}|match|count))|({_CULPRIT}|he|she) {_ASTRAY})"
_VERDICT_FILLERS = fillers(
    "they|everything|there|scheme|card|all|quite|looks?|seems?|does|got|have|to me|(?<=good )shot"
)
# The first that fits counts. Words outweigh a yes or no beside them: "no, it's fine".
_VERDICTS = {
    Verb.CANCEL: f"({_NO} )*(cancel|never mind|forget)"
    f"|({_NO} )*(just|only) (for )?(this match|this game|today|now)",
    Verb.KEEP: f"({_EITHER} )*keep( for good)?",
    Verb.NO: f"({_NO} |close |almost |nearly )*{_NO}|i do not think so"
    f"|({_NO} )*((do )?not( at| even close| of them)?|(no|not) good)",
    Verb.YES: f"{_YES}( {_YES}| go on| roll| well done| fair enough)*|absolutely|definitely|indeed"
    "|uh huh|i (think|am afraid) so|that is it|(yes )?do it",
    Verb.CORRECT: f"({_EITHER} )*{_CORRECT}( ({_GOOD}|{_EITHER}|roll|well done))*",
    Verb.WRONG: f"({_EITHER} )*{_WRONG}( ({_BAD}|{_EITHER}))*",
    Verb.CHECK: "(let us )?(check( squares)?|read( out)? squares( out)?)",
}

_TEAM = "(?P<team>red|blue)"
_SHOOTER = re.compile(
    f"(nope )?(not (red|blue) )?(shot by )?{_TEAM}( shot| shoots| said( shoot)?)?( not (red|blue))?"
)
_NOBODY = re.compile(f"((no|nope) )*(({NOBODY_SHOT})( (play|carry) on)?|play on)")
_SHOOTER_FILLERS = fillers("i|we|he|she|they|us|there|did|first|team|coach")

_ROLL = re.compile(r"(not \S+ )?(?P<die>\S+)( not \S+)?")
_PUT_RIGHT = (
    "no|nope|sorry|oops|actually|wait|hang on|wrong|correction|my mistake|said|meant|make"
    "|change (it |that )?to|should be"
)
_ROLL_FILLERS = fillers(
    f"{_PUT_RIGHT}|yes|yeah|i|we|he|she|they|red|blue|have|has|got|roll|rolled|threw|landed on"
    "|came up|says|shows|(on the )?(die|dice)|only|number|goal"
)
# "That's two!" is how a second goal is greeted.
_CORRECTS = re.compile(rf"\b({_PUT_RIGHT}|not|it was|(is|was) an?)\b")
# "We won" is no roll.
_MISHEARD_DIE = re.compile(rf"(^|\b(an?|roll|rolled|is|was|no|nope) )({'|'.join(MISHEARD)})$")


def plain(text: str) -> str:
    """Lower-case words and numbers, with contractions written out."""
    text = text.lower()
    for short, full in _REWRITES.items():
        text = re.sub(short, full, text)
    return " ".join(re.findall(r"-?\d+(?:\.\d+)?|[^\W\d_]+", text))


def is_a_question(said: str) -> bool:
    return bool(_QUESTION.match(said))


def is_a_noise(said: str) -> bool:
    return bool(_NOISE.fullmatch(said) or (_NO_ROLL.fullmatch(said) and _roll(said)))


def answer(said: str) -> Command | None:
    """`said` is `plain`."""
    return None if is_a_question(said) else _verdict(said) or _shooter(said) or _roll(said)


def _verdict(said: str) -> Command | None:
    gists = said, without(_VERDICT_FILLERS, _ALL_PLACED.sub("correct", said))
    fitting = (v for v, words in _VERDICTS.items() for gist in gists if re.fullmatch(words, gist))
    return Command(verb) if (verb := next(fitting, None)) else None


def _shooter(said: str) -> Command | None:
    gist = without(_SHOOTER_FILLERS, said)
    if found := _SHOOTER.fullmatch(gist):
        return Command(Verb.SHOT_BY, Team(found["team"]))
    if found := _NOBODY.fullmatch(gist):
        return Command(Verb.PLAY_ON, Team(found["team"]) if found["team"] else None)
    return None


def _roll(said: str) -> Command | None:
    found = _ROLL.fullmatch(without(_ROLL_FILLERS, said))
    if not found or (found["die"] in MISHEARD and not _MISHEARD_DIE.search(said)):
        return None
    roll = number(found["die"], die.SIDES)
    verb = Verb.ROLL_WAS if _CORRECTS.search(said) else Verb.ROLL
    return Command(verb, number=roll) if roll else None


def number(word: str, highest: int) -> int | None:
    value = (NUMBERS | MISHEARD | {str(n): n for n in range(highest + 1)}).get(word, 0)
    return value if 1 <= value <= highest else None
