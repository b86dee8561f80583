"""Names that a referee, or a player, might take for something else."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from voicecoach.cards.team import Side, TeamCard
from voicecoach.phonetics import fold, likeness, likeness_inside, sounds

# The referee takes a long name at about this likeness. The built-in ones are all under 0.63.
_TOO_ALIKE = 0.7
_INSIDE = 0.9
_SHORTEST_INSIDE = 4
# Short words meet by chance, so this is higher.
_LIKE_A_WORD = 0.8
# Words that do not sound as they are spelled.
_ALSO_SAID = {"one": "won wun juan", "two": "too", "four": "for fore", "right": "rite wright"}


@dataclass(frozen=True)
class Confusion:
    """`other` is the name or word that `name` sounds like. It is empty if its sound is unknown."""

    name: str
    other: str
    message: str


@dataclass(frozen=True)
class _Player:
    card: TeamCard
    side: Side
    number: int
    name: str

    @property
    def readings(self) -> set[str]:
        said = self.card.pronunciation(self.name) or self.name
        name = self.card.audible(self.name)
        return {sounds(name), sounds(name, self.card.language), sounds(said)} - {""}

    def __str__(self) -> str:
        return f"{self.name} ({self.card.nation}, {self.side} {self.number})"


def confusions(
    cards: Sequence[TeamCard], words: Mapping[str, str], foreign_words: Mapping[str, str]
) -> list[Confusion]:
    """Within and between `cards`. Each word maps to what it is, such as "a direction".

    A foreign word counts only when it sounds the same, or nearly every name would be like one.
    """
    players = [
        _Player(card, side, number, name)
        for card in cards
        for side in Side
        for number, name in enumerate(card.names(side), 1)
    ]
    found = [Confusion(name, "", how_is_it_said(name)) for c in cards for name in c.unsayable()]
    players = [player for player in players if player.name not in player.card.unsayable()]
    found += [
        Confusion(first.name, second.name, f"{first} and {second} sound alike.")
        for first, second in combinations(players, 2)
        if _are_alike(first, second)
    ]
    for player in players:
        if alike := [*_like(player, words, _LIKE_A_WORD), *_like(player, foreign_words, 1)]:
            _, word, what = max(alike, key=lambda each: each[0])
            found.append(Confusion(player.name, word, f'{player} sounds like "{word}", {what}.'))
    return found


def how_is_it_said(name: str) -> str:
    return (
        f"How is {name} said? I cannot tell, so I may never hear it. "
        'After the name, spell its sound in English, as in "Xuxu (say shoo-shoo)".'
    )


def _are_alike(first: _Player, second: _Player) -> bool:
    same_card = first.card is second.card
    # Either side's name calls the same player, and a junior name is often the senior one cut short.
    if same_card and first.number == second.number:
        return False
    pairs = [sorted((one, other), key=len) for one in first.readings for other in second.readings]
    if any(likeness(*pair) >= _TOO_ALIKE for pair in pairs):
        return True
    return (same_card and first.side == second.side) and any(
        len(short) >= _SHORTEST_INSIDE and likeness_inside(short, long) >= _INSIDE
        for short, long in pairs
    )


def _like(
    player: _Player, words: Mapping[str, str], needed: float
) -> Iterator[tuple[float, str, str]]:
    """Against the whole name, and each word of it."""
    pieces = [*filter(fold, re.split(r"[\s-]+", player.name))]
    heard = player.readings | {sounds(piece) for piece in pieces if len(fold(piece)) > 2}
    for word, what in words.items():
        saids = {sounds(each) for each in (word, *_ALSO_SAID.get(word, "").split())}
        alike = max((likeness(one, said) for one in heard for said in saids), default=0)
        if word in pieces or alike >= needed:
            yield (1 if word in pieces else alike), word, what
