"""A match that was saved when every SHOOT read its scheme out. Its rulings have no serial."""

from msgspec.structs import replace

from voicecoach.games.match.setup import Team
from voicecoach.games.match.shouts import REPORTED
from voicecoach.games.match.state import Attack, Match, Shot


def mark_what_was_read_out(match: Match) -> None:
    if match.pitch:
        return
    if not match.question and not match.deals:
        match.attacks = _read_out(match.attacks, match.shot)
    # A shot that a spoken foul voided was never checked.
    match.rulings = tuple(
        replace(each, attacks=_read_out(each.attacks, each.shot))
        if not each.serial and each.rule in (None, REPORTED)
        else each
        for each in match.rulings
    )


def _read_out(attacks: dict[Team, Attack], shot: Shot | None) -> dict[Team, Attack]:
    if not shot or shot.is_penalty or not attacks[shot.team].scheme:
        return attacks
    return attacks | {shot.team: replace(attacks[shot.team], is_given_away=True)}
