"""A word from each of many people, as the voiceprint network gets it at a loud table.

Most are simulated in mel spectrograms, which is quick enough that none is ever heard twice. With
only a store of words to draw on, the network learns the words by heart and not the voices.
"""

from collections import deque
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import soxr
import torch
from scenes import Scenes, nearest
from scipy.ndimage import binary_dilation
from talkers import Talker, Talkers, raised
from torch import Tensor
from torch.nn import functional

from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.mel import BANDS, mel_power
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP, Network
from voicecoach.hearing.spotter.streams import WINDOW_STEPS

# Each speed makes another person. Shouting does not.
_SPEEDS, _SHOUTED_SHARE = (1, 0.9, 1.1, 1.21), 0.25
_FEWEST_SECONDS, _MOST_SECONDS = 2.5, 100
# These have several speakers, or one who is also under another name.
_NOT_ONE_PERSON = ("stamps", "robot", "prompts:es")
# A word reaches this far beyond the middles of its phones.
_MARGIN_FRAMES = 8
_WORDS_A_SCENE, _REMEMBERED = 10, 20_000
_CHANCE = np.random.default_rng(0)


class People(Talkers):
    """Those who said enough to be known by."""

    def __init__(self, model: Path, aligned: Path) -> None:
        super().__init__(aligned, _CHANCE)
        self._talk: list[Tensor] = []
        self.numbers: dict[tuple[str, float], int] = {}
        for name, clips in self.speakers.items():
            seconds = np.cumsum([len(clip.sound) for clip in clips]) / RATE
            if seconds[-1] > _FEWEST_SECONDS and not name.startswith(_NOT_ONE_PERSON):
                enough = clips[: np.searchsorted(seconds, _MOST_SECONDS) + 1]
                sounds = [_maybe_shouted(clip.sound.astype(np.float32)) for clip in enough]
                for speed in _SPEEDS:
                    self.numbers[name, speed] = len(self._talk)
                    self._talk.append(torch.cat([_voiced(sound, speed) for sound in sounds]))
        self._talkers = [Talker(self.speakers[name], speed) for name, speed in self.numbers]
        # Those who said little come less often, or their few words would be learned by heart.
        shares = np.sqrt([len(talk) for talk in self._talk])
        self._shares = shares / shares.sum()
        self._spotter, self._scenes = Network(model), Scenes(self, _CHANCE)
        self._masked = deque[tuple[Tensor, int]](maxlen=_REMEMBERED)

    def talker(self) -> Talker:
        return self._talkers[_CHANCE.choice(len(self._talkers), p=self._shares)]

    def simulated(self, count: int, frames: int) -> tuple[Tensor, Tensor]:
        """Words, and whose they are."""
        who = _CHANCE.choice(len(self._talk), count, p=self._shares)
        voice = _in_a_room(_cut([self._talk[person] for person in who], frames))
        # Each is the rival of the next in the batch, coming or going.
        rival = voice.roll(1, 0) * _gains(count, -15, 3) * (torch.rand(count, 1, 1) < 0.5)
        rival = rival * _smooth(count, frames, 3, 1).mul(3).add(1).sigmoid()
        babble = voice.roll(2, 0).mean(1, keepdim=True) * torch.rand_like(voice).square() * 3
        noise = rival + babble * _gains(count, -40, -6)
        # The spotter's masks are blurred, and sometimes wrong.
        own, rest = (functional.avg_pool2d(each, 3, 1, 1) for each in (voice, noise))
        errors = (1.5 * _smooth(count, frames, frames // 8, 12)).exp()
        mask = own / (own + rest * errors + 1e-12)
        heard = (voice + noise) * torch.where(torch.rand(count, 1, 1) < 0.9, mask, 1)
        return heard + 1e-12, torch.from_numpy(who)

    def masked(self, count: int, frames: int) -> tuple[Tensor, Tensor]:
        """The same, from the spotter's own scenes and through its own masks."""
        for _ in range(count // _WORDS_A_SCENE):
            self._hear_a_scene()
        drawn = _CHANCE.integers(len(self._masked), size=count)
        talk, who = zip(*(self._masked[number] for number in drawn), strict=True)
        return _cut(talk, frames) * 10 ** (_smooth(count, frames, 4, 10) / 5), torch.tensor(who)

    def _hear_a_scene(self) -> None:
        scene = self._scenes.scene(WINDOW_STEPS * FRAMES_PER_STEP)
        streams = scene.power * self._spotter(scene.power)[1]
        for voice, true_mask in zip(scene.voices, scene.masks, strict=True):
            talking = binary_dilation(voice.phones, iterations=_MARGIN_FRAMES)
            heard = nearest(streams, scene.power * true_mask)[talking]
            if (np.sqrt(heard) * (true_mask[talking] - 0.4)).sum() > 0:
                who = self.numbers[voice.talker.clips[0].speaker, voice.talker.speed]
                self._masked.append((torch.from_numpy(heard).bfloat16(), who))


def _cut(talk: Sequence[Tensor], frames: int) -> Tensor:
    """What is too short is said again."""
    starts = (_CHANCE.integers(max(len(each) - frames, 0) + 1) for each in talk)
    rows = (start + np.arange(frames) for start in starts)
    power = torch.stack([each[at % len(each)] for each, at in zip(talk, rows, strict=True)]).float()
    return power / (power.sum(2, keepdim=True).amax(1, keepdim=True) + 1e-12) + 1e-12


def _maybe_shouted(sound: Samples) -> Samples:
    if _CHANCE.random() < _SHOUTED_SHARE and len(sound) < 4 * RATE:
        return raised(sound, _CHANCE.uniform(1.1, 1.5), 1)
    return sound


def _voiced(sound: Samples, speed: float) -> Tensor:
    power = mel_power(soxr.resample(sound, RATE * speed, RATE, "LQ"))
    levels = np.convolve(power.sum(axis=1), np.ones(11), "same")
    return torch.from_numpy(power[levels > levels.max() / 300]).bfloat16()


def _gains(count: int, least_db: float, most_db: float) -> Tensor:
    return 10 ** (torch.empty(count, 1, 1).uniform_(least_db, most_db) / 10)


def _smooth(count: int, frames: int, times: int, bands: int) -> Tensor:
    """Noise that takes only so many values along each axis, and slides between them."""
    values = torch.randn(count, 1, times, bands)
    return functional.interpolate(values, (frames, BANDS), mode="bilinear", align_corners=True)[
        :, 0
    ]


def _in_a_room(power: Tensor) -> Tensor:
    count, frames, _ = power.shape
    lags = torch.arange(frames)[:, None] - torch.arange(frames)
    decay = torch.empty(count, 1, 1).uniform_(0.15, 0.6)
    echo = (decay * (-decay * lags.abs()).exp() * (lags > 0)) @ power
    tone = _smooth(count, 1, 1, 8)
    tilt = torch.randn(count, 1, 1) * torch.linspace(-1, 1, BANDS)
    heard = power + echo * _gains(count, -22, -3) * torch.rand_like(echo) * 2
    return heard * 10 ** ((2 * tone + 3 * tilt) / 10)
