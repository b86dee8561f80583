"""A window of a loud table, as the network gets it, with what each voice in it said."""

from collections import defaultdict, deque
from dataclasses import dataclass, replace

import numpy as np
from rooms import Rooms
from talkers import Talker, Talkers, level

from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.mel import FRAMES_PER_SECOND, HOP, mel_power
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP, PHONES

# The sound before the window, whose echo reaches into it.
_LEAD = RATE // 4
_WORD_END_FRAMES = 3
_PHONE_REACH_FRAMES = 12
_REMEMBERED = 600


@dataclass(frozen=True)
class Voice:
    """By frame: the phone that is centred there, if any, and the power of its bands."""

    talker: Talker
    phones: np.ndarray
    sound: Samples
    power: Samples

    def louder(self, decibels: float) -> "Voice":
        gain = float(10 ** (decibels / 20))
        return replace(self, sound=self.sound * gain, power=self.power * gain**2)

    @property
    def step_phones(self) -> np.ndarray:
        """The phone nearest to each step, or none if all are far."""
        centres = np.flatnonzero(self.phones > PHONES.index(" "))
        steps = np.arange(FRAMES_PER_STEP // 2, len(self.phones), FRAMES_PER_STEP)
        if not len(centres):
            return np.zeros_like(steps)
        distances = np.abs(steps[:, None] - centres)
        nearest = self.phones[centres[distances.argmin(axis=1)]]
        return nearest * (distances.min(axis=1) <= _PHONE_REACH_FRAMES)


@dataclass(frozen=True)
class Scene:
    """Its mel power, and each voice's share of that. Either of the two may be silent."""

    power: Samples
    voices: list[Voice]
    masks: Samples


def nearest(powers: Samples, voice: Samples) -> Samples:
    """Of the streams' spectrograms, the one that is most like a voice's."""
    return min(powers, key=lambda each: np.square(each**0.3 - voice**0.3).sum())


class Scenes:
    def __init__(self, talkers: Talkers, chance: np.random.Generator) -> None:
        self._talkers, self._chance, self._rooms = talkers, chance, Rooms(talkers, chance)
        # A voice is dear to make, so it also comes back, cutting in on another.
        self._earlier: dict[int, deque[Voice]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))

    def scene(self, frames: int) -> Scene:
        chance, size, earlier = self._chance, frames * HOP, self._earlier[frames]
        count = chance.choice(3, p=[0.02, 0.45, 0.53]) if earlier else 1
        new = self._voice(frames)
        rival, player = (earlier[chance.integers(len(earlier))] if earlier else new for _ in "12")
        gains_db = chance.permutation([0, -min(abs(chance.normal(0, 4.5)), 8)]) * (count == 2)
        voices = [*map(Voice.louder, (new, rival)[:count], gains_db)]
        voices += [replace(new, phones=0 * new.phones).louder(-np.inf)] * (2 - count)

        rest = self._rooms.background(size, nearest_db=7 + 5 * (count == 2))
        if earlier and count and chance.random() < 0.4:
            # A player, or a rival further off: too soft to be worth hearing.
            rest += player.louder(-chance.uniform(6 if count == 2 else 8, 16)).sound
        earlier.append(new)
        powers = np.stack([*(voice.power for voice in voices), mel_power(rest)])
        sound = self._rooms.overloaded(rest + voices[0].sound + voices[1].sound)
        return Scene(mel_power(sound), voices, powers[:2] / (powers.sum(axis=0) + 1e-12))

    def _voice(self, frames: int) -> Voice:
        """Phrases with gaps. The window may open and close in the middle of one."""
        chance, talker = self._chance, self._talkers.talker()
        sound, phones = np.zeros(_LEAD + frames * HOP, np.float32), np.zeros(frames, int)
        at = None
        while at is None or at < len(sound) - RATE // 10:
            phrase = self._talkers.phrase(talker)
            if at is None:
                at = _LEAD + round(chance.uniform(-0.35 * len(phrase.sound), 0.4 * frames * HOP))
            part = phrase.sound[max(-at, 0) : len(sound) - at]
            sound[max(at, 0) :][: len(part)] = part * 10 ** (chance.normal(0, 1.5) / 20)
            frame = -np.inf
            for phone, time in zip(phrase.phones, phrase.times + (at - _LEAD) / RATE, strict=True):
                due = round(time * FRAMES_PER_SECOND) + _WORD_END_FRAMES * (phone == " ")
                if 0 <= (frame := max(due, frame + 1)) < frames:
                    phones[frame] = PHONES.index(phone)
            at += len(phrase.sound) + round(chance.exponential(0.35) * RATE)
        sound = self._rooms.echoed(sound)[_LEAD:]
        sound /= max(level(sound), 0.2)
        return Voice(talker, phones, sound, mel_power(sound))
