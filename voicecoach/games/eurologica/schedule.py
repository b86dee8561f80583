"""The fixtures, and which two teams each player is allocated in each set."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

PLAYERS = 4
TEAMS = 8
SETS = 14
SETS_A_TURN = 2
TURNS = SETS // SETS_A_TURN

# A row is a set: its matches, then each rota's home team and away team. It was found by simulated
# annealing. Every rota has every team three or four times, and at most twice at one venue. With
# any four teams owned, the rotas can be dealt so that all players get their own equally often.
_SLOTS = "ABCDEFGH"
_SETS = (
    ("HA GB CF ED", "CB HF EA GD"),
    ("BH AC DG FE", "DH BE FC AG"),
    ("HC BD EA GF", "BC GA EF HD"),
    ("DH CE FB AG", "FG AE DB CH"),
    ("HE DF GC BA", "HF DC BE GA"),
    ("FH EG AD CB", "AH FG CD EB"),
    ("HG FA BE DC", "FE HA DG BC"),
    ("AH BG FC DE", "AE FG BH DC"),
    ("HB CA GD EF", "GA ED CB HF"),
    ("CH DB AE FG", "CG AB FH DE"),
    ("HD EC BF GA", "BA GD HC EF"),
    ("EH FD CG AB", "ED CH AG FB"),
    ("HF GE DA BC", "GC DF HA BE"),
    ("GH AF EB CD", "ED CB GF AH"),
)


class Pair(NamedTuple):
    """A home team and an away team: a fixture, or a player's allocation from two fixtures."""

    home: str
    away: str


Rota = tuple[Pair, ...]
"""One player's allocation in each set."""


def sets_of(turn: int) -> range:
    return range((turn - 1) * SETS_A_TURN + 1, turn * SETS_A_TURN + 1)


def fixtures(teams: Sequence[str]) -> tuple[tuple[Pair, ...], ...]:
    """Each set's matches, for the teams in the order of the draw."""
    return tuple(tuple(sorted(_pairs(matches, teams))) for matches, _ in _SETS)


def fair_deals(teams: Sequence[str], owned: Sequence[str]) -> list[tuple[Rota, ...]]:
    """Each way to give the owners a rota so that all get their own team equally often."""
    rotas = list(zip(*(_pairs(allocations, teams) for _, allocations in _SETS), strict=True))
    times = [Counter(team for pair in rota for team in pair) for rota in rotas]
    return [
        tuple(rotas[rota] for rota in deal)
        for deal in permutations(range(PLAYERS))
        if len({times[rota][team] for rota, team in zip(deal, owned, strict=True)}) == 1
    ]


def _pairs(slots: str, teams: Sequence[str]) -> list[Pair]:
    return [Pair(teams[_SLOTS.index(two[0])], teams[_SLOTS.index(two[1])]) for two in slots.split()]
