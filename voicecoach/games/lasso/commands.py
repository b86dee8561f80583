"""The table's words, typed or spoken, as inputs to the game."""

from collections.abc import Sequence
from itertools import takewhile

from voicecoach.games.lasso.cards import Colour
from voicecoach.games.lasso.inputs import (
    DIE_NUMBERS,
    REPORTS,
    BareNumber,
    Command,
    Correction,
    Nonsense,
    Order,
    Playing,
    Verb,
)
from voicecoach.games.lasso.play_grammar import is_play, parse_play
from voicecoach.games.lasso.setup import TIMER_SECONDS, Setup
from voicecoach.games.lasso.terms import Glossary, Name, Sign, Term, Unknown, words_of

_NUMBERS = {
    Verb.TIMER: (TIMER_SECONDS, 90),
    Verb.DEAL: (range(1, 100), 20),
    Verb.SELF_CARE: (range(100), 7),
    Verb.SCORE: (range(1000), 7),
    Verb.BONUS: (range(100), 2),
    Verb.FOOTBALLS: (range(1, 10), 2),
    Verb.ROLL: (DIE_NUMBERS, 3),
    Verb.MORALE: (range(-99, 100), -2),
}
# Said with no number, these are questions.
_BARE = {
    Verb.SCORE: Verb.STATUS,
    Verb.MORALE: Verb.STATUS,
    Verb.TIMER: Verb.TIME_LEFT,
    Verb.DEAL: Verb.DEAL,
    Verb.SELF_CARE: Verb.SELF_CARE,
}
_AT_ONCE = (Verb.START, Verb.PAUSE, Verb.RESUME, Verb.DONE, Verb.TIME_LEFT)
_CORRECTING = (Verb.CHANGE, Verb.CANCEL)
_READABLE = (Verb.REPORTS, Verb.HAND, Verb.HANDS, Verb.BOARD, Verb.EVENT)
_HINTS = {
    **dict.fromkeys(("quit", "exit", "q"), "To leave, press Control C."),
    "wait": '"Wait" takes up to a day in seconds, in a piped script. To stop the timer, "pause".',
}
_HOW_TO_CORRECT = (
    'Name the report, like "change score 7 to 4" or "cancel score 7". '
    '"Overrule" takes back the last thing done.'
)
_LONGEST_QUOTE = 40
# Far more than any play needs. It bounds the work that one line can ask for.
_MOST_WORDS = 100
# One unknown word may be a misheard part of the command.
_WORDS_OF_CHATTER = 2

Told = Order | Playing | BareNumber | Correction | Nonsense


class Grammar:
    def __init__(self, setup: Setup) -> None:
        self.glossary = Glossary(setup.deck)
        self._wake_word = setup.wake_word

    def typed(self, text: str, at: float) -> Told:
        """Every word must make sense."""
        words = words_of(text)
        while words and words[0] in ("table", self._wake_word):
            del words[0]
        if len(words) > _MOST_WORDS:
            return Nonsense(at, f"That is over {_MOST_WORDS} words. Give one command a line.")
        terms = list(self.glossary.terms(words, spoken=False))
        unknown = next((term.text for term in terms if isinstance(term, Unknown)), None)
        if unknown in _HINTS:
            return Nonsense(at, _HINTS[unknown])
        if unknown or not terms:
            quote = (unknown or text)[:_LONGEST_QUOTE]
            return Nonsense(at, f'I do not know {quote!r}. "Help" lists what I do know.')
        return _told(terms, at, spoken=False)

    def spoken(self, text: str, at: float) -> Told | None:
        """What followed the wake word. None is table talk, which may also trail a command."""
        known, after = self._heard(text)
        if not known:
            return None
        if known == [Sign.TO]:
            known = [2]
        if is_play(known):
            # Half a play could be a whole one that was not meant.
            if any(isinstance(term, Name | Colour) or term is Verb.SELF_CARE for term in after):
                return Nonsense(at, "I did not catch all of that play. Say it again.")
            return _told(known, at, spoken=True)
        if isinstance(known[0], Name | int):
            return None if known[1:] or after else _told(known, at, spoken=True)
        if not isinstance(known[0], Verb):
            return None
        if known[0] not in (*_NUMBERS, *_CORRECTING, Verb.READ):
            return _told(known[:1], at, spoken=True)
        known = _with_twos(known)
        # Chatter may begin with a word that a command could have had.
        readings = (_told(known[:stop], at, spoken=True) for stop in range(len(known), 1, -1))
        meant = (told for told in readings if after and isinstance(told, Order | Correction))
        return next(meant, _told(known, at, spoken=True))

    def has_ended(self, text: str) -> bool:
        """Whether no more words can change it. A loud table leaves no silence to wait for."""
        known, after = self._heard(text)
        if known and known[0] in _AT_ONCE:
            return True
        return sum(isinstance(term, Unknown) for term in after) >= _WORDS_OF_CHATTER

    def _heard(self, text: str) -> tuple[list[Term], list[Term]]:
        """The terms before the first unknown word, and from it on."""
        terms = list(self.glossary.terms(words_of(text)[:_MOST_WORDS], spoken=True))
        known = list(takewhile(lambda term: not isinstance(term, Unknown), terms))
        return known, terms[len(known) :]


