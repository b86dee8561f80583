"""A loud room to put clean clips in: its echo, its babble and another coach.

Levels compare the loudest eighth of a second of each sound.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Self

import numpy as np
import soxr

from voicecoach.audio.sound import RATE, Samples
from voicecoach.benchmark.clips import Clip, read_start
from voicecoach.errors import VoicecoachError

ECHO_DB = -10
RIVAL_DB = -9
# Speech is over when it has fallen this far below its loudest.
_AUDIBLE_DB = -30
_HISS_DB = -80
_MOMENT = RATE // 8
_ECHO_SECONDS = 0.6
_BABBLE_SECONDS = 30
_BABBLERS = 14
_MOST_NOISE_SECONDS = 120
# A shout overloads a cheap microphone, so one clip in three is driven past full scale.
_PEAKS = (0.3, 0.8, 2.0)


class Condition(StrEnum):
    QUIET = "quiet"
    PARTY = "party"
    RIVAL = "rival"


BABBLE_DB = {Condition.PARTY: -10, Condition.RIVAL: -18}


@dataclass(frozen=True)
class Room:
    """The noise is kept at a level of 1."""

    noise: Samples

    @classmethod
    def with_noise(cls, path: Path) -> Self:
        noise = read_start(path, _MOST_NOISE_SECONDS).astype(np.float32)
        if len(noise) < RATE or not noise.any():
            raise VoicecoachError(f"{path}: needs at least a second of noise in it.")
        return cls(_levelled(noise))

    @classmethod
    def with_babble(cls, clips: Sequence[Clip]) -> Self:
        """A crowd made of these voices, played backwards so that it says no word."""
        chance = np.random.default_rng(0)
        voices = [at_level(trimmed(clip.sound()), 1)[::-1] for clip in clips]
        babble = np.zeros(_BABBLE_SECONDS * RATE, np.float32)
        for _ in range(_BABBLERS):
            talk = np.concatenate([voices[index] for index in chance.permutation(len(voices))])
            talk = soxr.resample(talk, RATE, RATE * chance.uniform(0.85, 1.2), "LQ")
            babble += np.resize(talk, len(babble)) * np.float32(chance.uniform(0.4, 1))
        return cls(_levelled(_echo(babble)[: len(babble)]))

    def noise_from(self, position: int, length: int) -> Samples:
        return self.noise.take(np.arange(position, position + length), mode="wrap")

    def stage(self, clip: Clip, condition: Condition, rivals: Sequence[Clip]) -> Samples:
        """The clip as a microphone would get it, and the same on every run."""
        chance = np.random.default_rng(zlib.crc32(f"{clip.name}/{condition}".encode()))
        voice = np.pad(clip.sound(), (RATE // 3, RATE // 2))
        if condition == Condition.QUIET:
            return voice + chance.normal(0, gain(_HISS_DB), len(voice)).astype(np.float32)
        sound = with_echo(at_level(voice, 1))[: len(voice)]
        noise = self.noise_from(int(chance.integers(len(self.noise))), len(sound))
        sound += noise * gain(BABBLE_DB[condition])
        if condition == Condition.RIVAL:
            shouts = [rivals[index].sound() for index in chance.integers(len(rivals), size=4)]
            talk = np.concatenate([at_level(trimmed(shout), gain(RIVAL_DB)) for shout in shouts])
            sound += np.resize(talk, len(sound))
        peak = float(chance.choice(_PEAKS)) / max(float(np.abs(sound).max()), 1e-9)
        return np.asarray(np.clip(sound * peak, -1, 1), np.float32)


def gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def level(sound: Samples) -> float:
    return float(_levels(sound, _MOMENT).max(initial=1e-9))


def at_level(sound: Samples, wanted: float) -> Samples:
    return sound * np.float32(wanted / level(sound))


def trimmed(sound: Samples) -> Samples:
    """From its first audible hundredth of a second to its last."""
    step = RATE // 100
    levels = _levels(sound, step)
    audible = np.flatnonzero(levels >= levels.max() * gain(_AUDIBLE_DB))
    return sound[audible[0] * step : (audible[-1] + 1) * step]


def with_echo(voice: Samples) -> Samples:
    """Longer than the voice, by the time that the room rings on."""
    sound = at_level(_echo(voice), level(voice) * gain(ECHO_DB))
    sound[: len(voice)] += voice
    return sound


def _echo(sound: Samples) -> Samples:
    """Reflections that begin after 10 ms and die away by 60 dB."""
    time = np.arange(round(_ECHO_SECONDS * RATE)) / RATE
    reflections = np.random.default_rng(0).normal(size=len(time)) * (time > 0.01)
    reflections *= 1000 ** (-time / _ECHO_SECONDS)
    length = len(sound) + len(time)
    size = 1 << length.bit_length()
    spectrum = np.fft.rfft(sound, size) * np.fft.rfft(reflections, size)
    return np.fft.irfft(spectrum)[:length].astype(np.float32)


def _levels(sound: Samples, step: int) -> Samples:
    steps = np.pad(sound, (0, -len(sound) % step)).reshape(-1, step)
    return np.asarray(np.sqrt(np.square(steps).mean(axis=1)), np.float32)


def _levelled(noise: Samples) -> Samples:
    """By a typical two seconds of it, so that one dropped plate does not quieten the rest."""
    stretches = np.array_split(noise, max(len(noise) // (2 * RATE), 1))
    return noise / np.float32(np.median([level(each) for each in stretches if each.any()]))
