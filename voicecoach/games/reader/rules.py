"""Browsing the cards: where each request leads, and what is read out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from voicecoach.announcer.speed import FASTEST, SLOWEST
from voicecoach.cards import spoken
from voicecoach.cards.team import SHIRT_NUMBERS, Side, TeamCard
from voicecoach.games.game import Game, Input
from voicecoach.games.reader import guide
from voicecoach.games.reader.events import Answer, Card, Reading, Refused, Stopped
from voicecoach.games.reader.library import (
    DECKS,
    GAME_DECKS,
    Deck,
    Library,
    Page,
    named,
    side_of,
    team_page,
)
from voicecoach.games.reader.requests import Request, Verb

_SPEEDS = (SLOWEST, 0.65, 0.8, 1.0, 1.25, 1.5, 2.0, 2.5, FASTEST)
_FROM_THE_MARK = (Verb.NEXT_LINE, Verb.LINE_BACK, Verb.STOP)


@dataclass(frozen=True)
class Place:
    """`team` is the Team card last read, and `shirt` the number whose name was last read alone."""

    deck: str = Deck.TEAM
    page: int = 0
    line: int = 0
    team: int = 0
    side: Side = Side.SENIOR
    shirt: int | None = None
    speed: float = 1.0
    last: Reading | None = None
    is_closed: bool = False


Outcome = tuple[Place, Reading]


@dataclass(frozen=True)
class Browser(Game[Place, Reading]):
    library: Library
    welcome: str = guide.WELCOME

    def step(self, state: Place, happening: Input) -> tuple[Place, Sequence[Reading]]:
        if not isinstance(happening, Request):
            return state, []
        if happening.line is not None and happening.verb in _FROM_THE_MARK:
            state = replace(state, line=happening.line)
        place, reading = self._answer(state, happening)
        # After a slip, "repeat" should still give the card.
        is_aside = happening.verb in (Verb.SLOWER, Verb.FASTER, Verb.WELCOME)
        if isinstance(reading, Card | Answer) and not is_aside:
            place = replace(place, last=reading)
        return place, [structs.replace(reading, speed=place.speed)]

    def is_over(self, state: Place) -> bool:
        return state.is_closed

    def pages(self, place: Place) -> Sequence[Page]:
        return self.library.pages(place.deck, self._team(place), place.side)

    def titles(self) -> list[str]:
        return [page.title for deck in DECKS for page in self.pages(Place(deck))]

    def _answer(self, place: Place, request: Request) -> Outcome:
        match request.verb:
            case Verb.WELCOME:
                place, card = self._turn_to(place, place.page)
                return replace(place, last=card), _after(self.welcome, card)
            case Verb.NEXT | Verb.BACK:
                return self._leaf(place, 1 if request.verb == Verb.NEXT else -1)
            case Verb.NEXT_LINE | Verb.LINE_BACK:
                return self._line(place, place.line + (1 if request.verb == Verb.NEXT_LINE else -1))
            case Verb.LINE:
                return self._line(place, (request.number or 0) - 1)
            case Verb.NEXT_DECK:
                decks = list(DECKS)
                return self._open_deck(place, decks[(decks.index(place.deck) + 1) % len(decks)])
            case Verb.OPEN:
                return self._open(place, request)
            case Verb.TURN_OVER:
                is_senior = side_of(self._team(place), place.side) == Side.SENIOR
                return self._turn_over(place, Side.JUNIOR if is_senior else Side.SENIOR)
            case Verb.SENIOR | Verb.JUNIOR:
                return self._turn_over(place, Side[request.verb.name])
            case Verb.WHO | Verb.SPELL if request.number is not None:
                return self._shirt(place, request.number, spelled=request.verb == Verb.SPELL)
            case Verb.WHO | Verb.SPELL:
                return self._spell(place)
            case Verb.REPEAT:
                return place, place.last or self._turn_to(place, place.page)[1]
            case Verb.SLOWER | Verb.FASTER:
                return _change_speed(place, is_up=request.verb == Verb.FASTER)
            case Verb.LIST:
                return place, Answer(sentences=self._list(place))
            case Verb.WHERE:
                return place, self._where(place)
            case Verb.HELP:
                return place, Answer(sentences=guide.HELP)
            case Verb.KEYS:
                return place, Answer(sentences=guide.KEYS)
            case Verb.STOP:
                return place, Stopped()
            case Verb.QUIT:
                return replace(place, is_closed=True), Stopped(sentences=("Enjoy the game.",))

    def _team(self, place: Place) -> TeamCard:
        return self.library.teams[place.team]

    def _turn_to(self, place: Place, index: int) -> Outcome:
        page = self.pages(place)[index]
        team = index if place.deck == Deck.TEAM else place.team
        shirt = page.number if place.deck == Deck.PLAYER else None
        return replace(place, page=index, line=0, team=team, shirt=shirt), card_of(page)

    def _leaf(self, place: Place, by: int) -> Outcome:
        count = len(self.pages(place))
        turned, card = self._turn_to(place, (place.page + by) % count)
        if turned.page == place.page + by:
            return turned, card
        return turned, _after(f"Round to the {'first' if by > 0 else 'last'} card.", card)

    def _line(self, place: Place, line: int) -> Outcome:
        sentences = self.pages(place)[place.page].sentences
        if not 0 <= line < len(sentences):
            return _refuse(place, f"That is the {'top' if line < 0 else 'end'} of this card.")
        shirt = line or None if place.deck == Deck.TEAM else place.shirt
        answer = Answer(sentences=(sentences[line],), secret=place.deck == Deck.SCHEME)
        return replace(place, line=line, shirt=shirt), answer

    def _open_deck(self, place: Place, deck: str) -> Outcome:
        place, card = self._turn_to(replace(place, deck=deck), place.team * (deck == Deck.TEAM))
        if not self.library.has_own_deck and (own := GAME_DECKS.get(deck)) and own.disclaimer:
            card = _after(own.disclaimer, card)
        return place, _after(f"Here are the {DECKS[deck]}{self._whose(place)}.", card)

    def _open(self, place: Place, request: Request) -> Outcome:
        if request.number is not None:
            there = replace(place, deck=request.deck or place.deck)
            numbers = [page.number or index for index, page in enumerate(self.pages(there), 1)]
            if request.number in numbers:
                return self._turn_to(there, numbers.index(request.number))
            span = f"{min(numbers)} to {max(numbers)}"
            return _refuse(place, f"The {DECKS[there.deck]} go from {span}.")
        if request.deck and not request.name:
            return self._open_deck(place, request.deck)
        decks = [request.deck] if request.deck else dict.fromkeys([place.deck, *DECKS])
        pages = [page for deck in decks for page in self.pages(replace(place, deck=deck))]
        if not (found := named(pages, request.name)):
            return _refuse(place, 'I have no such card or command. Ask for "help" or a "list".')
        there = replace(place, deck=found[0].deck)
        opened = self._turn_to(there, self.pages(there).index(found[0]))
        return self._turn_over(opened[0], request.side) if request.side else opened

    def _turn_over(self, place: Place, side: Side) -> Outcome:
        team = self._team(place)
        if not team.names(side):
            return _refuse(place, f"The {team.nation} card has no {side} side.")
        if place.deck in (Deck.PLAYER, Deck.SCHEME):
            return self._turn_to(replace(place, side=side), place.page)
        return self._turn_to(replace(place, side=side, deck=Deck.TEAM), place.team)

    def _shirt(self, place: Place, number: int, spelled: bool) -> Outcome:
        if number not in SHIRT_NUMBERS:
            return _refuse(place, "The shirts are numbered from 1 to 7.")
        team = self._team(place)
        said = spoken.shirt(team, side_of(team, place.side), number, spelled)
        line = number if place.deck == Deck.TEAM else place.line
        # Asking after a player gives away that they are in the scheme.
        answer = Answer(sentences=(said,), secret=place.deck == Deck.SCHEME)
        return replace(place, shirt=number, line=line), answer

    def _spell(self, place: Place) -> Outcome:
        if place.shirt:
            return self._shirt(place, place.shirt, spelled=True)
        if place.deck == Deck.TEAM:
            team = self._team(place)
            return place, card_of(team_page(team, side_of(team, place.side), spelled=True))
        title = self.pages(place)[place.page].title
        spelling = f"{title}. {spoken.spelling(title)}"
        return place, Answer(sentences=(spelling,), secret=place.deck == Deck.SCHEME)

    def _list(self, place: Place) -> tuple[str, ...]:
        pages = self.pages(place)
        entries = (f"Card {page.number or n} is {page.title}." for n, page in enumerate(pages, 1))
        return (f"These are the {DECKS[place.deck]}.", *entries)

    def _where(self, place: Place) -> Reading:
        pages = self.pages(place)
        deck = f"You are in the {DECKS[place.deck]}{self._whose(place)}"
        position = f"{deck}, at {place.page + 1} of {len(pages)}."
        heading = pages[place.page].sentences[0]
        return Answer(sentences=(position, heading), secret=place.deck == Deck.SCHEME)

    def _whose(self, place: Place) -> str:
        has_names = place.deck in (Deck.PLAYER, Deck.SCHEME)
        return f" for {self._team(place).nation}" if has_names else ""


def card_of(page: Page) -> Card:
    return Card(page.deck, page.title, sentences=page.sentences, secret=page.deck == Deck.SCHEME)


def _after(sentence: str, reading: Reading) -> Reading:
    return structs.replace(reading, sentences=(sentence, *reading.sentences))


def _refuse(place: Place, why: str) -> Outcome:
    return place, Refused(sentences=(why,))


def _change_speed(place: Place, is_up: bool) -> Outcome:
    """Whoever asks for it slower has missed something, so it is read again."""
    if is_up:
        speed = min((each for each in _SPEEDS if each > place.speed), default=None)
    else:
        speed = max((each for each in _SPEEDS if each < place.speed), default=None)
    if speed is None:
        return _refuse(place, f"This is as {'fast' if is_up else 'slow'} as I go.")
    return replace(place, speed=speed), _after(f"My speed is {speed:g}.", place.last or Answer())
