"""`voicecoach schemes`: the built-in deck, as text."""

import click

from voicecoach.cards import spoken
from voicecoach.cards.schemes import built_in_schemes
from voicecoach.cli.screen import Screen
from voicecoach.cli.terminal import quiet_terminal


@click.command()
def schemes() -> None:
    """Show the 25 built-in Scheme cards as text. 'cards print' makes a PDF."""
    with quiet_terminal() as terminal:
        if not terminal.screen.accessible:
            _draw(terminal.screen)
            return
        for scheme in built_in_schemes():
            terminal.tell(" ".join(spoken.scheme_card(scheme)))


def _draw(screen: Screen) -> None:
    deck = [scheme.drawing() for scheme in built_in_schemes()]
    for first in range(0, len(deck), 3):
        for rows in zip(*deck[first : first + 3], strict=True):
            screen.say("".join(f"{row:<26}" for row in rows).rstrip())
        screen.say()
