"""Step 6: teach a small network to refine the spotter's masks, down to each voice's harmonics.

The spotter reads a step's spectrum as one vector, so its masks are right only in outline.
"""

import argparse
import random
from collections import deque
from copy import deepcopy
from functools import partial
from pathlib import Path

import numpy as np
import torch
from device import DEVICE, Feed, mixed_precision
from mixing import log_mel
from network import Block, Network
from optimiser import Optimiser, Progress
from scenes import DUETS, Scenes, Voices, scenes, voices
from talkers import Talkers
from torch import Tensor, nn
from torch.nn import functional
from train import in_heard_order, mask_losses

from voicecoach.hearing.mel import BANDS
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP, REFINER, STREAMS
from voicecoach.hearing.spotter.streams import WINDOW_STEPS

_CHANNELS, _NARROW, _WIDTH = 32, 8, 160
# It works on this many frames at a time, and its convolutions skip these many steps and bands.
_STRIDE = 2
_DILATIONS = (1, 1), (2, 2), (4, 4), (1, 8), (8, 2), (1, 1)
# The spotter now and then hears two voices in one, so a few scenes have only one.
_SCENES = DUETS + DUETS // 9
# The spotter's masks are dear, so a batch is used a few times. More, and it is learned by heart.
_USES, _KEPT = 3, 200
_RATE = 3e-3


class Refiner(nn.Module):
    """Convolutions over time and band, which correct the logits of both masks."""

    def __init__(self) -> None:
        super().__init__()
        self.inward = nn.Conv2d(3 + STREAMS, _CHANNELS, (2 * _STRIDE, 5), (_STRIDE, 1), (1, 2))
        # A convolution cannot tell by itself which band it is at.
        self.places = nn.Parameter(torch.zeros(_CHANNELS, 1, BANDS))
        self.layers = nn.ModuleList(map(_convolution, _DILATIONS))
        self.layers.insert(2, FullBand())
        self.outward = nn.Conv2d(_CHANNELS, STREAMS * _STRIDE, (1, 3), padding=(0, 1))
        nn.init.zeros_(self.outward.weight)

    def forward(self, mels: Tensor, masks: Tensor) -> Tensor:
        logits = masks.logit(1e-5)
        harmonics = mels - functional.avg_pool1d(mels, 5, 1, 2, count_include_pad=False)
        planes = 2 * mels - 1, 8 * harmonics, masks[:, 0] - masks[:, 1], *(logits / 4).unbind(1)
        rows = self.inward(torch.stack(planes, 3).permute(0, 3, 1, 2))
        rows = functional.relu(rows + self.places.to(rows.dtype))
        for layer in self.layers:
            rows = rows + layer(rows)
        changes = self.outward(rows).float().reshape(len(mels), STREAMS, _STRIDE, -1, BANDS)
        return logits + changes.transpose(2, 3).flatten(2, 3)


class FullBand(nn.Module):
    """A voice's harmonics are evenly spaced, which only the whole spectrum shows."""

    def __init__(self) -> None:
        super().__init__()
        self.narrow, self.widen = nn.Linear(_CHANNELS, _NARROW), nn.Linear(_NARROW, _CHANNELS)
        self.inward = nn.Linear(BANDS * _NARROW, _WIDTH)
        self.blocks = nn.Sequential(Block(_WIDTH, 9), Block(_WIDTH, 9), nn.LayerNorm(_WIDTH))
        self.outward = nn.Linear(_WIDTH, BANDS * _NARROW)

    def forward(self, rows: Tensor) -> Tensor:
        steps = functional.relu(self.narrow(rows.permute(0, 2, 3, 1))).flatten(2)
        steps = self.outward(self.blocks(self.inward(steps).float()))
        return self.widen(steps.reshape(len(rows), -1, BANDS, _NARROW)).permute(0, 3, 1, 2)


def _convolution(dilation: tuple[int, int]) -> nn.Module:
    convolution = nn.Conv2d(_CHANNELS, _CHANNELS, 3, 1, dilation, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(_CHANNELS), nn.ReLU(inplace=True))


def _example(spotter: Network, feed: Feed[Voices]) -> tuple[Tensor, Tensor, Tensor]:
    """By scene: its spectrogram, the spotter's masks, and the true ones."""
    batch, _ = scenes(feed, WINDOW_STEPS * FRAMES_PER_STEP)
    batch = Scenes(*(each[:_SCENES] for each in batch))
    _, steps, logits = spotter(mels := log_mel(batch.power))
    return mels, logits.sigmoid(), in_heard_order(batch, steps, logits)[0].masks


@mixed_precision()
def train(refiner: Refiner, spotter: Network, feed: Feed[Voices], minutes: float) -> None:
    optimiser, kept = Optimiser(refiner.parameters()), deque(maxlen=_KEPT)
    progress = Progress(minutes, partial(export, refiner))
    for step, share in enumerate(progress):
        if step % _USES == 0 or len(kept) < _KEPT:
            kept.append(_example(spotter, feed))
        (mels, rough, true), order = random.choice(kept), torch.randperm(STREAMS)
        loss = mask_losses(mels, refiner(mels, rough[:, order]), true[:, order]).mean()
        loss.backward()
        optimiser.step(_RATE * share)
        progress.note(loss)


@mixed_precision(False)
def export(refiner: Refiner) -> None:
    network = deepcopy(refiner).cpu().eval()
    network.register_forward_hook(lambda _, __, logits: logits.sigmoid())
    example = torch.ones(1, 40, BANDS), torch.ones(1, STREAMS, 40, BANDS)
    axes = {"mel": {1: "frames"}, "masks": {2: "frames"}}
    torch.onnx.export(
        network, example, REFINER, input_names=list(axes), dynamic_axes=axes, dynamo=False
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("published", type=Path, help="the folder of Whisper's own files")
    parser.add_argument("aligned", type=Path, help="the folder of the corpora from step 2")
    parser.add_argument("--minutes", type=float, default=35)
    given = parser.parse_args()
    torch.manual_seed(0)
    chance = np.random.default_rng()
    feed = Feed(voices(Talkers(given.aligned, chance), chance), chance)
    refiner = Refiner().to(DEVICE, memory_format=torch.channels_last)
    train(refiner, Network.trained(given.published), feed, given.minutes)


if __name__ == "__main__":
    main()
