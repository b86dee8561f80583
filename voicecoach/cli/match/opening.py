"""What is checked and said before the kick-off."""

from contextlib import suppress

import click

from voicecoach.announcer.announcer import Announcer
from voicecoach.announcer.lines import Line, Urgency
from voicecoach.cli import rig
from voicecoach.cli.screen import Screen, note
from voicecoach.errors import VoicecoachError
from voicecoach.games.match.briefing import briefing
from voicecoach.games.match.setup import Setup, Team
from voicecoach.referee.calls import Kind
from voicecoach.referee.referee import Referee


def check_hearable(setup: Setup) -> None:
    lists = rig.word_lists(setup.language)
    red, blue = (bench.card for bench in setup.benches.values())
    referee = Referee(red, setup.benches[Team.RED].side, language=setup.language, word_lists=lists)
    if referee.judge(setup.wake_word):
        raise VoicecoachError(
            f"{setup.wake_word!r} is a word of the game. Choose another wake word."
        )
    shared = [
        name
        for name in blue.senior + blue.junior
        if any(call.kind == Kind.NAME for call in referee.judge(name))
    ]
    if shared:
        note(f"Both cards have a name like {', '.join(shared)}. I may not hear whose it is.")


def talk_through(setup: Setup, screen: Screen, announcer: Announcer | None) -> None:
    if not click.confirm("Shall I talk you through setting up?", default=True, err=True):
        return
    for step in briefing(setup):
        screen.say(f"\n{step}")
        if announcer:
            announcer.say(Line(step, Urgency.SWEEPING))
        with suppress(EOFError):
            input("  Press Enter when that is done.")


def introduce(setup: Setup, screen: Screen) -> None:
    nations = {team.value: bench.card.nation for team, bench in setup.benches.items()}
    screen.report({"kind": "match", **nations}, fixture(setup))


def fixture(setup: Setup) -> str:
    teams = " v ".join(f"{bench.card.nation} ({team})" for team, bench in setup.benches.items())
    if setup.half_seconds:
        return f"{teams}, two halves of {setup.half_seconds / 60:g} min."
    return f"{teams}, first to {setup.goals}."
