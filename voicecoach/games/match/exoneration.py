"""A coach and a player change places, and the Player cards are dealt again."""

from rapidfuzz import process, utils

from voicecoach.games.match import events
from voicecoach.games.match.setup import Team
from voicecoach.games.match.state import Lineup, Squad, Verdict
from voicecoach.games.match.turn import Turn


def exonerate(turn: Turn, team: Team, person: str | None) -> None:
    squad = turn.match.squads[team]
    lineup = Lineup(squad.coach, squad.players, squad.holders, squad.exonerated)
    turn.remember(Verdict.EXONERATION, team, lineup=lineup)
    if squad.coach and (new_coach := successor(squad, person)):
        others = (player for player in squad.players if player != new_coach)
        squad.exonerated += (squad.coach,)
        squad.coach, squad.players = new_coach, (*others, squad.coach)
    squad.holders = ()
    turn.tell(events.Exonerated(team, squad.coach))


def reinstate(turn: Turn, team: Team, lineup: Lineup) -> None:
    squad = turn.match.squads[team]
    squad.coach, squad.players = lineup.coach, lineup.players
    squad.holders, squad.exonerated = lineup.holders, lineup.exonerated
    if squad.holders:
        turn.tell(events.PlayerCards(team, squad.hands()))


def successor(squad: Squad, person: str | None) -> str | None:
    """The player so named or, with no name, the one who has waited longest."""
    if person is None:
        return next(iter(squad.players), None)
    process_name = utils.default_process
    found = process.extractOne(person, squad.players, processor=process_name, score_cutoff=80)
    return found[0] if found else None
