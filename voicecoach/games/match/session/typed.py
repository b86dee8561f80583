"""Typed lines for a match: `red: ...`, `blue: ...` and `table: ...`."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from voicecoach.games.match.commands import answer_from, is_other_talk, order_from, team_called
from voicecoach.games.match.inputs import Nonsense, Order, Shout
from voicecoach.games.match.setup import Setup, Team
from voicecoach.hearing.words import Word
from voicecoach.referee.address import addressed
from voicecoach.referee.calls import Kind
from voicecoach.referee.phrases import phrase_of
from voicecoach.referee.referee import Referee
from voicecoach.session.interpreter import MAX_WAIT_SECONDS


def typed_inputs(
    line: str, number: int, at: float, setup: Setup, referee_of: Callable[[Team], Referee]
) -> Iterator[Shout | Order | Nonsense]:
    """A line with no speaker is the table's."""
    if not line:
        return
    speaker, colon, said = line.partition(":")
    if colon and (team := team_called(speaker, setup)):
        yield from _from_a_coach(said, team, number, at, setup, referee_of(team))
    elif colon and speaker.strip().lower() not in ("table", setup.wake_word.lower()):
        yield Nonsense(at, 'Begin the line with "red:", "blue:" or "table:".')
    elif line.lower().split()[0] == "wait":
        yield Nonsense(at, f'"wait" takes 0 to {MAX_WAIT_SECONDS:,} seconds, in a piped script.')
    else:
        yield order_from(said if colon else line, at, setup)


def _from_a_coach(
    said: str, team: Team, number: int, at: float, setup: Setup, referee: Referee
) -> Iterator[Shout | Order | Nonsense]:
    """As if it were heard: a command needs the wake word, and an answer does not."""
    calls = referee.judge(said)
    request = addressed([Word(said)], setup.wake_word)
    order = None if request is None else order_from(request, at, setup)
    listed = [call for call in calls if call.command]
    # The whole sentence is a better guide than a command that it begins with.
    is_whole = isinstance(order, Order) and len(listed) < 2
    if order and listed and listed == calls[-1:]:
        is_whole |= is_other_talk(listed[0].command or "", [Word(said)], setup)
    for call in calls:
        if not call.command:
            phrase = phrase_of(call, said, referee) if call.kind == Kind.FOUL else ""
            yield Shout(at, replace(call, breath=number), team, phrase=phrase)
        elif not is_whole:
            yield order_from(call.command, at, setup)
        elif order:
            yield order
    if last := None if listed else order or answer_from(said, at, setup, speaker=team):
        yield last
