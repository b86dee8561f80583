"""The private sheet that a postal player is sent, and fills in to send back."""

from voicecoach.games.eurologica.lines import card_line
from voicecoach.games.eurologica.private_lines import allocations, example, sheet
from voicecoach.games.eurologica.views import PrivateView


def order_form(view: PrivateView) -> str:
    """Everything but the blanks is a # line, which the reader of orders passes over."""
    lines = [f"# Eurologica. This sheet is for {view.player} only.", *_notes(sheet(view)), ""]
    lines.append(f"Player: {view.player}")
    if not view.public.turn:
        return "\n".join([*lines, f"Team: {view.team}", ""])
    lines += [f"Turn {view.public.turn}", ""]
    lines += _notes([f'Fill in the blanks, or write a line for each set like "{example(view)}".'])
    for number in view.public.sets:
        home, away = view.allocation(number)
        lines += ["", f"Set {number}", f"{home} (home):", f"{away} (away):", "Event:", "On:"]
    for heading, notes in (
        ("Your events", [card_line(card) for card in view.hand.cards]),
        ("Your allocations", allocations(view)),
    ):
        lines += ["", *_notes([heading, *notes])]
    return "\n".join([*lines, ""])


def _notes(lines: list[str]) -> list[str]:
    return [f"# {line}" for line in lines]
