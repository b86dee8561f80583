"""Typed lines in place of speech."""

import io
import sys
from collections.abc import Iterator

from voicecoach.errors import VoicecoachError
from voicecoach.userfiles import MAX_BYTES, encoding_of, own_up_to_guessing

MAX_LINE_LENGTH = 20_000


def typed_lines() -> Iterator[tuple[int, str]]:
    """Each line of standard input with its number, from 1."""
    stream = open(sys.stdin.fileno(), "rb", MAX_BYTES, closefd=False)  # noqa: SIM115 - owns nothing
    assert isinstance(stream, io.BufferedReader)
    text = io.TextIOWrapper(stream, encoding_of(stream.peek()), errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 1), ""), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise VoicecoachError(
                f"Line {number} is over {MAX_LINE_LENGTH:,} characters. Break it up."
            )
        own_up_to_guessing("Typed input", text.encoding, line, is_secret=True)
        yield number, line.strip()
