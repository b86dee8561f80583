"""Checking the name that a player gives their team."""

from collections.abc import Sequence

from voicecoach.cards.team import clean_name
from voicecoach.games.eurologica.clubs import CLUBS
from voicecoach.games.eurologica.events import Fault, Refusal
from voicecoach.games.eurologica.mentions import Kind, are_alike, mentions

MAX_LENGTH = 30

_SAME_CLUB = 0.85


def team_name(typed: str, others: Sequence[str]) -> str:
    """A listed club gets the list's spelling, since a player's own would give them away."""
    try:
        name = clean_name(typed)
    except ValueError as error:
        raise Refusal(Fault.BAD_NAME, f"That name {error}. Choose another.") from None
    if len(name) > MAX_LENGTH:
        raise Refusal(Fault.BAD_NAME, f"That name is over {MAX_LENGTH} letters. Shorten it.")
    name = next((club for club in CLUBS if are_alike(name, club, _SAME_CLUB)), name)
    if name.islower():
        name = " ".join(word.capitalize() for word in name.split())
    if any(are_alike(name, other, _SAME_CLUB) for other in others):
        raise Refusal(Fault.BAD_NAME, "A team like that is already in the league. Choose another.")
    alone = {mention.kind for mention in mentions(name, ())}
    in_league = [mention.kind for mention in mentions(name, (name,))]
    if Kind.UNKNOWN not in alone or in_league != [Kind.TEAM]:
        raise Refusal(Fault.BAD_NAME, "That name could be taken for an order. Choose another.")
    return name
