"""Step 1b: people's voices (see the README), as corpora."""

import argparse
import csv
import gzip
import random
import re
from collections.abc import Iterator
from pathlib import Path

import av
import numpy as np
from corpus import Clip, write_corpus
from phones import ipa, phones

from voicecoach.audio.files import read_whole
from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import mel_power
from voicecoach.hearing.whisper.model import WhisperModel
from voicecoach.hearing.whisper.transcript import Transcript

_STAMP_LANGUAGES = ("bg", "ca", "da", "el", "es", "fr", "ro", "ru")
_STAMPS_EACH = 250
# Foreign fouls are measured on the Italian and Russian ones.
_PROMPT_ACCENTS = ("en-us", "es-419", "fr")
_RUSSIAN_SENTENCES = 180
_SURE = 0.7


def listed(folder: Path, whisper: Path, pack: str) -> Iterator[Clip]:
    """One pack of `clips.csv`. A clip with no text is labelled by Whisper, if it is sure."""
    model, sound = WhisperModel(whisper, "en"), read_whole(folder / f"{pack}.opus")
    with (folder / "clips.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["file"] == f"{pack}.opus"]
    for row in rows:
        clip, text = sound[int(row["start"]) :][: int(row["samples"])], row["text"]
        if not text:
            words = Transcript(model, mel_power(clip)).words
            is_sure = np.mean([word.confidence for word in words]) > _SURE
            text = " ".join(word.text for word in words) if is_sure else ""
        if text:
            yield _labelled(f"person:{pack}-{row['speaker']}", text, "en-us", clip)


def stamps(share: Path) -> Iterator[Clip]:
    """Tux Paint's pictures, named in other languages."""
    for language in _STAMP_LANGUAGES:
        files = sorted(share.glob(f"tuxpaint/stamps/**/*_desc_{language}.ogg"))
        for file in random.Random(0).sample(files, _STAMPS_EACH):
            texts = file.with_name(file.name.split("_desc")[0] + ".txt")
            pattern = re.compile(rf"^{language}\.utf8=(.+)", re.MULTILINE)
            if texts.exists() and (text := pattern.search(texts.read_text("utf-8"))):
                yield _labelled(f"stamps:{language}", text[1], language, read_whole(file))


def prompts(share: Path) -> Iterator[Clip]:
    """Asterisk's telephone prompts."""
    for accent in _PROMPT_ACCENTS:
        language = accent[:2]
        [script] = share.glob(f"doc/asterisk-core-sounds-{language}/core-sounds-*.txt.gz")
        lines = gzip.decompress(script.read_bytes()).decode()
        for name, text in re.findall(r"(?m)^(\S+): ([A-Za-z][a-zà-ü ',.]{1,80})$", lines):
            for file in share.glob(f"asterisk/sounds/{language}_*/{name}.g722"):
                yield _labelled(f"prompts:{language}", text, accent, read_g722(file))


def russian(share: Path) -> Iterator[Clip]:
    """The recordings of Festival's Russian voice. A plus marks a stress."""
    [script] = share.glob("festival/voices/russian/*/etc/txt.done.data")
    for name, text in re.findall(r'(\w+) "(.+)"', script.read_text("utf-8"))[:_RUSSIAN_SENTENCES]:
        sound = read_whole(script.parents[1] / "wav" / f"{name}.wav")
        yield _labelled("prompts:ru", text.replace("+", ""), "ru", sound)


def read_g722(file: Path) -> Samples:
    with av.open(file) as sound:
        return np.concatenate([f.to_ndarray()[0] for f in sound.decode(audio=0)]) / np.float32(
            2**15
        )


def _labelled(speaker: str, text: str, accent: str, sound: Samples) -> Clip:
    scaled = (sound / (np.abs(sound).max() + 1e-9)).astype(np.float16)
    return Clip(speaker, text, phones(ipa(text, accent), accent), scaled)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("people", type=Path, help="the folder with clips.csv and its packs")
    parser.add_argument("share", type=Path, help="usr/share of the unpacked Debian packages")
    parser.add_argument("whisper", type=Path, help="the converted model's folder")
    parser.add_argument("corpora", type=Path, help="the folder to write into")
    given = parser.parse_args()
    for pack in ("books", "sentences", "words", "digits"):
        write_corpus(given.corpora / f"{pack}.pkl", listed(given.people, given.whisper, pack))
    write_corpus(given.corpora / "stamps.pkl", stamps(given.share))
    write_corpus(given.corpora / "prompts.pkl", prompts(given.share))
    write_corpus(given.corpora / "russian.pkl", russian(given.share))


if __name__ == "__main__":
    main()
