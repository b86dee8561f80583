"""Cards and warnings as plain lines, which accessibility mode also speaks."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from voicecoach.cards.schemes import Scheme
from voicecoach.cards.team import Side, TeamCard
from voicecoach.cli import options
from voicecoach.cli.terminal import Terminal, quiet_terminal
from voicecoach.session.card_warnings import card_warnings


def narrated(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command --json, and passes it a `terminal`."""

    @options.as_json
    @functools.wraps(command)
    def narrating(as_json: bool, **given: Any) -> None:
        with quiet_terminal(as_json) as terminal:
            command(terminal=terminal, **given)

    return narrating


def report(terminal: Terminal, fields: Mapping[str, object], text: str) -> None:
    terminal.screen.report(fields, text)
    for line in text.splitlines():
        terminal.narrate(line.strip())


def show_team(terminal: Terminal, card: TeamCard, sides: Sequence[Side] = tuple(Side)) -> None:
    lines = [
        line
        for side in sides
        if card.names(side)
        for line in (
            f"{card.nation}, {side} side",
            *(f"  {n} {card.written(name)}" for n, name in enumerate(card.names(side), 1)),
        )
    ]
    terminal.devices.learn_names([card])
    fields = {"kind": "team", "nation": card.nation, "language": card.language}
    names = {side.value: card.names(side) for side in sides}
    report(terminal, {**fields, **names, "say": dict(card.pronunciations)}, "\n".join(lines))


def show_schemes(terminal: Terminal, deck: Sequence[Scheme]) -> None:
    terminal.tell(deck_summary(deck) + ".")
    for scheme in deck:
        moves = ", ".join(f"{move.number} to {move.square}" for move in scheme.moves)
        report(
            terminal,
            {"kind": "scheme", **asdict(scheme), "shooter": scheme.shooter},
            f"{scheme.number:>3}. {scheme.title}: {moves}; {scheme.shooter} shoots",
        )


def deck_summary(deck: Sequence[Scheme]) -> str:
    board, cards = deck[0].board, "card" if len(deck) == 1 else "cards"
    return f"{len(deck)} Scheme {cards} for a board of {board.columns} by {board.rows} squares"


def show_warnings(terminal: Terminal, cards: Sequence[TeamCard], language: str) -> int:
    """For a table that speaks `language`. Returns how many there are."""
    found = card_warnings(cards, language)
    for confusion in found:
        report(terminal, {"kind": "warning", **asdict(confusion)}, f"Warning: {confusion.message}")
    return len(found)
