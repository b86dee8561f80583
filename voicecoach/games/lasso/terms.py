"""Words to terms: the verbs, numbers, colours and names that commands are made of."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from voicecoach.games.lasso.cards import BISCUIT, Colour, Deck
from voicecoach.games.lasso.inputs import Verb
from voicecoach.number_words import MISHEARD, NUMBERS
from voicecoach.phonetics import fold, likeness, sounds

# A spoken phrase this like a known one is taken for it. Lower, and "the referee started" starts.
_SOUNDS_LIKE = 0.76
# A short word is a sound away from too many others: "who" and "two", "don't" and "done".
_FEWEST_SOUNDS_TO_GUESS = 6
_LONGEST_PHRASE = 6
_SHORTEST_ABBREVIATION = 3


class Sign(Enum):
    TO = auto()
    AND = auto()
    MOVE = auto()
    REST = auto()
    A = auto()
    ONE_BISCUIT = auto()
    MINUS = auto()
    PLUS = auto()
    MINUTES = auto()
    FILLER = auto()


@dataclass(frozen=True)
class Name:
    """A character, a location or a coach, as the deck spells it."""

    text: str
    is_coach: bool = False


@dataclass(frozen=True)
class Unknown:
    text: str


Term = Verb | Colour | Sign | Name | Unknown | int

_VERBS = {
    Verb.START: "start the timer, start timer, start the clock, kick off",
    Verb.PAUSE: "time out, stop, pause the timer, stop the clock",
    Verb.RESUME: "play on, continue, carry on",
    Verb.DONE: "we're done, we are done, all done, finished",
    Verb.TIME_LEFT: "time, how long, how much time",
    Verb.TIMER: "set timer, set the timer",
    Verb.NEXT_STEP: "next",
    Verb.SIXTH_TILE: "6th tile, six tile, 6 tile, sixth",
    Verb.SELF_CARE: "care",
    Verb.SCORE: "scored, scores",
    Verb.FOOTBALLS: "football, footballer",
    Verb.ROLL: "rolled",
    Verb.CARDS_LEFT: "card left",
    Verb.REPORTS: "report",
    Verb.CANCEL: "remove, delete",
    Verb.HAND: "my hand, my cards, whose turn",
    Verb.HANDS: "hands",
    Verb.OVERRULE: "undo, take that back",
    Verb.REPEAT: "say again, again",
}
_RED_ONE = (
    "red one, red 1, roll red one, roll red 1, roll a red one, roll a red 1, rolled a red one"
)
_SIGNS = {
    Sign.TO: "to, on, onto, into, at, in",
    Sign.AND: "and, with",
    Sign.MOVE: "move, moves, send",
    Sign.REST: "rest, all, others, both",
    Sign.A: "a, an",
    Sign.MINUS: "minus, lose, negative",
    Sign.PLUS: "plus, gain",
    Sign.MINUTES: "minute, minutes, min",
    Sign.FILLER: "the, please, play, give, then, card, cards, coach, my, of, second, seconds",
}
# What recognisers write for a word that sounds just the same.
_MISHEARD: dict[str, Term] = {
    **MISHEARD,
    **{"to": Sign.TO, "too": Sign.TO},
    **{"paws": Verb.PAUSE, "pours": Verb.PAUSE, "pores": Verb.PAUSE, "dunn": Verb.DONE},
    **{"dun": Verb.DONE, "role": Verb.ROLL, "moral": Verb.MORALE, "bored": Verb.BOARD},
}
_MISHEARD_COLOURS: dict[str, Term] = {"read": Colour.RED, "blew": Colour.BLUE}
_MISHEARD_RED_ONE: dict[str, Term] = {"read 1": Verb.RED_ONE, "read one": Verb.RED_ONE}
_ALIASES = {"crownandanchor": "pub"}
_WORD = re.compile(r"(?<!\w)[-−–+](?=\s*\d)|\d+(?:\.\d+|th\b)?|[^\W\d_]+(?:['’][^\W\d_]+)*")


def words_of(text: str) -> list[str]:
    words = _WORD.findall(text.lower().replace("&", " and "))
    return [{"+": "plus", "-": "minus", "−": "minus", "–": "minus"}.get(w, w) for w in words]


class Glossary:
    """Typed names may be cut short, and spoken words need only sound right."""

    def __init__(self, deck: Deck | None) -> None:
        phrases: dict[str, Term] = {**NUMBERS, **{verb.value: verb for verb in Verb}}
        for table in (_VERBS, _SIGNS, {Verb.RED_ONE: _RED_ONE}):
            phrases |= {p: term for term, listed in table.items() for p in listed.split(", ")}
        self._names = _names(deck) if deck else {}
        if deck:
            # Here "red one" begins a play, and "read" is heard for "red" and is never needed.
            phrases = {p: term for p, term in phrases.items() if term is not Verb.RED_ONE}
            phrases |= {word.lower(): c for c in Colour for word in (c, c.card, c.emotion)}
            phrases |= {"biscuit": Sign.ONE_BISCUIT, "wilds": BISCUIT, "speeches": Colour.PURPLE}
        # Someone called Start can still be reached by their location.
        phrases = {**self._names, **phrases}
        self.phrases = tuple(phrase for phrase in phrases if not re.search(r"\d", phrase))
        self._typed = {_key(phrase): term for phrase, term in phrases.items()}
        misheard = _MISHEARD | (_MISHEARD_COLOURS if deck else _MISHEARD_RED_ONE)
        self._spoken = self._typed | {_key(word): term for word, term in misheard.items()}
        # Numbers are too like each other to be guessed at.
        self._sounds = [(sounds(p), term) for p, term in phrases.items() if p not in NUMBERS]

    def terms(self, words: Sequence[str], spoken: bool) -> Iterator[Term]:
        first = 0
        while first < len(words):
            ahead = words[first : first + _LONGEST_PHRASE]
            length, term = self._heard(ahead) if spoken else self._read(ahead)
            first += length
            if term is not Sign.FILLER:
                yield term

    def _read(self, words: Sequence[str]) -> tuple[int, Term]:
        if found := _exactly(words, self._typed):
            return found
        begun = {name for phrase, name in self._names.items() if phrase.startswith(words[0])}
        is_clear = len(begun) == 1 and len(words[0]) >= _SHORTEST_ABBREVIATION
        return 1, begun.pop() if is_clear else Unknown(words[0])

    def _heard(self, words: Sequence[str]) -> tuple[int, Term]:
        length, term = _exactly(words, self._spoken) or (0, Unknown(words[0]))
        best = _SOUNDS_LIKE
        # A longer phrase that nearly fits beats a word that fits: "next around" is not "next".
        for size in range(length + 1, min(len(words), 3) + 1):
            if length and _exactly(words[size - 1 :], self._spoken):
                break
            heard = sounds(" ".join(words[:size]))
            for said, known in self._sounds:
                may_guess = len(said) >= _FEWEST_SOUNDS_TO_GUESS and abs(len(said) - len(heard)) < 3
                if (alike := likeness(heard, said) if may_guess else heard == said) > best:
                    best, length, term = alike, size, known
        return length or 1, term


def _exactly(words: Sequence[str], known: dict[str, Term]) -> tuple[int, Term] | None:
    for length in range(len(words), 0, -1):
        if (key := _key(" ".join(words[:length]))) in known:
            return length, known[key]
    return (1, int(words[0])) if re.fullmatch("[0-9]{1,9}", words[0]) else None


def _key(phrase: str) -> str:
    return "".join(word if word[0].isdigit() else fold(word) for word in words_of(phrase))


def _names(deck: Deck) -> dict[str, Name]:
    """Each whole name, and each longer word that belongs to only one."""
    names = [Name(text) for text in (*deck.locations, *(card.name for card in deck.characters))]
    names += [Name(coach, is_coach=True) for coach in deck.coaches]
    whole = {" ".join(words_of(name.text)): name for name in names}
    parts = [
        (word, name)
        for phrase, name in whole.items()
        for word in {*phrase.split(), *phrase.replace("'s", "").split()}
    ]
    owners = Counter(word for word, _ in parts)
    taken = {word for listed in _SIGNS.values() for word in listed.split(", ")}
    taken |= {*NUMBERS, *Verb, *Colour}
    short = {word: name for word, name in parts if owners[word] == 1 and word not in taken}
    aliases = {_ALIASES[_key(p)]: name for p, name in whole.items() if _key(p) in _ALIASES}
    return aliases | {word: name for word, name in short.items() if len(word) > 2} | whole
