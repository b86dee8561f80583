"""`voicecoach schemes`: the built-in deck, to print."""

import click

from voicecoach.cards.schemes import built_in_schemes
from voicecoach.cli.screen import Screen


@click.command()
def schemes() -> None:
    """Show the 25 built-in Scheme cards as text. 'cards print' makes a PDF."""
    deck, screen = [scheme.drawing() for scheme in built_in_schemes()], Screen()
    for first in range(0, len(deck), 3):
        for rows in zip(*deck[first : first + 3], strict=True):
            screen.say("".join(f"{row:<26}" for row in rows).rstrip())
        screen.say()