def _with_twos(terms: Sequence[Term]) -> list[Term]:
    """Where a number is due, "to" can only have been "two": "change score to to to"."""
    read: list[Term] = [terms[0]]
    for index, term in enumerate(terms[1:], 1):
        following = terms[index + 1] if terms[index + 1 :] else None
        is_due = read[-1] in (*_NUMBERS, Sign.TO, Sign.MINUS, Sign.PLUS)
        read.append(2 if term is Sign.TO and is_due and following in (None, Sign.TO) else term)
    return read


def _told(terms: Sequence[Term], at: float, spoken: bool) -> Told:
    try:
        match terms:
            case [int() as number]:
                return BareNumber(at, number)
            case [Verb.CANCEL, *report]:
                return Correction(at, _report(report))
            case [Verb.CHANGE, *reports]:
                return Correction(at, *_change(reports))
        if is_play(terms):
            return Playing(at, parse_play(terms))
        return Order(at, _command(terms), spoken)
    except ValueError as error:
        return Nonsense(at, str(error))


def _change(terms: Sequence[Term]) -> tuple[Command, Command]:
    """A number alone keeps the kind of report: "score 7 to 4"."""
    if Sign.TO not in terms[:-1]:
        raise ValueError(_HOW_TO_CORRECT)
    split = terms.index(Sign.TO)
    old, new = _report(terms[:split]), terms[split + 1 :]
    if isinstance(new[0], int) or new[0] in (Sign.MINUS, Sign.PLUS):
        new = [Verb.ROLL if old.verb == Verb.RED_ONE else old.verb, *new]
    return old, _report(new)


def _report(terms: Sequence[Term]) -> Command:
    if any(term in REPORTS for term in terms) and (report := _command(terms)).verb in REPORTS:
        return report
    raise ValueError(_HOW_TO_CORRECT)


def _command(terms: Sequence[Term]) -> Command:
    """Raises ValueError with something to tell the table."""
    match [term for term in terms if term not in (Sign.TO, Sign.A, Sign.AND)]:
        case [Name(place)] | [Verb.READ, Name(place)]:
            return Command(Verb.READ, place=place)
        case [Verb.READ, Verb() as verb] if verb in _READABLE:
            return Command(verb)
        case [Verb.SELF_CARE, Name(place, False), *colours] if len(colours) <= 2:
            tile = tuple(colour for colour in colours if isinstance(colour, Colour))
            if len(tile) == len(colours):
                return Command(Verb.SELF_CARE, place=place, colours=tile)
        case [Verb() as verb] if verb in _BARE or verb not in _NUMBERS:
            return Command(_BARE.get(verb, verb))
        case [Verb() as verb, *rest] if verb in _NUMBERS:
            return Command(verb, _number(verb, rest))
        case [int() as count, Verb.FOOTBALLS]:
            return Command(Verb.FOOTBALLS, _number(Verb.FOOTBALLS, [count]))
        case [Verb() as verb, *_]:
            raise ValueError(f'"{verb.capitalize()}" takes nothing after it.')
    raise ValueError('That is no command. "Help" lists them.')


def _number(verb: Verb, terms: Sequence[Term]) -> int:
    number: int | None = None
    match terms:
        case [int() as size] | [Sign.PLUS, int() as size]:
            number = size
        case [Sign.MINUS, int() as size]:
            number = -size
        case [int() as minutes, Sign.MINUTES] if verb == Verb.TIMER:
            number = 60 * minutes
        case [int() as minutes, Sign.MINUTES, int() as seconds] if verb == Verb.TIMER:
            number = 60 * minutes + seconds
    allowed, example = _NUMBERS[verb]
    if number is None or number not in allowed:
        limits = f"a whole number from {allowed[0]} to {allowed[-1]}"
        raise ValueError(f'"{verb.capitalize()}" takes {limits}, like "{verb} {example}".')
    return number
