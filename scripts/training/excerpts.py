"""A phrase at a loud table, as the second pass gets it, with its text."""

import re
from collections import deque

import numpy as np
from corpus import Clip
from rooms import Rooms
from scenes import nearest
from talkers import CORPORA, Talkers, level, some_words

from voicecoach import Referee, load_team
from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.mel import BANDS, HOP, mel_power
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP, Network
from voicecoach.hearing.spotter.streams import WINDOW_STEPS

# Whisper must go on expecting any word, so the corpora with many words get more of the talk.
WRITTEN_CORPORA = CORPORA | {"books": 0.3, "sentences": 0.25, "words": 0.03, "stamps": 0.0}
# The share of phrases with a game word that is kept. With all of them, "shoes" became "shoot".
_GAME_WORDS_KEPT = 0.1
_STEP = FRAMES_PER_STEP * HOP
_LONGEST_SECONDS = 8
_REMEMBERED = 300
# What the English Whisper can write, less numerals, which say nothing of how they were read.
_LATIN = re.compile("[ -/:-ɏ]+")


class Excerpts:
    def __init__(self, talkers: Talkers, spotter: Network, chance: np.random.Generator) -> None:
        self._talkers, self._spotter, self._chance = talkers, spotter, chance
        self._rooms = Rooms(talkers, chance)
        heard = Referee(load_team("brazil")).vocabulary
        self._game_words = {*heard.watched, *heard.cues}
        self._earlier = deque[Samples](maxlen=_REMEMBERED)

    def excerpt(self) -> tuple[Samples, str]:
        """Its mel power, with any rival masked out as the spotter would."""
        chance, rooms = self._chance, self._rooms
        voice, text = self._voice()
        self._earlier.append(voice)
        has_a_rival = chance.random() < 0.35
        sound = voice + rooms.background(len(voice), nearest_db=5 + 6 * has_a_rival)
        if chance.random() < 0.25:
            sound += self._other(len(voice), -chance.uniform(8, 16))
        if has_a_rival:
            sound += self._other(len(voice), np.clip(chance.normal(-1, 4), -8, 6))
        power = mel_power(rooms.overloaded(sound))
        return self._without_the_rival(power, mel_power(voice)) if has_a_rival else power, text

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
        sound = self._rooms.echoed(np.pad(sound, (0, -len(sound) % _STEP)))
        return sound / level(sound), "".join(_as_a_sentence(clip.text) for clip in clips)

    def _is_wanted(self, clip: Clip) -> bool:
        is_short = len(clip.sound) < _LONGEST_SECONDS * RATE
        kept = (
            _GAME_WORDS_KEPT
            if self._game_words.intersection(re.findall(r"\w+", clip.text.lower()))
            else 1
        )
        return is_short and bool(_LATIN.fullmatch(clip.text)) and self._chance.random() < kept

    def _other(self, size: int, decibels: float) -> Samples:
        """Another voice, which may begin or end anywhere."""
        drawn = self._chance.integers(len(self._earlier), size=2 + size // RATE)
        talk = np.concatenate([self._earlier[number] for number in drawn])
        talk = np.resize(np.roll(talk, self._chance.integers(len(talk))), size)
        return talk * np.float32(10 ** (decibels / 20))

    def _without_the_rival(self, power: Samples, voice: Samples) -> Samples:
        steps, parts = len(power) // FRAMES_PER_STEP, []
        for window in np.array_split(np.arange(steps), -(-steps // WINDOW_STEPS)):
            mixed, own = (
                each.reshape(steps, -1)[window].reshape(-1, BANDS) for each in (power, voice)
            )
            parts.append(nearest(mixed * (1 - self._spotter(mixed)[1]), own))
        return np.concatenate(parts)


def _as_a_sentence(text: str) -> str:
    """One corpus is all in capitals."""
    text = re.sub(r"\bi\b", "I", text.lower()) if text.isupper() else text
    return f" {text[0].upper()}{text[1:]}".rstrip(".,!?;:") + "."
