"""Reading a play: a colour, any Biscuits that go along, and then the uses in order.

red to captain
two red to captain, rest to self care
blue and a biscuit, move Beard to doctor, rest to doctor
"""

from collections.abc import Sequence
from dataclasses import dataclass

from voicecoach.games.lasso.cards import BISCUIT, Colour
from voicecoach.games.lasso.inputs import Play, Use, Verb
from voicecoach.games.lasso.terms import Name, Sign, Term

_FORM = 'Give a colour and where its cards go, like "red to self care".'


@dataclass(frozen=True)
class _Cards:
    count: int | None = None
    colour: Colour | None = None


@dataclass(frozen=True)
class _Clause:
    cards: list[_Cards]
    place: str | None
    coach: str | None


def is_play(terms: Sequence[Term]) -> bool:
    """It begins with cards or a move, and has a colour or somewhere for cards to go."""
    first, *rest = terms
    if isinstance(first, Name):
        return first.is_coach and bool(rest)
    goes = (isinstance(term, Colour | Name) or term is Verb.SELF_CARE for term in terms)
    return not (isinstance(first, Verb) or first is Sign.AND) and any(goes)


def parse_play(terms: Sequence[Term]) -> Play:
    """Raises ValueError with something to tell the table."""
    clauses = _clauses(terms)
    colours = [cards.colour for clause in clauses for cards in clause.cards if cards.colour]
    plain = set(colours) - {BISCUIT}
    if len(plain) > 1:
        raise ValueError("Play one colour a turn. Only Biscuits may go along with it.")
    colour = next(iter(plain or colours), None)

    heading = _heading(clauses[0])
    uses = [use for clause in clauses for use in _uses(clause)]
    biscuits = [cards.count for cards in heading if cards.colour == BISCUIT]
    biscuits = biscuits or [use.count for use in uses if use.colour == BISCUIT]
    along = None if None in biscuits else sum(count or 0 for count in biscuits)
    return Play(colour, tuple(uses), 0 if colour == BISCUIT else along)


def _clauses(terms: Sequence[Term]) -> list[_Clause]:
    clauses: list[_Clause] = []
    cards: list[_Cards] = []
    count, coach = None, None
    for term, following in zip(terms, [*terms[1:], None], strict=True):
        # "To to" is how a recogniser writes "two to".
        is_two = term is Sign.TO and (following is Sign.TO or isinstance(following, Colour))
        if isinstance(term, int) or term is Sign.A or is_two:
            if count is not None or term == 0:
                raise ValueError(_FORM)
            count = term if isinstance(term, int) else 1 + is_two
        elif isinstance(term, Colour):
            cards, count = [*cards, _Cards(count, term)], None
        elif term is Sign.ONE_BISCUIT:
            cards, count = [*cards, _Cards(count or 1, BISCUIT)], None
        elif term is Sign.REST and not isinstance(following, Colour):
            cards.append(_Cards())
        elif isinstance(term, Name) and term.is_coach and not coach:
            coach = term.text
        elif (isinstance(term, Name) and not term.is_coach) or (
            term is Verb.SELF_CARE and not coach
        ):
            place = term.text if isinstance(term, Name) else None
            clauses.append(_Clause([*cards, _Cards(count)] if count else cards, place, coach))
            cards, count, coach = [], None, None
        elif term not in (Sign.TO, Sign.AND, Sign.MOVE, Sign.REST, Sign.PLUS):
            raise ValueError(_FORM)
        elif term is Sign.MOVE and not _is_coach(following):
            raise ValueError("Say which coach moves, and then where to.")
    if cards or count or coach or not clauses:
        raise ValueError(_FORM)
    return clauses


def _heading(first: _Clause) -> list[_Cards]:
    """Takes out the cards that only name the set: "red and biscuits" before "two to" or a move."""
    if first.cards and first.cards[-1].colour is None:
        size = len(first.cards) - 1
    elif first.coach and (len(first.cards) > 1 or all(c.count != 1 for c in first.cards)):
        size = len(first.cards)
    else:
        size = 0
    heading, first.cards[:size] = first.cards[:size], []
    return heading


def _uses(clause: _Clause) -> list[Use]:
    cards = clause.cards or [_Cards()]
    if not clause.coach:
        return [Use(clause.place, None, each.count, each.colour) for each in cards]
    if len(cards) > 1 or cards[0].count not in (None, 1):
        raise ValueError("Moving a coach takes one card.")
    return [Use(clause.place, clause.coach, 1, cards[0].colour)]


def _is_coach(term: Term | None) -> bool:
    return isinstance(term, Name) and term.is_coach
