"""Whether a sound file is as long as it says, in the formats where FFmpeg does not check."""

import re
import struct
from typing import BinaryIO

_LONGEST_OGG_PAGE = 65_307
_MOST_CHUNKS = 1000
# A second RIFF is another recording, joined on.
_CHUNK_NAME = re.compile(rb"(?!RIFF)[A-Za-z_][\w ]{3}")


def wav_is_short(file: BinaryIO) -> bool:
    size = file.seek(0, 2)
    file.seek(0)
    (claimed,) = struct.unpack("<4xI", file.read(8))
    # Programs that write to a pipe claim the greatest length that they can.
    return bool(size < claimed < 0x7FFF_0000)


def wav_runs_on(file: BinaryIO) -> bool:
    """Whether more sound follows the stated end, as when a recorder dies between two updates."""
    size = file.seek(0, 2)
    file.seek(0)
    if not re.match(rb"(?s)RIFF....WAVE", file.read(12)):
        return False
    is_past_sound = False
    for _ in range(_MOST_CHUNKS):
        if len(header := file.read(8)) < 8:
            break
        name, length = struct.unpack("<4sI", header)
        if is_past_sound:
            return not (_CHUNK_NAME.fullmatch(name) and file.tell() + length <= size)
        is_past_sound = name == b"data"
        file.seek(length + length % 2, 1)
    return False


def ogg_is_short(file: BinaryIO) -> bool:
    """A whole Ogg file ends with a whole page that is flagged as the last."""
    file.seek(max(file.seek(0, 2) - _LONGEST_OGG_PAGE, 0))
    page = file.read().rpartition(b"OggS\0")[2]
    if len(page) < 22 or not page[0] & 4:
        return True
    segments = page[21]
    return len(page) < 22 + segments + sum(page[22 : 22 + segments])
