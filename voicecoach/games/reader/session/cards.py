"""Gathering the cards that there are to read."""

from pathlib import Path

from voicecoach.cards.collection import find_schemes, find_team, own_team_files
from voicecoach.cards.spoken import Edge
from voicecoach.cards.team import TeamCard, load_team, nations
from voicecoach.errors import VoicecoachError
from voicecoach.games.reader.library import GAME_DECKS, Library, game_pages
from voicecoach.notes import note
from voicecoach.phonetics import fold


def open_library(first_team: str | None, schemes: str, deck: Path | None, edge: Edge) -> Library:
    """`deck` is an owner's file, for the games that take one."""
    teams, scheme_cards = every_team(first_team), find_schemes(schemes)
    games = {name: game_pages(name, each.cards(deck)) for name, each in GAME_DECKS.items()}
    return Library(teams, scheme_cards, games, bool(deck), edge)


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
