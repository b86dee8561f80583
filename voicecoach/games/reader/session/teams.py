"""The Team cards that there are to read or to train with."""

from voicecoach.cards.collection import find_team, own_team_files
from voicecoach.cards.team import TeamCard, load_team, nations
from voicecoach.cli.screen import note
from voicecoach.errors import VoicecoachError
from voicecoach.phonetics import fold


def every_team(first: str | None = None) -> tuple[TeamCard, ...]:
    """An owner's card takes the place of the built-in one. A broken one is left out."""
    teams = {fold(team.nation): team for team in map(load_team, nations())}
    for path in own_team_files():
        try:
            team = load_team(path)
        except VoicecoachError as error:
            note(f"Left out: {error}")
        else:
            teams[fold(team.nation)] = team
    if not first:
        return tuple(teams.values())
    chosen = find_team(first)
    return chosen, *(team for key, team in teams.items() if key != fold(chosen.nation))
