"""Small turns of phrase that refusals, announcements and reports share."""

from collections.abc import Iterable

VENUE_NAMES = ("home", "away")


def listed(things: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, things)
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def ordinal(position: int) -> str:
    """For a league of eight."""
    return f"{position}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(position, 'th') }"
