"""What is checked and put to a match before play."""

from voicecoach.cli import recogniser as rig
from voicecoach.errors import VoicecoachError
from voicecoach.games.game import Input, Interrupted
from voicecoach.games.match.inputs import Command, Order, Verb
from voicecoach.games.match.setup import Setup, Team
from voicecoach.referee.calls import Kind
from voicecoach.referee.referee import Referee


def check_hearable(setup: Setup) -> str | None:
    """Refuses a wake word that would not work, and gives any warning about the names."""
    lists = rig.word_lists(setup.language)
    red, blue = (bench.card for bench in setup.benches.values())
    referee = Referee(red, setup.benches[Team.RED].side, language=setup.language, word_lists=lists)
    if referee.judge(setup.wake_word):
        raise VoicecoachError(
            f"{setup.wake_word!r} is a word of the game. Choose another wake word."
        )
    shared = ", ".join(
        name
        for name in blue.senior + blue.junior
        if any(call.kind == Kind.NAME for call in referee.judge(name))
    )
    return f"Both cards have a name like {shared}. I may not hear whose it is." if shared else None


def opening_inputs(setup: Setup, now: float, resuming: bool) -> list[Input]:
    opening: list[Input] = [Interrupted(now, "We are back.")] if resuming else []
    # The score comes with any house rule, which must be announced.
    if resuming or any(bench.may_direct for bench in setup.benches.values()):
        opening.append(Order(now, Command(Verb.SCORE)))
    return opening
