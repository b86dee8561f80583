"""Step 5: teach the voiceprint network to tell people apart by a word."""

import argparse
from copy import deepcopy
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
import torch
from device import BATCH_SCALE, DEVICE, mixed_precision
from optimiser import Optimiser, Progress
from people import People
from torch import Tensor, nn
from torch.nn import functional

from voicecoach.hearing import voiceprint
from voicecoach.hearing.mel import BANDS

_CHANNELS, _WIDTH, _EMBEDDING = 48, 256, 128
# Anything 50 dB below the loudest band is the room.
_FLOOR = 1e-5
_WORD_FRAMES = 28, 48, 32, 64, 40, 80
_BATCH = 144 * BATCH_SCALE
# The spotter's masks are dear, and their words would be learned by heart. So they come in only
# while the learning rate is under this share, and are then a third of each batch.
_MASKED_BELOW = 0.4
_RATE, _SCALE, _MARGIN = 4e-3, 20, 0.1


class Network(nn.Module):
    """Convolutions over time and band, then over time alone, and then attentive pooling."""

    def __init__(self) -> None:
        super().__init__()
        self.front = nn.Sequential(_convolution(1, 5, stride=2), _convolution(_CHANNELS, 3, 2))
        # A convolution cannot tell by itself which band it is at.
        self.places = nn.Parameter(torch.zeros(_CHANNELS, 1, BANDS // 4))
        self.across = nn.ModuleList(_convolution(_CHANNELS, 3) for _ in range(4))
        self.inward = Dense(_CHANNELS * BANDS // 4, _WIDTH)
        self.along = nn.ModuleList(Dense(3 * _WIDTH, _WIDTH) for _ in range(2))
        self.outward = Dense(_WIDTH, 2 * _WIDTH)
        self.attention = nn.Linear(2 * _WIDTH, 1)
        self.embedding = nn.Sequential(
            nn.Linear(4 * _WIDTH, _EMBEDDING), nn.BatchNorm1d(_EMBEDDING)
        )

    def forward(self, power: Tensor) -> Tensor:
        rows = (power / power.amax((1, 2), keepdim=True) + _FLOOR).log10() / 2 + 1.5
        rows = self.front(rows[..., None].permute(0, 3, 1, 2))
        rows = rows + self.places.to(rows.dtype)
        for convolution in self.across:
            rows = rows + convolution(rows)
        rows = self.inward(rows.permute(0, 2, 3, 1).flatten(2))
        for dense in self.along:
            padded = functional.pad(rows, (0, 0, 1, 1))
            rows = rows + dense(torch.cat([padded[:, :-2], rows, padded[:, 2:]], 2))
        rows = self.outward(rows)
        weights = self.attention(rows).softmax(1)
        mean = (weights * rows).sum(1)
        spread = ((weights * (rows - mean[:, None]).square()).sum(1) + 1e-5).sqrt()
        return functional.normalize(self.embedding(torch.hstack([mean, spread])).float())


class Dense(nn.Sequential):
    """The same at each step. On a processor it learns sooner than a convolution over time."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(nn.Linear(inputs, outputs, False), nn.BatchNorm1d(outputs), nn.ReLU())

    def forward(self, rows: Tensor) -> Tensor:
        return super().forward(rows.flatten(0, 1)).view(len(rows), -1, self[0].out_features)


def _convolution(inputs: int, kernel: int, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, _CHANNELS, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(_CHANNELS), nn.ReLU(inplace=True))


@mixed_precision()
def train(network: Network, people: People, minutes: float) -> None:
    """By softmax with an additive margin."""
    centres = nn.Parameter(torch.randn(len(people.talkers), _EMBEDDING, 1, device=DEVICE) / 20)
    optimiser = Optimiser([*network.parameters(), centres])
    progress = Progress(minutes, partial(export, network))
    numbers = torch.arange(len(centres), device=DEVICE)
    for share, frames in zip(progress, cycle(_WORD_FRAMES)):
        masked = _BATCH // 3 * (share < _MASKED_BELOW)
        drawn = [people.simulated(_BATCH - masked, frames)]
        drawn += [people.masked(masked, frames)] if masked else []
        words, who = map(torch.cat, zip(*drawn, strict=True))
        cosines = network(words) @ functional.normalize(centres[..., 0]).T
        logits = _SCALE * (cosines - _MARGIN * (numbers == who[:, None]))
        loss = functional.cross_entropy(logits, who)
        loss.backward()
        optimiser.step(_RATE * share)
        progress.note(loss)


@mixed_precision(False)
def export(network: Network) -> None:
    example, axes = (torch.ones(1, 50, BANDS),), {"power": {1: "frames"}}
    torch.onnx.export(
        deepcopy(network).cpu().eval(),
        example,
        voiceprint.GRAPH,
        input_names=["power"],
        dynamic_axes=axes,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("published", type=Path, help="the folder of Whisper's own files")
    parser.add_argument("aligned", type=Path, help="the folder of the corpora from step 2")
    parser.add_argument("--minutes", type=float, default=110)
    given = parser.parse_args()
    torch.manual_seed(0)
    people = People(given.published, given.aligned, np.random.default_rng(0))
    network = Network().to(DEVICE, memory_format=torch.channels_last)
    train(network, people, given.minutes)


if __name__ == "__main__":
    main()
