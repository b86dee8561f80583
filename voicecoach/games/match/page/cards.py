"""A coach's secret card, ready to be drawn."""

from functools import lru_cache

from msgspec import Struct

from voicecoach.cards import spoken
from voicecoach.cards.schemes import Scheme
from voicecoach.cards.spoken import Edge
from voicecoach.games.match.setup import Bench


class Place(Struct, frozen=True):
    number: int
    name: str
    square: str
    column: int
    row: int


class SchemeCard(Struct, frozen=True):
    """`places` follow the yellow line. `words` has the card from each edge of the board."""

    number: int
    title: str
    places: list[Place]
    words: dict[Edge, list[str]]


@lru_cache(maxsize=8)
def scheme_card(scheme: Scheme, bench: Bench) -> SchemeCard:
    places = [
        Place(move.number, bench.name(move.number), move.square, move.column, move.row)
        for move in scheme.moves
    ]
    words = {edge: spoken.scheme_card(scheme, bench.card, bench.side, edge) for edge in Edge}
    return SchemeCard(scheme.number, scheme.title, places, words)
