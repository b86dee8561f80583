"""The Piper voices that can be fetched, and where they are kept."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from voicecoach.disk import move
from voicecoach.downloads import downloaded, downloads_of, put_in_place, workbench
from voicecoach.fetch import Advance, Download, Warn

SYSTEM = "system"


@dataclass(frozen=True)
class VoiceOffer:
    """It is kept in a folder of its name, beside the recognisers' models."""

    name: str
    about: str
    downloads: tuple[Download, ...]

    @property
    def size_bytes(self) -> int:
        return sum(download.size_bytes for download in self.downloads)

    def installed_in(self, models: Path) -> Path | None:
        """The model's file."""
        return next((models / self.name).glob("[!.]*.onnx"), None)

    def get(self, models: Path, advance: Advance, warn: Warn = lambda _: None) -> Path:
        with workbench(models) as bench:
            if not self.installed_in(models):
                with downloaded(self.downloads, models / self.name, advance, warn) as files:
                    put_in_place(files, models / self.name, bench)
        model = self.installed_in(models)
        assert model, "only a whole voice is moved into place"
        return model

    def remove(self, models: Path) -> None:
        with workbench(models) as bench:
            move(models / self.name, bench / "removed")


def voice_offers() -> dict[str, VoiceOffer]:
    catalogue = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {
        name: VoiceOffer(name, entry["about"], downloads_of(entry))
        for name, entry in catalogue.items()
    }


def voice_name(text: str) -> str:
    """Raises ValueError unless it is the system's voice or one of Piper's."""
    names = [SYSTEM, *voice_offers()]
    name = SYSTEM if text.strip().lower() == "pyttsx3" else text.strip().lower()
    if name not in names:
        raise ValueError(f"{text!r} is not a voice: choose from {', '.join(names)}")
    return name
