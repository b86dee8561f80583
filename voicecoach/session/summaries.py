"""What a game says of one of its journals, for either face to show. None of it is secret."""

from collections.abc import Sequence

from msgspec import Struct


class Result(Struct, frozen=True):
    """One coach's part in a finished match."""

    coach: str
    scored: int
    conceded: int
    fouls: int


class Summary(Struct, frozen=True):
    """One game that got under way. `label` has its score, or how far it has come.

    `last_ruling` is what "overrule" would take back, and `results` go into the league table.
    """

    label: str
    people: str = ""
    is_finished: bool = False
    last_ruling: str | None = None
    results: tuple[Result, ...] = ()


class Section(Struct, frozen=True):
    """A table in a game's report. The first cell of a row says what the row is about."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | int]]
