"""Every card that can be read, as pages of short sentences."""

import re
import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from rapidfuzz import fuzz

from voicecoach.cards import spoken
from voicecoach.cards.schemes import Scheme
from voicecoach.cards.spoken import Edge
from voicecoach.cards.team import Side, TeamCard
from voicecoach.games.eurologica import cards as eurologica
from voicecoach.games.lasso import cards as lasso
from voicecoach.phonetics import fold

_SPELLING_LIKENESS = 80
_SHORTEST_PART = 3
_LASSO_KINDS = {
    lasso.Character: "Character",
    lasso.EventCard: "Event",
    lasso.BelieveCard: "Believe card",
    lasso.TroubleTile: "Tile",
}


class Deck(StrEnum):
    TEAM = "team"
    PLAYER = "player"
    SCHEME = "scheme"
    LASSO = "lasso"
    EUROLOGICA = "eurologica"
    RULES = "rules"


@dataclass(frozen=True)
class Page:
    """One card. It can be asked for by `title`, by `number`, or with the rest of its `group`."""

    deck: Deck
    title: str
    sentences: tuple[str, ...]
    number: int | None = None
    group: str = ""


@dataclass(frozen=True)
class Library:
    teams: tuple[TeamCard, ...]
    schemes: tuple[Scheme, ...]
    lasso_deck: lasso.Deck
    is_lasso_built_in: bool = True
    edge: Edge = Edge.FAR_GOAL

    def pages(self, deck: Deck, team: TeamCard, side: Side) -> Sequence[Page]:
        """Player and Scheme cards have the names of `team`."""
        match deck:
            case Deck.TEAM:
                return [team_page(each, side_of(each, side)) for each in self.teams]
            case Deck.PLAYER:
                return player_pages(team, side_of(team, side))
            case Deck.SCHEME:
                return scheme_pages(self.schemes, team, side_of(team, side), self.edge)
            case Deck.LASSO:
                return lasso_pages(self.lasso_deck)
            case Deck.EUROLOGICA:
                return eurologica_pages()
            case Deck.RULES:
                return rules_pages()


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


def lasso_pages(deck: lasso.Deck) -> list[Page]:
    pages = []
    for number, card in enumerate(deck.cards, 1):
        kind = _LASSO_KINDS[type(card)]
        sentences = (f"{kind}: {card.name}.", *_sentences(card.text))
        pages.append(Page(Deck.LASSO, card.name, sentences, number, kind))
    return pages


def eurologica_pages() -> list[Page]:
    return [
        Page(
            Deck.EUROLOGICA,
            card.title,
            (f"Event {card.number}: {card.title}.", *_sentences(card.effect)),
            card.number,
        )
        for card in eurologica.Card
    ]


def rules_pages() -> list[Page]:
    summaries = tomllib.loads(Path(__file__).with_name("summaries.toml").read_text("utf-8"))
    return [
        Page(Deck.RULES, game, (f"How to play {game}.", *sentences))
        for game, sentences in summaries.items()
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
