"""Step 1a: say random phrases in synthetic voices."""

import argparse
import io
import random
import subprocess
import wave
from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path

import numpy as np
import onnxruntime
from corpus import VOICES_APART, Clip, write_corpus
from kokoro import Kokoro, trimmed
from phones import ipa, phones
from phrases import Phrase, Phrases
from piper import PiperVoice, SynthesisConfig

from voicecoach.audio.sound import RATE, Samples

# The accuracy figures are measured on these voices, so nothing is learned from them.
_MEASURED = (
    "af_bella af_kore af_sarah am_adam am_fenrir am_michael bf_emma bm_george "
    "ef_dora pf_dora em_alex pm_alex hm_omega im_nicola"
)
_ONE_THREAD = onnxruntime.SessionOptions()
_ONE_THREAD.intra_op_num_threads = 1
_GAP_SECONDS = 0.12
_BLENDS = 500


class Blends:
    """Kokoro's voices, and mixtures of them."""

    def __init__(self, folder: Path) -> None:
        files = folder / "model.onnx", folder / "tokenizer.json", folder / "voices"
        self._kokoro = Kokoro(*files, _ONE_THREAD)
        styles, chance = self._kokoro.styles, random.Random(0)
        free = [name for name in styles if name not in (*_MEASURED.split(), *VOICES_APART)]
        english = [name for name in free if name[0] in "ab"]
        self._styles = {name: styles[name] for name in (*free, *VOICES_APART)}
        for _ in range(_BLENDS):
            first, second, share = (
                chance.choice(english),
                chance.choice(free),
                chance.uniform(0.3, 0.6),
            )
            self._styles[f"{first}+{second}"] = (1 - share) * styles[first] + share * styles[second]

    def clips(self, phrases: Phrases, chance: random.Random) -> Iterator[Clip]:
        """Several phrases in one breath save most of the silence that it puts round each."""
        voice = chance.choice(self._voices())
        said = self._breath(phrases, "en" if voice[0] == "b" else "en-us", chance)
        text = " ".join(ipa(each.text, each.accent) + chance.choice("!!!.") for each in said)
        sound = self._kokoro.say(text, self._styles[voice], chance.uniform(0.9, 1.2))
        pieces = _between_pauses(sound)
        if len(pieces) == len(said) and not any("," in each.text for each in said):
            yield from (_clip(f"kokoro:{voice}", [p], s) for p, s in zip(said, pieces, strict=True))
        else:
            yield _clip(f"kokoro:{voice}", said, sound)

    def _voices(self) -> list[str]:
        return [*self._styles, *VOICES_APART * 3]

    def _breath(self, phrases: Phrases, accent: str, chance: random.Random) -> list[Phrase]:
        return [phrases.any(accent) for _ in range(chance.randint(1, 5))]


class LoneShouts(Blends):
    """A shout by itself is said quite differently from one among others."""

    def _breath(self, phrases: Phrases, accent: str, chance: random.Random) -> list[Phrase]:
        return [phrases.lone_shout(accent) if chance.random() < 0.75 else phrases.name(accent)]


class Calls(Blends):
    """Shouts and the built-in nations' names, for calibration alone."""

    def _voices(self) -> list[str]:
        return list(VOICES_APART)

    def _breath(self, phrases: Phrases, accent: str, chance: random.Random) -> list[Phrase]:
        return [phrases.call(accent)]


class Piper:
    def __init__(self, folder: Path) -> None:
        self._voices = []
        for file in sorted(folder.rglob("*.onnx")):
            voice = PiperVoice.load(file)
            voice.session = onnxruntime.InferenceSession(file, _ONE_THREAD)
            self._voices.append((file.stem, voice))

    def clips(self, phrases: Phrases, chance: random.Random) -> Iterator[Clip]:
        name, voice = chance.choice(self._voices)
        phrase = phrases.any(chance.choice(["en-us", "en-us", "en"]))
        ids = voice.phonemes_to_ids([*ipa(phrase.text, phrase.accent), chance.choice("!!.?")])
        manner = SynthesisConfig(length_scale=chance.uniform(0.85, 1.35))
        sound = trimmed(voice.phoneme_ids_to_audio(ids, manner), voice.config.sample_rate)
        yield _clip(f"piper:{name}", [phrase], sound)


class Robots:
    """Flite and eSpeak: poor voices, but many and free."""

    def __init__(self, folder: Path) -> None:
        pass

    def clips(self, phrases: Phrases, chance: random.Random) -> Iterator[Clip]:
        phrase = phrases.any("en-us")
        if phrase.accent == "en-us" and chance.random() < 0.8:
            voice = chance.choice(["slt", "rms", "awb", "kal16"])
            pace = f"duration_stretch={chance.uniform(0.85, 1.35)}"
            command = ["flite", "-voice", voice, "--setf", pace, "-o", "/dev/stdout", "-t"]
        else:
            variant = chance.choice(["", f"+{chance.choice('mf')}{chance.randint(1, 5)}"])
            voice = phrase.accent + variant
            command = ["espeak-ng", "--stdout", "-s", str(chance.randint(130, 190)), "-v", voice]
        done = subprocess.run([*command, f"{phrase.text}!"], capture_output=True, check=True)
        with wave.open(io.BytesIO(done.stdout)) as file:
            sound = np.frombuffer(file.readframes(30 * RATE), np.int16).astype(np.float32)
            yield _clip(f"robot:{voice}", [phrase], trimmed(sound, file.getframerate()))


def _clip(speaker: str, said: list[Phrase], sound: Samples) -> Clip:
    label = "".join(phones(ipa(each.text, each.accent), each.accent) for each in said)
    return Clip(speaker, "! ".join(each.text for each in said), label, sound.astype(np.float16))


def _between_pauses(sound: Samples) -> list[Samples]:
    audible = np.flatnonzero(np.abs(sound) > 0.015)
    gaps = np.flatnonzero(np.diff(audible) > _GAP_SECONDS * RATE)
    return np.split(sound, (audible[gaps] + audible[gaps + 1]) // 2)


def main() -> None:
    voices = {"kokoro": Blends, "lone": LoneShouts, "calls": Calls}
    voices |= {"piper": Piper, "robots": Robots}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("voices", choices=voices)
    parser.add_argument("folder", type=Path, help="the voices' models")
    parser.add_argument("published", type=Path, help="the folder of Whisper's own files")
    parser.add_argument("corpus", type=Path, help="the file to write")
    parser.add_argument("--clips", type=int, default=2000)
    parser.add_argument("--seed", default="", help="for another draw of phrases")
    given = parser.parse_args()
    chance = random.Random(given.voices + given.seed)
    phrases = Phrases(given.published / "tokenizer.json", chance)
    speaker = voices[given.voices](given.folder)
    clips = chain.from_iterable(speaker.clips(phrases, chance) for _ in count())
    write_corpus(given.corpus, islice(clips, given.clips))


if __name__ == "__main__":
    main()
