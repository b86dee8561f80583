"""A word from each of many people, as the voiceprint network gets it at a loud table.

Most are simulated in mel spectrograms, which is quick enough that none is ever heard twice. With
only a store of words to draw on, the network learns the words by heart and not the voices.
"""

from pathlib import Path

import numpy as np
import soxr
import torch
from device import DEVICE, Feed
from mixing import gain, mel_power, nearest, smooth, sometimes, uniform
from network import Network
from scenes import DUETS, SCENES, scenes, voices
from talkers import Talker, Talkers, raised
from torch import Tensor
from torch.nn import functional

from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.mel import BANDS
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP
from voicecoach.hearing.spotter.streams import WINDOW_STEPS

# Each speed makes another person. Shouting does not.
_SPEEDS, _SHOUTED_SHARE = (1, 0.9, 1.1, 1.21), 0.25
# The synthetic voices have much to say, and less to teach.
_FEWEST_SECONDS, _MOST_SECONDS, _MOST_SYNTHETIC_SECONDS = 2.5, 100, 25
# These have several speakers, or one who is also under another name.
_NOT_ONE_PERSON = ("stamps", "robot", "prompts:es")
# A word reaches this far beyond the middles of its phones.
_MARGIN_FRAMES = 8
NOBODY = -100


class People(Talkers):
    """Those who said enough to be known by."""

    def __init__(self, published: Path, aligned: Path, chance: np.random.Generator) -> None:
        super().__init__(aligned, chance)
        self.talkers: list[Talker] = []
        talk: list[Tensor] = []
        for name, clips in self.speakers.items():
            # The corpora come shortest first.
            chance.shuffle(clips)
            seconds = np.cumsum([len(clip.sound) for clip in clips]) / RATE
            if seconds[-1] > _FEWEST_SECONDS and not name.startswith(_NOT_ONE_PERSON):
                most = _MOST_SYNTHETIC_SECONDS if name.startswith("kokoro") else _MOST_SECONDS
                enough = clips[: np.searchsorted(seconds, most) + 1]
                sound = np.concatenate([self._maybe_shouted(clip.sound) for clip in enough])
                for speed in _SPEEDS:
                    self.talkers.append(Talker(clips, speed, len(talk)))
                    talk.append(_voiced(sound, speed))
        self._talk, self._lengths = torch.cat(talk), torch.tensor([*map(len, talk)], device=DEVICE)
        # Those who said little come less often, or their few words would be learned by heart.
        shares = np.sqrt([*map(len, talk)])
        self._bounds = np.cumsum(shares) / shares.sum()
        self._spotter, self._feed = Network.trained(published), Feed(voices(self, chance), chance)

    def talker(self) -> Talker:
        return self.talkers[np.searchsorted(self._bounds, self._chance.random())]

    def simulated(self, count: int, frames: int) -> tuple[Tensor, Tensor]:
        """Words, and whose they are."""
        who = self._lengths.sqrt().multinomial(count, replacement=True)
        starts = (self._lengths.cumsum(0) - self._lengths)[who, None]
        voice = _in_a_room(_scaled(self._talk[starts + _cut(self._lengths[who], frames)]))
        # Each is the rival of the next in the batch, coming or going.
        rival = voice.roll(1, 0) * _gains(count, -15, 3) * sometimes(count, 0.5)[:, None]
        rival = rival * smooth(count, frames, 3, 1).mul(3).add(1).sigmoid()
        babble = voice.roll(2, 0).mean(1, keepdim=True) * torch.rand_like(voice).square() * 3
        noise = rival + babble * _gains(count, -40, -6)
        # The spotter's masks are blurred, and sometimes wrong.
        own, rest = (functional.avg_pool2d(each, 3, 1, 1) for each in (voice, noise))
        errors = (1.5 * smooth(count, frames, frames // 8, 12)).exp()
        mask = own / (own + rest * errors + 1e-12)
        return (voice + noise) * torch.where(sometimes(count, 0.9)[:, None], mask, 1) + 1e-12, who

    def masked(self, frames: int) -> tuple[Tensor, Tensor]:
        """The same, from the spotter's own scenes. One that its mask has lost is `NOBODY`'s."""
        batch, who = scenes(self._feed, WINDOW_STEPS * FRAMES_PER_STEP)
        streams = batch.power[:, None] * self._spotter.masks(batch.power)
        words = [nearest(streams, batch.power * mask) for mask in batch.masks.unbind(1)]
        heard, masks, phones, who = (
            each.transpose(0, 1).flatten(0, 1)[: SCENES + DUETS]
            for each in (torch.stack(words, 1), batch.masks, batch.phones, who)
        )
        talking = (
            functional.max_pool1d(phones.float(), 2 * _MARGIN_FRAMES + 1, 1, _MARGIN_FRAMES) > 0
        )
        is_theirs = ((heard.sqrt() * (masks - 0.4)).sum(2) * talking).sum(1) > 0
        rows = (~talking).byte().argsort(stable=True)
        rows = rows.gather(1, _cut(talking.sum(1).clamp(min=1), frames))
        word = _scaled(heard.take_along_dim(rows[..., None], 1))
        return word * gain(4 * smooth(len(word), frames, 4, 10)), who.where(is_theirs, NOBODY)

    def _maybe_shouted(self, sound: Samples) -> Samples:
        if self._chance.random() < _SHOUTED_SHARE and RATE // 5 < len(sound) < 4 * RATE:
            return raised(sound, self._chance.uniform(1.1, 1.5), 1)
        return sound.astype(np.float32)


def _cut(lengths: Tensor, frames: int) -> Tensor:
    """The frames to take from talk of each length. What is too short is said again."""
    starts = uniform(len(lengths), 0, 1) * (lengths[:, None] - frames + 1).clamp(min=1)
    return (starts.long() + torch.arange(frames, device=DEVICE)) % lengths[:, None]


def _scaled(power: Tensor) -> Tensor:
    return power / (power.float().sum(2, keepdim=True).amax(1, keepdim=True) + 1e-12) + 1e-12


def _voiced(sound: Samples, speed: float) -> Tensor:
    sound = soxr.resample(sound, RATE * speed, RATE, "LQ")
    [power] = mel_power(torch.from_numpy(sound).to(DEVICE)[None])
    [levels] = functional.avg_pool1d(power.sum(1)[None], 11, 1, 5)
    return power[levels > levels.quantile(0.97) / 300].bfloat16()


def _gains(count: int, least_db: float, most_db: float) -> Tensor:
    """Of power."""
    return gain(2 * uniform(count, least_db, most_db))[:, None]


def _in_a_room(power: Tensor) -> Tensor:
    count, frames, _ = power.shape
    times = torch.arange(frames, device=DEVICE)
    lags, decay = times[:, None] - times, uniform(count, 0.15, 0.6)[:, None]
    echo = (decay * (-decay * lags.abs()).exp() * (lags > 0)) @ power
    tilt = torch.randn(count, 1, 1, device=DEVICE) * torch.linspace(-1, 1, BANDS, device=DEVICE)
    heard = power + echo * _gains(count, -22, -3) * torch.rand_like(echo) * 2
    return heard * gain(4 * smooth(count, 1, 1, 8) + 6 * tilt)
