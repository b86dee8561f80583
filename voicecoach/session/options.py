"""Where a game's inputs come from and where its rulings go."""

from dataclasses import dataclass

from voicecoach.hearing.catalogue import EngineName


@dataclass(frozen=True)
class DeviceOptions:
    engine: EngineName | None = None
    mics: tuple[str, ...] = ()
    stereo: bool = False
    push_to_talk: bool = False
    speaker: str | None = None
    headphones: str | None = None
    speak: bool | None = None
    as_json: bool = False
    typed: bool = False
    files: tuple[str, ...] = ()
    accessible: bool = False
