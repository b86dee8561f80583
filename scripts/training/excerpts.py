"""Phrases at a loud table, as the second pass gets them, with their text."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from corpus import Clip
from device import BATCH_SCALE, DEVICE
from mixing import background, gain, mel_power, nearest, recorded, sometimes, uniform
from network import Network
from rooms import Rooms
from talkers import CORPORA, Talkers, level, some_words
from torch import Tensor

from voicecoach import Referee, load_team
from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.mel import HOP
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP

# Whisper must go on expecting any word, so the corpora with many words get more of the talk.
WRITTEN_CORPORA = CORPORA | {"books": 0.3, "sentences": 0.25, "words": 0.03, "stamps": 0.0}
# The share of phrases with a game word that is kept. With all of them, "shoes" became "shoot".
_GAME_WORDS_KEPT = 0.1
_STEP = FRAMES_PER_STEP * HOP
_LONGEST_SECONDS = 8
# Those in a batch are about as long as each other.
_BATCH_SAMPLES, _SORTED = 12 * BATCH_SCALE * RATE, 80 * BATCH_SCALE
# What the English Whisper can write, less numerals, which say nothing of how they were read.
_LATIN = re.compile("[ -/:-ɏ]+")


class Excerpts(NamedTuple):
    sound: Tensor
    noise: Tensor
    tokens: Tensor

    def heard(self, spotter: Network, others: "Excerpts") -> Tensor:
        """Their mel power, less whatever the spotter takes for another voice."""
        count, sound, noise = len(self.sound), self.sound.float(), self.noise.float()
        has_a_rival = sometimes(count, 0.35)
        rival_db = (torch.randn(count, 1, device=DEVICE) * 4 - 1).clamp(-8, 6)
        rest = background(noise.roll(np.random.randint(count), 0), 4 + 6 * has_a_rival)
        rest += self._talk(others) * gain(uniform(count, -16, -7)) * sometimes(count, 0.25)
        rest += self._talk(others) * gain(rival_db) * has_a_rival
        power = recorded(sound + rest)
        return nearest(power[:, None] * (1 - spotter.masks(power)), mel_power(sound))

    def _talk(self, others: "Excerpts") -> Tensor:
        """Other voices, which may begin or end anywhere."""
        (count, size), talk = self.sound.shape, others.sound.flatten().float()
        starts = uniform(count, 0, len(talk)).long()
        return talk[(starts + torch.arange(size, device=DEVICE)) % len(talk)]


class Readers:
    """`tokens` makes one batch of several texts."""

    def __init__(
        self, talkers: Talkers, tokens: Callable[[list[str]], Tensor], chance: np.random.Generator
    ) -> None:
        self._talkers, self._tokens, self._chance = talkers, tokens, chance
        heard = Referee(load_team("brazil")).vocabulary
        self._game_words = {*heard.watched, *heard.cues}

    def batches(self) -> Iterator[Excerpts]:
        while True:
            rooms = Rooms(self._talkers, self._chance, crowds=(5, 10, 16))
            drawn = sorted((self._voice() for _ in range(_SORTED)), key=lambda each: len(each[0]))
            while drawn:
                size = len(drawn[-1][0]) + -len(drawn[-1][0]) % _STEP
                count = max(_BATCH_SAMPLES // size, 1)
                drawn, batch = drawn[:-count], drawn[-count:]
                sounds = [rooms.echoed(np.pad(each, (0, size - len(each)))) for each, _ in batch]
                parts = [each / level(each) for each in sounds], [rooms.noise(size) for _ in batch]
                tokens = self._tokens([text for _, text in batch])
                yield Excerpts(*(torch.from_numpy(np.float16(each)) for each in parts), tokens)

    def _voice(self) -> tuple[Samples, str]:
        """A few are whole sentences, so that it does not forget them."""
        chance, clips = self._chance, []
        while not clips or not all(map(self._is_wanted, clips)):
            talker, is_whole = self._talkers.talker(), chance.random() < 0.03
            count = 1 + (chance.random() < 0.08)
            clips = [self._talkers.phrase(talker, is_whole=is_whole) for _ in range(count)]
            while chance.random() < 0.5:
                # Many a shout is a word or two.
                clips = [some_words(clip, chance) for clip in clips]
        pauses = chance.integers(RATE // 5, size=(count, 2))
        sound = np.concatenate([*map(np.pad, (clip.sound for clip in clips), pauses)])
        return sound, "".join(_as_a_sentence(clip.text) for clip in clips)

    def _is_wanted(self, clip: Clip) -> bool:
        is_short = len(clip.sound) < _LONGEST_SECONDS * RATE
        words = re.findall(r"\w+", clip.text.lower())
        kept = 1 if self._game_words.isdisjoint(words) else _GAME_WORDS_KEPT
        return is_short and bool(_LATIN.fullmatch(clip.text)) and self._chance.random() < kept


def _as_a_sentence(text: str) -> str:
    """One corpus is all in capitals."""
    text = re.sub(r"\bi\b", "I", text.lower()) if text.isupper() else text
    return f" {text[0].upper()}{text[1:]}".rstrip(".,!?;:") + "."
