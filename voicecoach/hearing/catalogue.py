"""The models that can be fetched, pinned to exact contents."""

import tomllib
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from voicecoach.downloads import downloads_of
from voicecoach.errors import VoicecoachError
from voicecoach.fetch import Download


class EngineName(StrEnum):
    WHISPER = "whisper"
    VOSK = "vosk"


# What each engine needs to run a model.
LIBRARIES = {
    EngineName.WHISPER: ("onnxruntime", "tokenizers"),
    EngineName.VOSK: ("vosk",),
}


@dataclass(frozen=True)
class Offer:
    """`language` is None for a model that knows many."""

    name: str
    engine: EngineName
    language: str | None
    folder: str
    downloads: tuple[Download, ...]
    has_spotter: bool = False

    @property
    def size_bytes(self) -> int:
        return sum(download.size_bytes for download in self.downloads)


def offers() -> list[Offer]:
    catalogue = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return [
        Offer(
            name,
            EngineName(entry["engine"]),
            entry.get("language"),
            entry["folder"],
            downloads_of(entry),
            entry.get("has_spotter", False),
        )
        for name, entry in catalogue.items()
    ]


def find_offer(name: str) -> Offer:
    for offer in offers():
        if name.lower() in (offer.name, offer.folder, f"{offer.engine}-{offer.language}"):
            return offer
    names = ", ".join(offer.name for offer in offers())
    raise VoicecoachError(f"There is no model called {name!r} to get. Choose from: {names}")
