"""A saved season, in short and in full. It is made from the public view, so it has no secret."""

from voicecoach.games.eurologica.commentary import scoreline
from voicecoach.games.eurologica.report import COLUMNS, figures
from voicecoach.games.eurologica.schedule import TURNS
from voicecoach.games.eurologica.state import Season, Setup
from voicecoach.games.eurologica.views import public_view
from voicecoach.games.eurologica.words import listed
from voicecoach.session.saves import Checkpoint
from voicecoach.session.summaries import Section, Summary


def summaries(checkpoint: Checkpoint[Setup, Season]) -> list[Summary]:
    season, people = checkpoint.state, listed(checkpoint.setup.people)
    if not (season.turn or season.attended):
        return []
    if reveal := public_view(season).reveal:
        return [Summary(f"{listed(reveal.winners)} won", people, is_finished=True)]
    progress = f"turn {season.turn} of {TURNS}" if season.turn else "naming the teams"
    return [Summary(f"{people}: {progress}")]


def report(checkpoint: Checkpoint[Setup, Season], part: int) -> list[Section]:
    view = public_view(checkpoint.state)
    if not view.results:
        return []
    owners = {each.team: f" ({each.player})" for each in view.reveal.owners} if view.reveal else {}
    table = [
        [f"{row.position}. {row.team}{owners.get(row.team, '')}", *figures(row)]
        for row in view.rows
    ]
    results = [[f"Set {each.set}", scoreline(each, each.score)] for each in view.results]
    return [
        Section("Table", ["Team", *COLUMNS], table),
        Section("Results", ["Set", "Match"], results),
    ]
