"""Every card that can be read, as pages of short sentences."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from rapidfuzz import fuzz

from voicecoach.cards import spoken
from voicecoach.cards.schemes import Scheme
from voicecoach.cards.spoken import Edge
from voicecoach.cards.team import Side, TeamCard
from voicecoach.games.registry import SPECS
from voicecoach.games.spec import CardText
from voicecoach.phonetics import fold

_SPELLING_LIKENESS = 80
_SHORTEST_PART = 3


class Deck(StrEnum):
    """The reader's own. Any other deck has the name of its game."""

    TEAM = "team"
    PLAYER = "player"
    SCHEME = "scheme"
    RULES = "rules"


GAMES = {game.name: game for game in SPECS if game.deck}
GAME_DECKS = {name: game.deck for name, game in GAMES.items() if game.deck}
# Every deck in order, and what its cards are called.
DECKS: dict[str, str] = {
    Deck.TEAM: "Team cards",
    Deck.PLAYER: "Player cards",
    Deck.SCHEME: "Scheme cards",
    **{name: deck.title for name, deck in GAME_DECKS.items()},
    Deck.RULES: "rules",
}
# The games whose cards an owner can give in a file.
OWN_DECK_OF = " or ".join(GAMES[name].title for name, d in GAME_DECKS.items() if d.disclaimer)


@dataclass(frozen=True)
class Page:
    """One card. It can be asked for by `title`, by `number`, or with the rest of its `group`."""

    deck: str
    title: str
    sentences: tuple[str, ...]
    number: int | None = None
    group: str = ""


@dataclass(frozen=True)
class Library:
    """`games` has each game's pages. They are the built-in ones, unless it `has_own_deck`."""

    teams: tuple[TeamCard, ...]
    schemes: tuple[Scheme, ...]
    games: Mapping[str, Sequence[Page]]
    has_own_deck: bool = False
    edge: Edge = Edge.FAR_GOAL

    def pages(self, deck: str, team: TeamCard, side: Side) -> Sequence[Page]:
        """Player and Scheme cards have the names of `team`."""
        match deck:
            case Deck.TEAM:
                return [team_page(each, side_of(each, side)) for each in self.teams]
            case Deck.PLAYER:
                return player_pages(team, side_of(team, side))
            case Deck.SCHEME:
                return scheme_pages(self.schemes, team, side_of(team, side), self.edge)
            case Deck.RULES:
                return rules_pages()
        return self.games[deck]


def side_of(team: TeamCard, wanted: Side) -> Side:
    """The other side, if the card has only that."""
    return wanted if team.names(wanted) else next(side for side in Side if team.names(side))


def team_page(team: TeamCard, side: Side, spelled: bool = False) -> Page:
    return Page(Deck.TEAM, team.nation, tuple(spoken.team_card(team, side, spelled)))


def player_pages(team: TeamCard | None, side: Side) -> list[Page]:
    return [
        Page(Deck.PLAYER, f"Player {number}", tuple(spoken.player_card(number, team, side)), number)
        for number in spoken.PLAYER_CARDS
    ]


def scheme_pages(
    schemes: Iterable[Scheme], team: TeamCard | None, side: Side, edge: Edge
) -> list[Page]:
    return [
        Page(
            Deck.SCHEME, each.title, tuple(spoken.scheme_card(each, team, side, edge)), each.number
        )
        for each in schemes
    ]


def game_pages(game: str, cards: Iterable[CardText]) -> list[Page]:
    return [
        Page(game, card.title, (card.heading, *_sentences(card.text)), number, card.group)
        for number, card in enumerate(cards, 1)
    ]


def rules_pages() -> list[Page]:
    return [
        Page(Deck.RULES, game.title, (f"How to play {game.title}.", *game.summary))
        for game in SPECS
        if game.summary
    ]


def named(pages: Sequence[Page], name: str) -> list[Page]:
    """The pages with that number, title or group. Failing those, the titles most like it."""
    key = fold(name)
    fits = (
        lambda page: page.number is not None and key.lstrip("0") == str(page.number),
        lambda page: key == fold(page.title),
        lambda page: key.removesuffix("s") == fold(page.group) != "",
        lambda page: len(key) >= _SHORTEST_PART and key in fold(page.title),
        lambda page: fuzz.ratio(key, fold(page.title)) >= _SPELLING_LIKENESS,
    )
    # "Player 9" is no slip for "Player 2".
    exact_only = any(map(str.isdigit, key))
    found = (list(filter(fit, pages)) for fit in (fits[:2] if exact_only else fits))
    return next(filter(None, found), [])


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+(?=[A-Z0-9])", text)
