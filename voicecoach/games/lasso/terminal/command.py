"""The command itself: the whole game, the timer alone, and the deck to copy."""

import sys
from pathlib import Path

import click

from voicecoach.cli import options
from voicecoach.cli.asking import Asker
from voicecoach.cli.device_options import device_options
from voicecoach.cli.screen import Screen
from voicecoach.cli.terminal import Terminal, open_terminal
from voicecoach.games.lasso import events
from voicecoach.games.lasso.deck_file import BUILT_IN, load_deck
from voicecoach.games.lasso.session.saves import SAVES, players_named
from voicecoach.games.lasso.session.session import timer_alone
from voicecoach.games.lasso.setup import ROUND_SECONDS, TIMER_SECONDS, Setup
from voicecoach.games.lasso.state import State
from voicecoach.games.lasso.terminal.play import LassoPrinter, LassoTerminal
from voicecoach.session.choices import any_seed
from voicecoach.session.options import DeviceOptions
from voicecoach.session.saves import Checkpoint

_CARDS = click.Choice(["box", "builtin"], case_sensitive=False)
_USUAL_PLAYERS = "4"
_BOX_QUESTION = "Do you have the boxed game on the table?"
_PLAYERS_QUESTION = "How many players? Or their names round the table, with commas"


_seconds = click.option(
    "--seconds",
    type=click.IntRange(TIMER_SECONDS[0], TIMER_SECONDS[-1]),
    metavar="N",
    help=f"The length of a round.  [default: {ROUND_SECONDS}]",
)


@click.group(invoke_without_command=True)
@click.option(
    "--players", type=players_named, metavar="N|A,B", help="2 to 6, or names round the table."
)
@click.option("--cards", type=_CARDS, help="Yours from the box, or ours on the screen.")
@click.option("--deck", type=Path, metavar="FILE", help="Play on the screen with these cards.")
@click.option("--no-events", is_flag=True, help="Leave out the Event cards, while learning.")
@_seconds
@options.timers
@options.wake_word
@options.seed
@options.resume
@options.replay
@device_options
def lasso(
    devices: DeviceOptions,
    players: tuple[str, ...] | None,
    cards: str | None,
    deck: Path | None,
    no_events: bool,
    seconds: int | None,
    timers: float,
    wake_word: str,
    seed: int | None,
    resume: str | None,
    replay: str | None,
) -> None:
    """Host the Ted Lasso Party Game: the timer, Morale, or the whole game.

    With no options, it asks what it needs. Say "referee, help" once it has begun.
    """
    context = click.get_current_context()
    if context.invoked_subcommand:
        options.refuse_any_before_subcommand(context)
        return
    if resume and replay:
        raise click.UsageError("Choose --resume or --replay, not both.")
    if deck and cards == "box":
        raise click.UsageError("--deck is for playing on the screen. Leave out --cards box.")
    if resume or replay:
        shape = ("players", "cards", "deck", "no_events", "seconds", "timers", "wake_word", "seed")
        options.note_ignored("game", shape)
    if replay:
        with SAVES.played(replay) as played:
            printer = LassoPrinter(Terminal(Screen(devices.as_json)), played.setup)
            printer.replay(played.events(events.ALL))
        return
    own_deck = load_deck(deck) if deck else None
    with open_terminal(devices) as terminal:
        if resume:
            _play(terminal, SAVES.unfinished(resume))
            return
        has_box = cards == "box"
        if sys.stdin.isatty() and not devices.as_json:
            asker = Asker(terminal)
            has_box = has_box or (not (cards or deck) and asker.confirm(_BOX_QUESTION))
            players = players or asker.ask(_PLAYERS_QUESTION, players_named, _USUAL_PLAYERS)
        setup = Setup(
            players or players_named(_USUAL_PLAYERS),
            deck=None if has_box else own_deck or load_deck(),
            seconds=round((seconds or ROUND_SECONDS) * timers),
            events=not no_events,
            wake_word=wake_word,
            seed=any_seed(seed),
        )
        _play(terminal, SAVES.start(setup))


@lasso.command()
@_seconds
@options.timers
@options.wake_word
@device_options
def timer(devices: DeviceOptions, seconds: int | None, timers: float, wake_word: str) -> None:
    """Only the timer. It needs no microphone or model."""
    checkpoint = timer_alone(round((seconds or ROUND_SECONDS) * timers), wake_word)
    with open_terminal(devices, keys_will_do=True) as terminal:
        LassoTerminal(terminal, checkpoint).play()


@lasso.command("deck")
@click.argument("file", type=Path, required=False)
def show_deck(file: Path | None) -> None:
    """Print the built-in deck as a file to change, or check your FILE."""
    if not file:
        click.echo(BUILT_IN.read_text(encoding="utf-8"), nl=False)
        return
    deck, screen = load_deck(file), Screen()
    for card in deck.cards[: len(deck.characters) + len(deck.events)]:
        screen.say(f"{card.name}: {card.text}")
    screen.say(f"Locations: {', '.join(deck.locations)}. Coaches: {', '.join(deck.coaches)}.")
    screen.say(f"Football die: {', '.join(map(str, deck.die))}.")
    screen.say(
        f"{len(deck.believe)} Believe cards, {len(deck.tiles)} tiles, "
        f"{len(deck.characters)} characters and {len(deck.events)} events."
    )


def _play(terminal: Terminal, checkpoint: Checkpoint[Setup, State]) -> None:
    with checkpoint:
        game = LassoTerminal(terminal, checkpoint)
        try:
            game.play()
        finally:
            if not SAVES.is_finished(game.session.loop.state):
                terminal.tell(SAVES.how_to_go_on)
