"""People to put in a scene: a speaker of the corpora, with a changed voice, saying phrases."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import parselmouth
import soxr
from corpus import Clip, read_corpus
from phones import ipa, phones
from scipy.ndimage import uniform_filter1d

from voicecoach.audio.sound import RATE, Samples

CORPORA = {
    **{"kokoro": 0.07, "lone": 0.32, "calls": 0.5, "piper": 0.07, "robots": 0.03},
    **{"books": 0.18, "sentences": 0.17, "words": 0.15, "digits": 0.01},
    **{"stamps": 0.06, "prompts": 0.045, "russian": 0.02},
}
_FADE = np.linspace(0, 1, RATE // 100, dtype=np.float32)
_LONG_SECONDS, _CHILDREN = 1.8, 0.12


@dataclass(frozen=True)
class Talker:
    """Playing at another `speed` moves pitch and formants together, and makes another person."""

    clips: list[Clip]
    speed: float
    number: int = 0


class Talkers:
    """`corpora` gives each one's share of the talk."""

    def __init__(
        self,
        folder: Path,
        chance: np.random.Generator,
        kept_apart: bool = False,
        corpora: Mapping[str, float] = CORPORA,
    ) -> None:
        self._chance = chance
        self.speakers: dict[str, list[Clip]] = defaultdict(list)
        self._drawn: list[Clip] = []
        shares: list[float] = []
        for name, share in corpora.items():
            clips = [
                c for c in read_corpus(folder / f"{name}.pkl") if c.is_kept_apart == kept_apart
            ]
            if not clips:
                continue
            # Or the few words that a thousand people say would be heard in everything.
            said = Counter(clip.text for clip in clips)
            weights = np.array([len(clip.sound) / said[clip.text] ** 0.5 for clip in clips])
            shares += list(share * weights / weights.sum())
            self._drawn += clips
        for clip in self._drawn:
            self.speakers[clip.speaker].append(clip)
        self._bounds = np.cumsum(shares) / sum(shares)

    def talker(self) -> Talker:
        chance = self._chance
        speaker = self._drawn[np.searchsorted(self._bounds, chance.random())].speaker
        is_a_child = chance.random() < _CHILDREN
        speed = chance.uniform(1.1, 1.55) if is_a_child else max(chance.normal(1, 0.08), 0.82)
        return Talker(self.speakers[speaker], speed)

    def phrase(self, talker: Talker, shouting: float = 0.2, is_whole: bool = False) -> Clip:
        """At a level of 1. `shouting` is the chance that its pitch and pace are changed."""
        chance = self._chance
        clip = talker.clips[chance.integers(len(talker.clips))]
        if len(clip.sound) > _LONG_SECONDS * RATE and not is_whole:
            clip = some_words(clip, chance)
        sound = clip.sound.astype(np.float32)
        if chance.random() < shouting and len(sound) > RATE // 5:
            sound = raised(sound, chance.uniform(1, 1.7), chance.uniform(0.9, 1.4))
        sound = soxr.resample(sound, RATE * talker.speed, RATE, "LQ")
        sound *= 10 ** (np.linspace(0, chance.normal(0, 3), len(sound), dtype=np.float32) / 20)
        if chance.random() < shouting:
            sound = with_weak_consonants(sound, chance.uniform(0.2, 0.7))
        if chance.random() < shouting:
            # A shout is denser than speech.
            sound = np.tanh(sound / (np.abs(sound).max() + 1e-9) * chance.uniform(1, 4))
        times = clip.times * len(sound) / len(clip.sound)
        return replace(clip, sound=sound / level(sound), times=times)


def some_words(clip: Clip, chance: np.random.Generator) -> Clip:
    """A run of its words, cut where it is quietest between them."""
    edges = [0, *(n + 1 for n, phone in enumerate(clip.phones) if phone == " ")]
    count = min(int(chance.choice([1, 2, 3, 4, 5, 6, 8, 10])), len(edges) - 1)
    word = chance.integers(len(edges) - count)
    first, stop = edges[word], edges[word + count]
    start, end = _cut(clip, first, -0.25), _cut(clip, stop, 0.35)
    if end - start < RATE // 5:
        return clip
    sound = clip.sound[start:end].astype(np.float32)
    sound[: len(_FADE)] *= _FADE
    sound[-len(_FADE) :] *= _FADE[::-1]
    text = " ".join(clip.text.split()[_words_before(clip, first) : _words_before(clip, stop)])
    return Clip(
        clip.speaker, text, clip.phones[first:stop], sound, clip.times[first:stop] - start / RATE
    )


def _words_before(clip: Clip, phone: int) -> int:
    words = clip.text.split()
    if len(words) == clip.phones.count(" "):
        return clip.phones.count(" ", 0, phone)
    # eSpeak has run some together, as in "of the".
    lengths = (
        len(phones(ipa(" ".join(words[:n]), "en-us"), "en-us")) for n in range(len(words) + 1)
    )
    return int(np.abs(np.fromiter(lengths, int) - phone).argmin())


def level(sound: Samples) -> float:
    """Of its loudest eighth of a second."""
    frames = np.pad(sound, (0, -len(sound) % 2048)).reshape(-1, 2048)
    return float(np.sqrt(np.square(frames).mean(axis=1).max())) + 1e-9


def _cut(clip: Clip, phone: int, reach_seconds: float) -> int:
    """Before that phone, and within reach of the words that are kept."""
    if phone in (0, len(clip.phones)):
        return len(clip.sound) * bool(phone)
    before, after = clip.times[phone - 1 : phone + 1]
    if after - before > abs(reach_seconds) + 0.1:
        return round((reach_seconds + (before if reach_seconds > 0 else after)) * RATE)
    places = np.linspace(0.6 * before + 0.4 * after, after, 8) * RATE
    sound = clip.sound
    return min(map(int, places), key=lambda at: np.abs(sound[max(at - 80, 0) : at + 80]).sum())


def with_weak_consonants(sound: Samples, power: float) -> Samples:
    """In a shout the vowels grow far more than the consonants, which have little that is low."""
    low = uniform_filter1d(sound, RATE // 1500)
    envelope = uniform_filter1d(np.abs(low), RATE // 40)
    return sound * (envelope / (envelope.max() + 1e-9) + 0.05) ** power


def raised(sound: Samples, pitch: float, length: float) -> Samples:
    """By PSOLA, which leaves the formants where they were."""
    voice = parselmouth.Sound(sound.astype(np.float64), RATE)
    edit = parselmouth.praat.call(voice, "To Manipulation", 0.02, 75, 500)
    pitches, lengths = (
        parselmouth.praat.call(edit, f"Extract {tier} tier") for tier in ("pitch", "duration")
    )
    parselmouth.praat.call(pitches, "Multiply frequencies", 0, voice.duration, pitch)
    parselmouth.praat.call(lengths, "Add point", 0, length)
    parselmouth.praat.call([edit, pitches], "Replace pitch tier")
    parselmouth.praat.call([edit, lengths], "Replace duration tier")
    return (
        parselmouth.praat.call(edit, "Get resynthesis (overlap-add)").values[0].astype(np.float32)
    )
