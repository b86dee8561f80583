"""A saved email, taken apart into its sender and the text that they wrote."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.message import Message
from itertools import count
from pathlib import Path
from typing import Any

from voicecoach.errors import VoicecoachError
from voicecoach.games.eurologica.mail_html import text_of_html
from voicecoach.userfiles import MAX_BYTES, encoding_of, own_up_to_guessing, read_bytes, read_text

MAX_MAIL_BYTES = 25_000_000
MAX_LINES = 20_000
MAX_PARTS = 200
MAX_NESTING = 10
MAX_HEADERS = 1_000
MAX_HEADER_LENGTH = 5_000
MAX_PARAMETERS = 100

# An attachment's lines have some 76 characters each.
_MOST_MAIL_LINES = MAX_MAIL_BYTES // 60
_LONGEST_SENDER = 500
_MIME_HEADER = re.compile(
    rb"(?:[ \t]*\S.*\n){0,1000}?(?:mime-version|content-type|content-transfer-encoding):",
    re.IGNORECASE,
)
# A byte order mark, or the length with which Apple Mail begins its own files.
_BEFORE_HEADERS = re.compile(rb"\xef\xbb\xbf|\d+ *\r?\n|")
_PAGE = re.compile(r"\s*<(?:!doctype|html|head|meta|body|div|p)\b", re.IGNORECASE)
_SOFT_BREAK = re.compile(r"^((?!>|-- $).* )\n", re.MULTILINE)


@dataclass(frozen=True)
class Mail:
    """`texts` are the message and its attached notes. A plain file has no `sender`."""

    texts: tuple[str, ...]
    sender: str = ""


class _Part(Message):
    """Refuses as it is built. The parser's time is the product of these counts and the size."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._depth, self._numbers = 0, count(1)

    def attach(self, payload: Message | str) -> None:
        assert isinstance(payload, _Part)
        payload._depth, payload._numbers = self._depth + 1, self._numbers
        _check(payload._depth, MAX_NESTING, "parts inside one another")
        _check(next(self._numbers), MAX_PARTS, "parts")
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        _check(len(self) + 1, MAX_HEADERS, "headers")
        # Only these are taken apart. Others, such as References, may well be longer.
        if name.lower().startswith("content-"):
            _check(len(value), MAX_HEADER_LENGTH, "characters in a Content header")
            _check(value.count(";"), MAX_PARAMETERS, "parameters in a Content header")
        super().set_raw(name, value)


def _check(number: int, most: int, things: str) -> None:
    if number > most:
        raise ValueError(f"it has over {most:,} {things}")


def read_mail(path: Path) -> Mail:
    mail = _opened(path)
    if not "".join(mail.texts).strip():
        raise VoicecoachError(f"{path}: has no text in it. Ask for the orders again.")
    if sum(text.count("\n") + 1 for text in mail.texts) > MAX_LINES:
        raise VoicecoachError(f"{path}: has over {MAX_LINES:,} lines. Is it the right file?")
    return mail


def _opened(path: Path) -> Mail:
    saved = read_bytes(path, MAX_MAIL_BYTES + 1)
    data = _BEFORE_HEADERS.sub(b"", saved, count=1).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if data.startswith(b"{\\rtf"):
        raise VoicecoachError(f"{path}: is a formatted document. Save it as plain text.")
    try:
        if not _MIME_HEADER.match(data[:MAX_BYTES]):
            text = read_text(path, is_secret=True)
            return Mail((text_of_html(text) if _PAGE.match(text) else text,))
        _check(len(saved), MAX_MAIL_BYTES, "bytes")
        _check(data.count(b"\n"), _MOST_MAIL_LINES, "lines")
        message = message_from_bytes(data, _Part)
        sender = _sender_of(message, path)
        parts = list(_written_parts(message))
        _check(sum(len(part.get_payload()) for part in parts), MAX_BYTES, "bytes of text")
        return Mail(tuple(_text_of(part, path) for part in parts), sender)
    except (ValueError, LookupError, HeaderParseError, RecursionError) as error:
        raise VoicecoachError(
            f"{path}: cannot be read as an email ({error}). Copy the orders into a text file."
        ) from error


def _decoded(data: bytes, path: Path) -> str:
    text = data.decode(encoding := encoding_of(data), errors="replace")
    own_up_to_guessing(path, encoding, text, is_secret=True)
    return text


def _sender_of(message: Message, path: Path) -> str:
    # Raw, because some programs write accents in UTF-8 without marking them.
    header = next((text for name, text in message.raw_items() if name.lower() == "from"), "")
    text = _decoded(header[:_LONGEST_SENDER].encode("ascii", "surrogateescape"), path)
    return str(make_header(decode_header(text))) if text.isascii() else text


def _written_parts(part: Message) -> Iterator[Message]:
    """An attached email is somebody else's, so it is left closed."""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        children = [child for child in part.get_payload() if isinstance(child, Message)]
        found = [texts for child in children if (texts := list(_written_parts(child)))]
        # Alternatives say the same, and the last marks its quotations and its tables best.
        for texts in found[-1:] if part.get_content_subtype() == "alternative" else found:
            yield from texts
    elif part.is_multipart():
        return
    elif name := part.get_filename():
        # Windows sends a CSV file as an Excel one.
        if name.lower().endswith((".txt", ".csv", ".tsv", ".md")):
            yield part
    elif part.get_content_type() in ("text/plain", "text/html"):
        yield part


def _text_of(part: Message, path: Path) -> str:
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    # A mail program knows the message's encoding, but can only guess at an attachment's.
    charset = None if part.get_filename() else part.get_content_charset()
    if charset and codecs.lookup(charset).name == "punycode":
        # Python knows it for host names, and takes quadratic time over it.
        raise LookupError(f"unknown encoding: {charset}")
    text = data.decode(charset, "replace") if charset else _decoded(data, path)
    text = "\n".join(text.splitlines())
    if str(part.get_param("format")).lower() == "flowed":
        space = -1 if str(part.get_param("delsp")).lower() == "yes" else None
        return _SOFT_BREAK.sub(lambda line: line[1][:space], text)
    return text_of_html(text) if part.get_content_type() == "text/html" else text
