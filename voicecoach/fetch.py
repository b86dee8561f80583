"""Fetching one pinned file over a connection that may fail."""

import hashlib
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from voicecoach.errors import VoicecoachError

_TIMEOUT_SECONDS = 30
# Before each new try. They begin again whenever more of the file has come.
_WAITS_SECONDS = (1, 2, 4, 8, 15)
_LONGEST_WAIT_SECONDS = 300
_CHUNK_BYTES = 1 << 18
_PASSING_STATUSES = (408, 429, 500, 502, 503, 504)

# Is told of each so many bytes.
Advance = Callable[[int], None]
# Is told why there is a wait.
Warn = Callable[[str], None]


@dataclass(frozen=True)
class Download:
    url: str
    sha256: str
    size_bytes: int


@dataclass
class _PassingError(Exception):
    """A fault that another try may not meet."""

    cause: str
    retry_after_seconds: float = 0


def fetch(download: Download, folder: Path, advance: Advance, warn: Warn) -> None:
    """Carries on from whatever part of the file is in the folder."""
    path = folder / download.url.rpartition("/")[2]
    with path.open("ab") as file:
        advance(file.tell())
        waits = iter(_WAITS_SECONDS)
        while file.tell() < download.size_bytes:
            try:
                for chunk in _chunks(download, file.tell()):
                    file.write(chunk)
                    advance(len(chunk))
                    waits = iter(_WAITS_SECONDS)
            except _PassingError as error:
                _wait(download, error, next(waits, None), warn)
    with path.open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    if sha256 != download.sha256:
        path.unlink()
        raise VoicecoachError(f"{path.name} failed its checksum, so it was deleted. Try again.")


def _chunks(download: Download, start: int) -> Iterator[bytes]:
    """The rest of the file, and never more."""
    import truststore

    headers = {"User-Agent": "voicecoach", "Range": f"bytes={start}-"}
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        request = Request(download.url, headers=headers)
        with urlopen(request, timeout=_TIMEOUT_SECONDS, context=context) as response:
            # A server that ignores the range sends the file from its beginning.
            at = start if response.status == HTTPStatus.PARTIAL_CONTENT else 0
            while at < download.size_bytes:
                if not (chunk := response.read1(min(_CHUNK_BYTES, download.size_bytes - at))):
                    raise _PassingError("the connection was cut")
                if new := chunk[max(start - at, 0) :]:
                    yield new
                at += len(chunk)
    except (OSError, HTTPException, ValueError) as error:
        raise _explained(download, error) from error


def _explained(download: Download, error: Exception) -> Exception:
    if isinstance(error, HTTPError):
        cause = f"the server answered {error.code}"
        if error.code in _PASSING_STATUSES:
            return _PassingError(cause, _seconds(error.headers.get("Retry-After", "")))
        return _failure(download, cause, "Try another network, or another mirror in HF_ENDPOINT.")
    reason = error.reason if isinstance(error, URLError) else error
    if isinstance(reason, ssl.SSLCertVerificationError):
        cure = "Check the computer's date, and whether this Wi-Fi wants you to sign in."
        return _failure(download, "this computer does not trust the server's certificate", cure)
    if isinstance(reason, OSError | HTTPException):
        return _PassingError("the connection failed")
    return _failure(download, "that is not a web address", "Correct HF_ENDPOINT.")


def _seconds(retry_after: str) -> float:
    """The header holds a number of seconds or a date."""
    with suppress(ValueError):
        return int(retry_after)
    with suppress(ValueError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return 0


def _wait(download: Download, error: _PassingError, seconds: float | None, warn: Warn) -> None:
    if error.retry_after_seconds > _LONGEST_WAIT_SECONDS:
        cure = f"It asks you to try again in {error.retry_after_seconds / 60:.0f} minutes."
        raise _failure(download, error.cause, cure) from error
    if seconds is None:
        cure = "Check your internet and start again: it will carry on where it stopped."
        raise _failure(download, error.cause, cure) from error
    seconds = max(seconds, error.retry_after_seconds)
    warn(f"The download stopped, because {error.cause}. Trying again in {seconds:.0f} s.")
    time.sleep(seconds)


def _failure(download: Download, cause: str, cure: str) -> VoicecoachError:
    return VoicecoachError(f"Could not fetch {download.url}: {cause}. {cure}")
