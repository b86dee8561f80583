"""Remarks for whoever started the program, from code that knows no screen."""

import logging

NOTES = logging.getLogger(__name__)


def note(message: str) -> None:
    NOTES.warning(printable(message))


def printable(text: str) -> str:
    """A file's name or a card may hold anything, and a terminal obeys control characters."""
    return "".join(c if c.isprintable() else " " for c in text)
