"""What a table and a microphone do to a batch of sounds. Each has a level of 1 to begin with."""

from functools import cache

import torch
from device import DEVICE, mixed_precision
from torch import Tensor
from torch.nn import functional

from voicecoach.hearing import mel
from voicecoach.hearing.mel import BANDS, HOP

# A headset passes nothing above this band.
_HEADSET_BAND = 62


def uniform(count: int, least: float, most: float) -> Tensor:
    return torch.empty(count, 1, device=DEVICE).uniform_(least, most)


def sometimes(count: int, chance: float) -> Tensor:
    return uniform(count, 0, 1) < chance


def gain(decibels: Tensor) -> Tensor:
    return 10 ** (decibels / 20)


def smooth(count: int, frames: int, times: int, bands: int) -> Tensor:
    """Noise that takes only so many values along each axis, and slides between them."""
    values = torch.randn(count, 1, times, bands, device=DEVICE)
    return functional.interpolate(values, (frames, BANDS), mode="bilinear", align_corners=True)[
        :, 0
    ]


def background(noise: Tensor, nearest_db: Tensor) -> Tensor:
    """At least that far below a voice."""
    count = len(noise)
    near = nearest_db + (25 - nearest_db) * uniform(count, 0, 1)
    return noise * gain(-torch.where(sometimes(count, 0.25), uniform(count, 25, 60), near))


def recorded(sound: Tensor) -> Tensor:
    """Its mel power, through a microphone that colours it, and now and then overloads."""
    count, bands = len(sound), torch.arange(BANDS, device=DEVICE)
    peak = sound.abs().amax(1, keepdim=True) / uniform(count, -5, 3.5).clamp(min=1)
    notch = (bands - uniform(count, 0, BANDS)).abs() < uniform(count, -15, 5)
    headset = (bands > _HEADSET_BAND + uniform(count, -3, 3)) * sometimes(count, 0.04)
    tone_db = 1.5 * smooth(count, 1, 1, 12) - (15 * notch + 45 * headset)[:, None]
    return mel_power(sound.clamp(-peak, peak)) * gain(2 * tone_db)


def nearest(streams: Tensor, voice: Tensor) -> Tensor:
    """Of each scene's two spectrograms, the one that is most like a voice's."""
    first, second = (streams**0.3 - voice[:, None] ** 0.3).square().sum((2, 3)).T
    return torch.where((first < second)[:, None, None], *streams.unbind(1))


@mixed_precision(False)
def mel_power(sound: Tensor) -> Tensor:
    """As in voicecoach/hearing/mel.py, and so is `log_mel`."""
    window, filters = _analysis()
    spectra = sound.float().stft(
        len(window), HOP, window=window, pad_mode="constant", return_complex=True
    )
    return (spectra.real.square() + spectra.imag.square()).mT[:, :-1] @ filters.T


def log_mel(power: Tensor) -> Tensor:
    relative = power / power.amax((1, 2), keepdim=True).clamp(min=1e-7)
    return relative.clamp(min=1e-8).log10() / 4 + mel.LOUDEST


@cache
def _analysis() -> list[Tensor]:
    return [torch.from_numpy(each).to(DEVICE) for each in (mel.WINDOW, mel.filters())]
