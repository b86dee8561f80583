"""Questions at a terminal, which are also spoken in accessibility mode."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import click

from voicecoach.announcer.lines import Urgency
from voicecoach.cli.terminal import Terminal, quiet_terminal
from voicecoach.errors import VoicecoachError
from voicecoach.notes import note

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Asker:
    terminal: Terminal

    def ask(
        self, question: str, read: Callable[[str], Answer], default: str | None = None
    ) -> Answer:
        """Until `read` takes the answer. It raises ValueError to say what is wrong with one."""
        spoken = f"{question} {default}." if default else question
        while True:
            self.terminal.narrate(spoken, Urgency.SWEEPING)
            with _answered():
                answer = click.prompt(question, default, show_default=bool(default), err=True)
            try:
                return read(answer.strip())
            except (ValueError, VoicecoachError) as error:
                note(f"  Try again: {error}")
                spoken = f"Try again: {error}. {question}"

    def confirm(self, question: str, default: bool = True) -> bool:
        self.terminal.narrate(f"{question} Type Y or N, then Enter.", Urgency.SWEEPING)
        with _answered():
            return click.confirm(question, default=default, err=True)

    def offer(self, question: str) -> bool:
        """For a step that may be left out, so the end of the input is a no."""
        try:
            return self.confirm(question, default=False)
        except VoicecoachError:
            return False


def ask_before_replacing(path: Path, as_json: bool) -> None:
    """Raises unless the answer is yes. The command has a --yes for scripts."""
    with quiet_terminal(as_json) as terminal:
        if not Asker(terminal).offer(f"{path} is there already. Replace it?"):
            raise VoicecoachError(f"{path} is unchanged. Name another file, or add --yes.")


@contextmanager
def _answered() -> Iterator[None]:
    """click takes the end of the input for Ctrl-C, which would stop without a word."""
    try:
        yield
    except click.Abort as abort:
        if not isinstance(abort.__context__, EOFError):
            raise
        click.echo(err=True)
        raise VoicecoachError(
            "The input ended before that was answered. Run this in a terminal, or see --help."
        ) from None
