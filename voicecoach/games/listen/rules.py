"""Every call is ruled on as it comes. All that is remembered is who was called last."""

from dataclasses import dataclass

from voicecoach.cards.team import Side, TeamCard
from voicecoach.games.game import Called, Game, Input
from voicecoach.referee.calls import Call, Kind

# What a coach may ask for.
REPEAT = "repeat"
NAMES = "read my card"


@dataclass(frozen=True)
class Ruled:
    """`player` is who was named or, for PASS and SHOOT, who was called last."""

    call: Call
    player: str | None


@dataclass(frozen=True)
class Listening(Game[str | None, Ruled]):
    """The state is the name of the player called last."""

    card: TeamCard
    side: Side

    def step(self, called: str | None, happening: Input) -> tuple[str | None, list[Ruled]]:
        if not isinstance(happening, Called):
            return called, []
        call = happening.call
        named = self.card.name(self.side, call.number) if call.number else None
        match call.kind:
            case Kind.NAME:
                return named, [Ruled(call, named)]
            case Kind.PASS:
                return called, [Ruled(call, called)]
            case Kind.SHOOT:
                return None, [Ruled(call, called)]
            case _:
                return called, [Ruled(call, named)]
