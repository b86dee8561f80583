"""Cards, tiles and times in words that read well aloud."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from voicecoach.games.lasso.cards import BISCUIT, Colour, Tile, counted
from voicecoach.games.lasso.inputs import Command


def listed(things: Iterable[str]) -> str:
    *others, last = [*things] or [""]
    return f"{', '.join(others)} and {last}" if others else last


def cards_in_words(cards: Iterable[Colour]) -> str:
    return ", ".join(
        counted(count, "Biscuit") if colour == BISCUIT else f"{count} {colour}"
        for colour, count in Counter(cards).items()
    )


def tiles_in_words(tiles: Iterable[Tile]) -> str:
    return ", ".join(f"{first}-{second}" for first, second in tiles)


def report_in_words(report: Command) -> str:
    """As the table would give it."""
    if report.number is None:
        return report.verb.value
    return f"{report.verb} {'minus ' * (report.number < 0)}{abs(report.number)}"


def time_in_words(seconds: float) -> str:
    minutes, rest = divmod(math.ceil(seconds), 60)
    parts = [counted(minutes, "minute")] * bool(minutes)
    return " ".join(parts + [counted(rest, "second")] * bool(rest or not minutes))


def shares_in_words(shares: Mapping[str, int]) -> str:
    most, fewest = max(shares.values()), min(shares.values())
    if most == fewest:
        return f"{most} each"
    short = [player for player, share in shares.items() if share == fewest]
    return f"{most} each, but {fewest} for {listed(short)}"
