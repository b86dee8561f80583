"""`voicecoach schemes`: the built-in deck, as text."""

import click

from voicecoach.cards import spoken
from voicecoach.cards.schemes import built_in_schemes
from voicecoach.cli.screen import Screen
from voicecoach.session.devices import narrator


@click.command()
def schemes() -> None:
    """Show the 25 built-in Scheme cards as text. 'cards print' makes a PDF."""
    with narrator() as stage:
        if not stage.screen.accessible:
            _draw(stage.screen)
            return
        for scheme in built_in_schemes():
            stage.tell(" ".join(spoken.scheme_card(scheme)))


def _draw(screen: Screen) -> None:
    deck = [scheme.drawing() for scheme in built_in_schemes()]
    for first in range(0, len(deck), 3):
        for rows in zip(*deck[first : first + 3], strict=True):
            screen.say("".join(f"{row:<26}" for row in rows).rstrip())
        screen.say()
