"""A table for the Ted Lasso tests: typed lines into the real grammar, rules and loop."""

from collections import Counter
from functools import cache
from itertools import chain

from msgspec.structs import replace

from voicecoach.games.lasso import events
from voicecoach.games.lasso.cards import Character, Colour, EventCard
from voicecoach.games.lasso.commands import Grammar
from voicecoach.games.lasso.deck_file import load_deck
from voicecoach.games.lasso.inputs import Opened
from voicecoach.games.lasso.lines import lines
from voicecoach.games.lasso.rules import TedLasso
from voicecoach.games.lasso.setup import Setup
from voicecoach.games.lasso.state import Spot, State
from voicecoach.loop import Loop, Tick

DECK = load_deck()
NAMES = ("Ana", "Bo", "Cy", "Di", "Ed", "Flo")
_LETTERS = dict(zip("yrbp*", Colour, strict=True))


@cache
def grammar(deck):
    return Grammar(Setup(deck=deck))


def cards(letters):
    """ "rr*" is two red cards and a Biscuit."""
    return tuple(_LETTERS[letter] for letter in letters)


def tiles(pairs):
    return tuple(map(cards, pairs.split()))


def inventory(state):
    """Every Believe card, tile and character, wherever it is."""
    piles = (state.believe, state.self_care, state.moves, *state.hands, state.biscuit_box)
    on_board = ((*spot.cards, *spot.tiles, spot.character) for spot in state.spots)
    return Counter(filter(None, chain(*piles, *on_board, state.characters, state.cheered_up)))


class Table:
    """With `silent`, each line is over as soon as it begins."""

    def __init__(self, players=4, deck=None, silent=True, **choices):
        self.setup = Setup(NAMES[:players], deck, **choices)
        self.silent, self.events = silent, []
        game, state = TedLasso(self.setup), State.new(self.setup)
        self.loop = Loop(game, state, self._watch, seed=self.setup.seed)
        self.take(Opened(0))

    @property
    def state(self):
        return self.loop.state

    @property
    def left(self):
        return round(self.state.clock.left(self.loop.now), 3)

    @property
    def said(self):
        """Of the last lines typed."""
        return " ".join(line.text for event in self.fresh for line in lines(event, self.setup))

    def of(self, kind):
        return [event for event in self.fresh if isinstance(event, kind)]

    def take(self, happening):
        self.fresh = []
        self.loop.take(happening)
        return self

    def type(self, script):
        self.fresh = []
        for line in script.split("; "):
            now = self.loop.now
            if line.startswith("wait "):
                self.loop.take(Tick(until := now + float(line[5:]), until))
            else:
                self.loop.take(grammar(self.setup.deck).typed(line, now))
        return self

    def play(self, script):
        assert not self.type(script).of(events.Refused), self.said
        return self

    def refuses(self, line, because=""):
        def essence():
            return replace(self.state, receipts=0, clock=self.left, begun=None)

        before = essence()
        assert [type(event) for event in self.type(line).fresh] == [events.Refused], self.said
        assert because in self.said
        assert essence() == before

    def _watch(self, event):
        self.events.append(event)
        self.fresh.append(event)
        if event.receipt and self.silent:
            self.loop.announced(event.receipt)


def person(name="Captain", troubles="rb", **card):
    """A character and their tiles, for `rigged`."""
    worth = {} if "footballs" in card else {"morale": 4}
    return Character(name, len(tiles(troubles)), **worth | card), tiles(troubles)


def rigged(hands, *people, self_care="", morale=0, deck=DECK, silent=True, **event):
    """A started round. The first two people have the coaches, and the other places are empty."""
    table = Table(len(hands.split("/")), deck, silent, events=False)
    state, people = table.state, people or [person()]
    state.hands = tuple(map(cards, hands.split("/")))
    seated = [*people, *[()] * (5 - len(people))]
    state.spots = tuple(Spot(at, *who) for at, who in zip(deck.locations, seated, strict=True))
    state.self_care, state.morale = cards(self_care), morale
    state.events = (EventCard("Test", **event),) if event else ()
    return table.play("start")
