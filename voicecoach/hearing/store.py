"""The folder of installed models. A model is in it whole or not at all."""

import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

from voicecoach.disk import move
from voicecoach.downloads import downloaded, put_in_place, workbench
from voicecoach.errors import VoicecoachError
from voicecoach.fetch import Advance, Warn
from voicecoach.hearing.catalogue import LIBRARIES, EngineName, Offer
from voicecoach.native import load_libraries

_VOSK_NAME = re.compile(r"vosk[-_]model[-_](?:small[-_])?([a-z]{2})(?![a-z])")
# Vosk names a few of its models by country.
_VOSK_COUNTRIES = {"cn": "zh", "vn": "vi", "kz": "kk", "ua": "uk"}


@dataclass(frozen=True)
class Model:
    """`language` is None for a Whisper that knows many, and a Vosk folder that does not tell."""

    name: str
    engine: EngineName
    language: str | None
    folder: Path


class ModelStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def installed(self) -> list[Model]:
        entries = sorted(self.folder.glob("[!.]*"))
        return [model for entry in entries if (model := _recognise(entry))]

    def get(self, offer: Offer, advance: Advance, warn: Warn = lambda _: None) -> Model:
        """Fetch, check and install a model, unless it is there."""
        target = self.folder / offer.folder
        converters = ("onnx", "safetensors") * (offer.engine == EngineName.WHISPER)
        load_libraries(*LIBRARIES[offer.engine], *converters)
        with workbench(self.folder) as bench:
            if not _recognise(target):
                with downloaded(offer.downloads, target, advance, warn) as files:
                    put_in_place(_build(offer, files, bench), target, bench)
        model = _recognise(target)
        assert model, "only a whole model is moved into place"
        return model

    def remove(self, model: Model) -> None:
        with workbench(self.folder) as bench:
            move(self.folder / model.name, bench / "removed")


def _recognise(entry: Path) -> Model | None:
    if (entry / "decoder.onnx").is_file() and (entry / "tokenizer.json").is_file():
        return Model(entry.name, EngineName.WHISPER, "en" if ".en" in entry.name else None, entry)
    # Unzipping often leaves the model one folder further down.
    for folder in (entry, *sorted(entry.glob("[!._]*"))):
        if (folder / "am" / "final.mdl").is_file() or (folder / "final.mdl").is_file():
            named = _VOSK_NAME.search(f"{entry.name} {folder.name}".lower())
            language = _VOSK_COUNTRIES.get(named[1], named[1]) if named else None
            return Model(entry.name, EngineName.VOSK, language, folder)
    return None


def _build(offer: Offer, files: Path, bench: Path) -> Path:
    built = bench / "built"
    built.mkdir()
    if offer.engine == EngineName.WHISPER:
        from voicecoach.hearing.spotter.convert import convert as convert_spotter
        from voicecoach.hearing.whisper.convert import convert

        convert(files, built)
        if offer.has_spotter:
            convert_spotter(files, built)
    else:
        with zipfile.ZipFile(next(files.glob("*.zip"))) as archive:
            archive.extractall(built)
    model = _recognise(built)
    if not model:
        raise VoicecoachError(f"The download of {offer.name} holds no model. Upgrade voicecoach.")
    return model.folder
