"""Typed lines in place of speech."""

import io
import sys
from collections.abc import Iterator

from voicecoach.errors import VoicecoachError
from voicecoach.userfiles import UTF_16_MARKS, decode

MAX_LINE_LENGTH = 20_000


def typed_lines() -> Iterator[tuple[int, str]]:
    """Each line of standard input with its number, from 1."""
    stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115 - owns nothing
    # Latin-1 passes bytes through, so that each line can be decoded as whatever it turns out to be.
    wide = stream.peek(2).startswith(UTF_16_MARKS)
    text = io.TextIOWrapper(stream, "utf-16" if wide else "latin-1", errors="replace")
    for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_LENGTH + 1), ""), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise VoicecoachError(
                f"Line {number} is over {MAX_LINE_LENGTH:,} characters. Break it up."
            )
        yield number, (line if wide else decode(line.encode("latin-1"))).strip()
