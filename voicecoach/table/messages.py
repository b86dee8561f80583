"""What a page may send. docs/scripting.md describes the protocol."""

import struct
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct

from voicecoach.audio.sound import Samples

_POSITION = struct.Struct("<I")

Short = Annotated[str, Meta(max_length=200)]


class Message(Struct, tag_field="do", tag=str.lower, kw_only=True):
    """The reply has the same `id`. `moment` is the one that was on show when it was aimed."""

    id: Annotated[int, Meta(ge=0, le=2**53)] = 0
    moment: int | None = None


class Hello(Message):
    """`key` is from a link or was typed, and `token` is what this device was given before.

    With the host's, `seat` asks to stand in for a seat that no device has.
    """

    key: Short = ""
    token: Short = ""
    seat: Short = ""


class Act(Message):
    action: dict[str, Any]


class Microphone(Message):
    on: bool


class Ask(Message):
    game: Short
    question: dict[str, Any] = {}


class Start(Message):
    game: Short
    choices: dict[str, Any] = {}


class Resume(Message):
    game: Short
    journal: Short


class Leave(Message):
    pass


class NewCode(Message, tag="new_code"):
    seat: Short


class UseMicrophones(Message, tag="use_microphones"):
    names: Annotated[list[Short], Meta(max_length=2)]
    stereo: bool = False


_DECODER = msgspec.json.Decoder(
    Hello | Act | Microphone | Ask | Start | Resume | Leave | NewCode | UseMicrophones
)


def read_message(text: str) -> Message:
    """Raises `ValueError` for anything else."""
    try:
        message: Message = _DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError("not a message") from error
    return message


def read_sound(data: bytes) -> tuple[int, Samples]:
    """How many samples the phone had recorded before these, and the samples."""
    if len(data) <= _POSITION.size or len(data) % 2:
        raise ValueError("not sound")
    samples = np.frombuffer(data, "<i2", offset=_POSITION.size).astype(np.float32)
    samples /= 32768
    return _POSITION.unpack_from(data)[0], samples
