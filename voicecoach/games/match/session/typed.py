"""Typed lines for a match: `red: ...`, `blue: ...` and `table: ...`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from voicecoach.games.match.commands import order_from, team_called
from voicecoach.games.match.inputs import Nonsense, Order, Shout
from voicecoach.games.match.setup import Setup, Team
from voicecoach.referee.referee import Referee
from voicecoach.session.interpreter import MAX_WAIT_SECONDS


def typed_inputs(
    line: str, number: int, at: float, setup: Setup, referees: Mapping[Team, Referee]
) -> Iterator[Shout | Order | Nonsense]:
    """A line with no speaker is the table's."""
    if not line:
        return
    speaker, colon, said = line.partition(":")
    if colon and (team := team_called(speaker, setup)):
        for call in referees[team].judge(said):
            if call.command:
                yield order_from(call.command, at, setup)
            else:
                yield Shout(at, replace(call, breath=number), team)
    elif colon and speaker.strip().lower() not in ("table", setup.wake_word.lower()):
        yield Nonsense(at, 'Begin the line with "red:", "blue:" or "table:".')
    elif line.lower().split()[0] == "wait":
        yield Nonsense(at, f'"wait" takes 0 to {MAX_WAIT_SECONDS:,} seconds, in a piped script.')
    else:
        yield order_from(said if colon else line, at, setup)
