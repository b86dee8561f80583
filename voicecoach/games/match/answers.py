"""Answers to the referee's questions, in people's own words.

They need no wake word, so each must be all that was said: "no" is an answer, and "no idea" is not.
"""

import re

from voicecoach.games import die
from voicecoach.games.match.inputs import Command, Verb
from voicecoach.number_words import MISHEARD, NUMBERS

_CONTRACTIONS = {
    r"\b(that|it|what|who|he|she|there|everything)['’ ]?s\b": r"\1 is",
    r"\b(is|was|are|were|do|does|did)n['’ ]?t\b": r"\1 not",
    r"\b(we|they|you)['’ ]re\b": r"\1 are",
    r"\blet['’ ]?s\b": "let us",
}
_HESITATION = "(um|uh|er|erm|hmm|well|so|ok|okay|and|sorry|please|thanks|i think|actually)"
_SUBJECT = "((that|it|this|they|everything|the scheme) (is|was|are|looks?|seems?)|looks)"
_ALL = "((all|quite|totally|completely|absolutely|definitely) )?"
_YES = "(yes|yeah|yep|yup|aye|sure|confirm|confirmed|do it|go ahead|of course)"
# A recogniser writes "know" for it, too.
_NO = "(no|know|nope|nah|no way|do not)"
# Alone, "right", "good" and "all right" are only noises.
_GOOD = "(correct|right|good|fine|ok|okay|perfect)"
_CORRECT = f"({_SUBJECT} {_ALL}{_GOOD}( to me)?|{_ALL}correct|all (good|fine)|perfect|spot on)"
_WRONG = f"(({_SUBJECT} )?({_ALL}(wrong|incorrect)|(not|no) {_ALL}{_GOOD}))"
_NUMBER = "(an? )?(?P<die>[^ ]+)"
_ROLLED = "(i|we|he|she|they) (got|have got|rolled|threw)|rolled|roll|got"
_IT_WAS = "(it|that) (is|was)|(i|we|he|she) said|make (it|that)"


def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(f"({_HESITATION} )*({pattern})( {_HESITATION})*")


def _verdict(words: str) -> re.Pattern[str]:
    """The words outweigh a yes or no beside them: "no, it's fine"."""
    return _whole(f"(({_YES}|{_NO}) )*{words}( ({words}|{_YES}|{_NO}))*")


_PATTERNS = (
    (Verb.CORRECT, _verdict(_CORRECT)),
    (Verb.WRONG, _verdict(_WRONG)),
    (Verb.YES, _whole(f"{_YES}( {_YES})*( it is| it was| keep it)?|keep it")),
    (Verb.NO, _whole(f"{_NO}( {_NO})*( (it is|it was) not)?|just (this match|today|for now)")),
    (Verb.CHECK, _whole("(let us )?check( it| that| the (squares|scheme))?|(the )?squares")),
    (Verb.PLAY_ON, _whole(f"({_NO} )?((it was )?(nobody|no one|neither)( shot| did)?|play on)")),
    (Verb.ROLL_WAS, _whole(f"({_NO} )+(({_IT_WAS}|{_ROLLED}) )?{_NUMBER}")),
    (Verb.ROLL_WAS, _whole(f"({_YES} )?({_IT_WAS}) {_NUMBER}( not (an? )?[^ ]+)?")),
    (Verb.ROLL, _whole(f"({_YES} )?(({_ROLLED}) )?{_NUMBER}")),
)
_SHOOTER = _whole("((it|that) (is|was) |shot by )?(?P<team>.*?)( did| shot| shoots| team)?")


def plain(text: str) -> str:
    """Lower-case words and numbers, with contractions written out."""
    text = text.lower()
    for short, full in _CONTRACTIONS.items():
        text = re.sub(short, full, text)
    return " ".join(re.findall(r"-?\d+(?:\.\d+)?|[^\W\d_]+", text))


def answer(said: str) -> Command | None:
    """`said` is `plain`."""
    for verb, pattern in _PATTERNS:
        if not (found := pattern.fullmatch(said)):
            continue
        if "die" not in found.groupdict():
            return Command(verb)
        if roll := number(found["die"], die.SIDES):
            return Command(verb, number=roll)
    return None


def shooter(said: str) -> str:
    """The words that would name a team, if this said whose shot it was."""
    found = _SHOOTER.fullmatch(said)
    return found["team"] if found else said


def number(word: str, highest: int) -> int | None:
    value = (NUMBERS | MISHEARD | {str(n): n for n in range(highest + 1)}).get(word, 0)
    return value if 1 <= value <= highest else None
