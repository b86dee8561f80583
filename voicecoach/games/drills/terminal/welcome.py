"""Finding out who is training: the first run asks, and later ones remember."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from voicecoach.announcer.lines import Line, Urgency
from voicecoach.cards.team import Side
from voicecoach.cli.asking import Asker
from voicecoach.cli.terminal import Terminal
from voicecoach.errors import VoicecoachError
from voicecoach.games.drills.session.history import History, Profile
from voicecoach.games.drills.session.trainee import NAMELESS, coach_name

Reply = TypeVar("Reply")


def who_trains(
    history: History, name: str | None, side: Side | None, asking: Terminal | None
) -> Profile:
    """Without a terminal for `asking`, it is whoever trained last."""
    profiles = history.profiles()
    latest = profiles[0].name if profiles else NAMELESS
    introduced = [each.name for each in profiles if each.side]
    if asking and not name and len(introduced) != 1:
        question = f"Who is coaching: {', '.join(introduced)}, or someone new?"
        name = _ask(asking, question if introduced else "What is your name?", latest, coach_name)
    elif asking and not name:
        name = introduced[0]
    profile = history.profile(name or latest) or Profile(name or latest)
    if asking and not (profile.side or side):
        question = (
            f"{profile.name}, which names? "
            "Type 1 for the easy junior names, or 2 for the senior tongue-twisters"
        )
        side = _ask(asking, question, "1", _side)
    # A script's side must not stand in for the first run's questions.
    return replace(profile, side=side or profile.side) if name or profile.side else profile


def who_duels(history: History, name: str | None, asking: Terminal | None) -> Profile:
    if not (name or asking):
        raise VoicecoachError("A duel needs a second coach. Add --against NAME.")
    if asking and not name:
        name = _ask(asking, "Who is the other coach?", None, coach_name)
    return who_trains(history, name, None, asking)


def _side(text: str) -> Side:
    for keys, side in ((("1", "j", "e"), Side.JUNIOR), (("2", "s", "t"), Side.SENIOR)):
        if text.strip().lower().startswith(keys):
            return side
    raise ValueError("type 1 or 2")


def _ask(
    terminal: Terminal, question: str, default: str | None, read: Callable[[str], Reply]
) -> Reply:
    # A child who cannot read yet needs these spoken, in any mode.
    if terminal.devices.announcer and not terminal.screen.accessible:
        terminal.devices.announcer.say(Line(question, Urgency.SWEEPING))
    return Asker(terminal).ask(question, read, default)
