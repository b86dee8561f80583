"""A word from each of many people, as the voiceprint network gets it at a loud table.

Most are mixed afresh, with a rough mask in place of the spotter's, which is slow to make. With
only a store of words to draw on, the network learns the words by heart and not the voices.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import soxr
import torch
from device import DEVICE, Feed, mixed_precision
from mixing import background, gain, mel_power, nearest, recorded, smooth, sometimes, uniform
from network import Network
from rooms import Rooms
from scenes import SCENES, scenes, voices
from talkers import Talker, Talkers, raised
from torch import Tensor
from torch.nn import functional

from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.mel import HOP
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
_MASKED_SCENES, _ROOMS = 14_000, 1000
# In samples. A tone control rings before the sound that it colours.
_BEFORE_THE_CLICK = 64
# A rough mask has one value for so many frames and bands. Its log odds are a share of the true
# ones, with an error of this size.
_MASK_CELL = 4, 8
_MASK_TRUTH, _MASK_ERROR = 0.6, 0.6


class Talk:
    """Stretches of any length, as sound or as power by frame, and whose each is."""

    def __init__(self, stretches: Iterable[tuple[Tensor, int]]) -> None:
        frames, who = zip(*stretches, strict=True)
        self._frames, self._who = torch.cat(frames), torch.tensor(who, device=DEVICE)
        self._lengths = torch.tensor([*map(len, frames)], device=DEVICE)
        # The short ones come less often, or their few words would be learned by heart.
        self.shares = self._lengths.sqrt()

    def words(self, count: int, frames: int) -> tuple[Tensor, Tensor]:
        """Cut at random, and whose they are. What is too short is said again."""
        drawn = self.shares.multinomial(count, replacement=True)
        lengths, ends = self._lengths[drawn, None], self._lengths.cumsum(0)[drawn, None]
        starts = (uniform(count, 0, 1) * (lengths - frames + 1).clamp(min=1)).long()
        places = (starts + torch.arange(frames, device=DEVICE)) % lengths
        return self._frames[ends - lengths + places].float(), self._who[drawn]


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
        self._talk = Talk((sound, who) for who, sound in enumerate(talk))
        bounds = self._talk.shares.cumsum(0).cpu().numpy()
        self._bounds = bounds / bounds[-1]
        rooms = Rooms(self, chance)
        self._noise = Talk((_in_frames(rooms.noise(4 * RATE)), 0) for _ in range(_ROOMS))
        click = np.float32(np.arange(RATE) == _BEFORE_THE_CLICK)
        self._echoes = torch.tensor(np.float32([rooms.echoed(click) for _ in range(_ROOMS)]))
        self._masked = Talk(self._through_masks(Network.trained(published)))

    def talker(self) -> Talker:
        return self.talkers[np.searchsorted(self._bounds, self._chance.random())]

    def simulated(self, count: int, frames: int) -> tuple[Tensor, Tensor]:
        """Words, and whose they are."""
        sound, who = self._talk.words(count, frames)
        voice = self._in_a_room(sound.flatten(1))
        # Each is the rival of the next in the batch, coming or going.
        has_a_rival, fade = sometimes(count, 0.55), smooth(count, frames, 3, 1)[..., 0]
        fade = fade.mul(3).add(2).sigmoid().repeat_interleave(HOP, 1)
        rest = voice.roll(1, 0) * fade * gain(uniform(count, -14, 3)) * has_a_rival
        rest += background(self._noise.words(count, frames)[0].flatten(1), 7 + 4 * has_a_rival)
        mask = _rough_mask(mel_power(voice), mel_power(rest))
        # The other engines have no masks.
        mask = torch.where((has_a_rival | sometimes(count, 0.7))[:, None], mask, 1)
        return recorded(voice + rest) * mask + 1e-12, who

    def masked(self, count: int, frames: int) -> tuple[Tensor, Tensor]:
        """The same, from the spotter's own scenes."""
        words, who = self._masked.words(count, frames)
        return words * gain(4 * smooth(count, frames, 4, 10)) + 1e-12, who

    def _in_a_room(self, sound: Tensor) -> Tensor:
        """At a level of 1. The echo of its end wraps round, as that of an earlier word."""
        count, size = sound.shape
        echoes = self._echoes[torch.randint(_ROOMS, (count,))].to(DEVICE)
        sound = torch.fft.irfft(torch.fft.rfft(sound) * torch.fft.rfft(echoes, size))
        powers = functional.avg_pool1d(sound.square(), RATE // 8, RATE // 32)
        return sound / (powers.amax(1, keepdim=True).sqrt() + 1e-9)

    def _through_masks(self, spotter: Network) -> Iterator[tuple[Tensor, int]]:
        """Each voice while it talks, unless the spotter's mask has lost it."""
        feed, threads = Feed(voices(self, self._chance), self._chance), torch.get_num_threads()
        # The feed needs a core.
        torch.set_num_threads(max(threads - 1, 1))
        for made in range(0, _MASKED_SCENES, SCENES):
            print(f"\rScene {made} of {_MASKED_SCENES}", end=" ", flush=True)
            batch, who = scenes(feed, WINDOW_STEPS * FRAMES_PER_STEP)
            with mixed_precision():
                streams = batch.power[:, None] * spotter.masks(batch.power)
            heard = torch.stack(
                [nearest(streams, batch.power * m) for m in batch.masks.unbind(1)], 1
            )
            phones = batch.phones.float()
            talking = functional.max_pool1d(phones, 2 * _MARGIN_FRAMES + 1, 1, _MARGIN_FRAMES) > 0
            is_theirs = ((heard.sqrt() * (batch.masks - 0.4)).sum(3) * talking).sum(2) > 0
            for at in map(tuple, is_theirs.nonzero()):
                yield heard[at][talking[at]].bfloat16(), int(who[at])
        torch.set_num_threads(threads)

    def _maybe_shouted(self, sound: Samples) -> Samples:
        if self._chance.random() < _SHOUTED_SHARE and RATE // 5 < len(sound) < 4 * RATE:
            return raised(sound, self._chance.uniform(1.1, 1.5), 1)
        return sound.astype(np.float32)


def _in_frames(sound: Samples) -> Tensor:
    return torch.from_numpy(sound).to(DEVICE).half().unfold(0, HOP, HOP)


def _voiced(sound: Samples, speed: float) -> Tensor:
    frames = _in_frames(soxr.resample(sound, RATE * speed, RATE, "LQ"))
    [levels] = functional.avg_pool1d(frames.float().square().sum(1)[None], 11, 1, 5)
    return frames[levels > levels.quantile(0.97) / 300]


def _rough_mask(voice: Tensor, rest: Tensor) -> Tensor:
    """About as good as the spotter's. An exact one would give away the voice that it hides."""

    own, other = (functional.avg_pool2d(p[:, None], _MASK_CELL) + 1e-12 for p in (voice, rest))
    log_odds = _MASK_TRUTH * (own / other).log().clamp(-6, 6) + _MASK_ERROR * torch.randn_like(own)
    return functional.interpolate(log_odds, voice.shape[1:], mode="bilinear")[:, 0].sigmoid()
