"""What is said before the kick-off."""

from contextlib import suppress

from voicecoach.announcer.lines import Line, Urgency
from voicecoach.cli.asking import Asker
from voicecoach.cli.terminal import Terminal
from voicecoach.games.match.briefing import briefing
from voicecoach.games.match.setup import Setup
from voicecoach.notes import note

_SECRET_SCHEMES = "Schemes are secret, so start with --headphones, or with --printed cards."
_WHEN_DONE = "Press Enter when that is done."


def talk_through(setup: Setup, asker: Asker) -> None:
    if not asker.confirm("Shall I talk you through setting up?"):
        return
    terminal = asker.terminal
    for step in briefing(setup, bool(terminal.devices.headphones)):
        terminal.screen.say(f"\n{step}")
        if terminal.devices.announcer:
            terminal.devices.announcer.say(Line(step, Urgency.SWEEPING))
        terminal.narrate(_WHEN_DONE)
        with suppress(EOFError):
            input(f"  {_WHEN_DONE}")


def introduce(setup: Setup, terminal: Terminal) -> None:
    nations = {team.value: bench.card.nation for team, bench in setup.benches.items()}
    terminal.screen.report({"kind": "match", **nations}, fixture(setup))
    terminal.narrate(fixture(setup).replace(" v ", " against ").replace(" min.", " minutes."))
    if not terminal.screen.accessible:
        return
    if not any(bench.may_direct for bench in setup.benches.values()):
        note("For a player who cannot see gestures, start with --directions red, blue or both.")
    if setup.schemes and not (setup.printed_schemes or terminal.devices.headphones):
        note(_SECRET_SCHEMES)
        terminal.narrate(_SECRET_SCHEMES)


def fixture(setup: Setup) -> str:
    teams = " v ".join(f"{bench.card.nation} ({team})" for team, bench in setup.benches.items())
    if setup.half_seconds:
        return f"{teams}, two halves of {setup.half_seconds / 60:g} min."
    return f"{teams}, first to {setup.goals}."
