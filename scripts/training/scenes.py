"""A window of a loud table, as the network gets it, with what each voice in it said."""

from dataclasses import dataclass

import numpy as np
from rooms import Rooms
from scipy.signal import fftconvolve
from talkers import Talkers, level

from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.mel import FRAMES_PER_SECOND, HOP, log_mel, mel_power
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP, PHONES

# The sound before the window, whose echo reaches into it.
_LEAD = RATE // 4
_WORD_END_FRAMES = 3
_PHONE_REACH_FRAMES = 12


@dataclass(frozen=True)
class Voice:
    """By frame: the phone that is centred there, if any, and the power of its bands."""

    phones: np.ndarray
    sound: Samples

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


class Scenes:
    def __init__(self, talkers: Talkers, chance: np.random.Generator) -> None:
        self._talkers, self._chance, self._rooms = talkers, chance, Rooms(talkers, chance)

    def scene(self, frames: int) -> tuple[np.ndarray, ...]:
        """Its log-mel; and for each of two voices, its phones, its steps' phones and its mask."""
        chance, size = self._chance, frames * HOP
        count = chance.choice(3, p=[0.03, 0.55, 0.42])
        echo_db = chance.choice([-30, chance.uniform(-18, -4)], p=[0.25, 0.75])
        gains_db = [0, -min(abs(chance.normal(0, 4.5)), 8)][:count]
        voices = [self._voice(frames, gain_db, echo_db) for gain_db in gains_db]
        voices += [Voice(np.zeros(frames, int), np.zeros(size, np.float32))] * (2 - count)

        noise_db = chance.choice(
            [chance.uniform(25, 60), chance.uniform(7 + 5 * (count == 2), 25)], p=[0.25, 0.75]
        )
        rest = self._rooms.noise(size) * 10 ** (-noise_db / 20)
        if count and chance.random() < 0.35:
            # A player, or a rival further off: too soft to be worth hearing.
            rest += self._voice(frames, -chance.uniform(8, 16), echo_db + 4).sound
        mix = rest + voices[0].sound + voices[1].sound
        peak = np.abs(mix).max() / chance.choice([1, 1.5, 3], p=[0.7, 0.15, 0.15])
        powers = np.stack([mel_power(sound) for sound in (*(v.sound for v in voices), rest)])
        return (
            log_mel(mel_power(np.clip(mix, -peak, peak))),
            np.stack([voice.phones for voice in voices]),
            np.stack([voice.step_phones for voice in voices]),
            powers[:2] / (powers.sum(axis=0) + 1e-12),
        )

    def _voice(self, frames: int, gain_db: float, echo_db: float) -> Voice:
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
        sound = fftconvolve(sound, self._rooms.response(echo_db))[_LEAD + 32 :][: frames * HOP]
        return Voice(phones, sound * np.float32(10 ** (gain_db / 20) / max(level(sound), 0.2)))
