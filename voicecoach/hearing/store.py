"""The folder of installed models. A model is in it whole or not at all."""

import hashlib
import re
import shutil
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from voicecoach.errors import VoicecoachError
from voicecoach.hearing.catalogue import Download, EngineName, Offer

_TIMEOUT_SECONDS = 60
_VOSK_NAME = re.compile(r"vosk[-_]model[-_](?:small[-_])?([a-z]{2})(?![a-z])")
# Vosk names a few of its models by country.
_VOSK_COUNTRIES = {"cn": "zh", "vn": "vi", "kz": "kk", "ua": "uk"}


@dataclass(frozen=True)
class Model:
    """`language` is None for Whisper, and for a Vosk folder whose name does not tell."""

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

    def get(self, offer: Offer, advance: Callable[[int], None]) -> Model:
        """Fetch, check and install a model. `advance` is told of each so many bytes."""
        target = self.folder / offer.folder
        with self._workbench() as bench:
            if not _recognise(target):
                for download in offer.downloads:
                    _fetch(download, bench, advance)
                built = _build(offer, bench)
                if target.exists():
                    target.rename(bench / "incomplete")
                built.rename(target)
        model = _recognise(target)
        assert model, "only a whole model is moved into place"
        return model

    def remove(self, model: Model) -> None:
        with self._workbench() as bench:
            (self.folder / model.name).rename(bench / "removed")

    @contextmanager
    def _workbench(self) -> Iterator[Path]:
        """A hidden folder, cleared before use too in case the last program there was killed."""
        bench = self.folder / ".unfinished"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / ".lock"):
                shutil.rmtree(bench, ignore_errors=True)
                bench.mkdir()
                try:
                    yield bench
                finally:
                    shutil.rmtree(bench, ignore_errors=True)
        except OSError as error:
            raise VoicecoachError(
                f"Cannot write to {self.folder} ({error.strerror}). "
                "Make room there, or set VOICECOACH_MODELS to another folder."
            ) from error


def _recognise(entry: Path) -> Model | None:
    if (entry / "model.bin").is_file() and (entry / "tokenizer.json").is_file():
        return Model(entry.name, EngineName.WHISPER, None, entry)
    # Unzipping often leaves the model one folder further down.
    for folder in (entry, *sorted(entry.glob("[!._]*"))):
        if (folder / "am" / "final.mdl").is_file() or (folder / "final.mdl").is_file():
            named = _VOSK_NAME.search(f"{entry.name} {folder.name}".lower())
            language = _VOSK_COUNTRIES.get(named[1], named[1]) if named else None
            return Model(entry.name, EngineName.VOSK, language, folder)
    return None


def _fetch(download: Download, folder: Path, advance: Callable[[int], None]) -> None:
    import requests

    name = download.url.rpartition("/")[2]
    digest, size = hashlib.sha256(), 0
    try:
        with (
            requests.get(download.url, stream=True, timeout=_TIMEOUT_SECONDS) as response,
            (folder / name).open("wb") as file,
        ):
            response.raise_for_status()
            for chunk in response.iter_content(1 << 18):
                size += file.write(chunk)
                digest.update(chunk)
                advance(len(chunk))
                if size > download.size_bytes:
                    break
    except requests.RequestException as error:
        status = error.response.status_code if error.response is not None else None
        cause = f"the server answered {status}" if status else "the connection failed"
        raise VoicecoachError(
            f"Could not fetch {download.url}: {cause}. Check your internet and try again."
        ) from error
    if digest.hexdigest() != download.sha256:
        raise VoicecoachError(f"{name} failed its checksum, so nothing was installed. Try again.")


def _build(offer: Offer, bench: Path) -> Path:
    built = bench / "built"
    built.mkdir()
    if offer.engine == EngineName.WHISPER:
        from voicecoach.hearing.whisper_convert import convert

        convert(bench, built)
    else:
        with zipfile.ZipFile(next(bench.glob("*.zip"))) as archive:
            archive.extractall(built)
    model = _recognise(built)
    if not model:
        raise VoicecoachError(f"The download of {offer.name} holds no model. Upgrade voicecoach.")
    return model.folder
