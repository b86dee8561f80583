"""What players and the table can ask of the games master."""

from msgspec import Struct

from voicecoach.games.eurologica.orders import Play
from voicecoach.games.game import Input


class Wish(Struct, frozen=True):
    """Part of an order, not yet checked. `scores` pairs a team with its goals.

    `afresh` forgets the set's earlier order. `line` is where it stood in a file.
    """

    set: int
    scores: tuple[tuple[str, int], ...] = ()
    plays: tuple[Play, ...] = ()
    no_event: bool = False
    afresh: bool = False
    line: int | None = None


class FromPlayer(Input, frozen=True):
    player: str


class NameTeam(FromPlayer, frozen=True):
    team: str


class Propose(FromPlayer, frozen=True):
    """Orders to be read back. They add to any that are still waiting for a yes."""

    wishes: tuple[Wish, ...]


class Confirm(FromPlayer, frozen=True):
    """Yes to the read-back."""


class Withdraw(FromPlayer, frozen=True):
    """No to the read-back."""


class GoOn(Input, frozen=True):
    """Close the naming and draw the fixtures, or close the orders and play the turn."""


class SitDown(Input, frozen=True):
    """The season is begun or resumed at a table."""


class Said(Input, frozen=True):
    """A line at the table: from `player` if one is named, else from whoever has the keyboard."""

    text: str
    spoken: bool = False
    player: str | None = None
