"""What every page may show of a season: the public view, as far as it has been read out."""

from collections.abc import Sequence

from msgspec import Struct

from voicecoach.games.eurologica.commentary import commentary
from voicecoach.games.eurologica.events import Owner, Result, Reveal, Table
from voicecoach.games.eurologica.lines import verdict
from voicecoach.games.eurologica.match import Score
from voicecoach.games.eurologica.page.read_out import Cue
from voicecoach.games.eurologica.report import COLUMNS, figures, story
from voicecoach.games.eurologica.schedule import TURNS, Pair, sets_of
from voicecoach.games.eurologica.table import Row
from voicecoach.games.eurologica.views import PublicView


class Match(Struct, frozen=True):
    """It has a `score` once it has begun. `story` is what its events did."""

    home: str
    away: str
    score: Score | None = None
    is_live: bool = False
    story: Sequence[str] = ()


class Set(Struct, frozen=True):
    number: int
    matches: Sequence[Match]


class Standing(Struct, frozen=True):
    """`climbed` is the places gained in the last turn."""

    team: str
    position: int
    figures: Sequence[str]
    climbed: int
    is_injured: bool
    owner: str | None


class Scoreboard(Struct, frozen=True):
    """`turn` is 0 while the teams are being named."""

    turn: int
    results: Sequence[Set]
    fixtures: Sequence[Set]
    table: Sequence[Standing]
    verdict: str | None
    turns: int
    columns: dict[str, str]


def scoreboard(view: PublicView, to_come: Sequence[Cue]) -> Scoreboard:
    """`to_come` are the lines not yet over, of which the first is being said."""
    untold = [cue.event for cue in to_come[1:] if not cue.index]
    tables = [table for table in view.tables if table not in untold]
    is_table_told = len(tables) == len(view.tables)
    played = sets_of(len(view.tables)) if view.tables else ()
    owners, is_revealed = _owners(view.reveal, to_come)
    return Scoreboard(
        turn=view.turn if is_table_told else len(view.tables),
        results=[
            Set(number, [_match(each, to_come) for each in view.results if each.set == number])
            for number in played
        ],
        fixtures=[_fixtures(n, view.fixtures[n - 1]) for n in view.sets if is_table_told],
        table=_table(view.teams, tables, owners),
        verdict=verdict(view.reveal) if view.reveal and is_revealed else None,
        turns=TURNS,
        columns=COLUMNS,
    )


def _fixtures(number: int, pairs: Sequence[Pair]) -> Set:
    return Set(number, [Match(*pair) for pair in pairs])


def _match(result: Result, to_come: Sequence[Cue]) -> Match:
    cue = next((cue for cue in to_come if cue.event == result), None)
    if not cue:
        return Match(*result.fixture, result.score, story=story(result))
    if cue is not to_come[0]:
        return Match(*result.fixture)
    # The commentary has a line for the start, one for each incident, and one for full time.
    scores = [result.assigned, *(incident.score for incident in result.incidents), result.score]
    return Match(*result.fixture, scores[cue.index], True, commentary(result)[: cue.index])


def _owners(reveal: Reveal | None, to_come: Sequence[Cue]) -> tuple[Sequence[Owner], bool]:
    """They are named from the lowest up, after one line of introduction, and then the winner."""
    if not reveal:
        return (), False
    told = next((cue.index for cue in to_come if cue.event == reveal), len(reveal.owners) + 1)
    return reveal.owners[::-1][:told], told > len(reveal.owners)


def _table(
    teams: Sequence[str], tables: Sequence[Table], owners: Sequence[Owner]
) -> list[Standing]:
    rows = tables[-1].rows if tables else tuple(map(Row, teams))
    before = {row.team: row.position for row in (tables[-2].rows if tables[1:] else rows)}
    players = {owner.team: owner.player for owner in owners}
    return [
        Standing(
            row.team,
            row.position,
            figures(row),
            climbed=before[row.team] - row.position,
            is_injured=bool(tables) and row.team in tables[-1].injuries,
            owner=players.get(row.team),
        )
        for row in rows
    ]
