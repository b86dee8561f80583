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
from people import NOBODY, People
from torch import Tensor, nn
from torch.nn import functional

from voicecoach.hearing import voiceprint
from voicecoach.hearing.mel import BANDS

_CHANNELS, _WIDTH, _EMBEDDING = 32, 256, 128
# Anything 50 dB below the loudest band is the room.
_FLOOR = 1e-5
_WORD_FRAMES = 28, 48, 32, 64, 40, 90
_SIMULATED = 48 * BATCH_SCALE
_RATE, _SCALE, _MARGIN = 4e-3, 24, 0.12


class Network(nn.Module):
    """Convolutions over time and band, then over time alone, and then attentive pooling."""

    def __init__(self) -> None:
        super().__init__()
        self.front = nn.Sequential(
            _layer(1, _CHANNELS, (5, 5), (2, 2)),
            _layer(_CHANNELS, _CHANNELS, (3, 3), (1, 2)),
            _layer(_CHANNELS, _CHANNELS, (3, 3)),
            _layer(_CHANNELS, _CHANNELS, (3, 3)),
        )
        self.inward = _layer(_CHANNELS * BANDS // 4, _WIDTH, (1, 1))
        self.blocks = nn.ModuleList(_layer(_WIDTH, _WIDTH, (1, 3)) for _ in range(3))
        self.outward = _layer(_WIDTH, 2 * _WIDTH, (1, 1))
        self.attention = nn.Linear(2 * _WIDTH, 1)
        self.embedding = nn.Sequential(
            nn.Linear(4 * _WIDTH, _EMBEDDING), nn.BatchNorm1d(_EMBEDDING)
        )

    def forward(self, power: Tensor) -> Tensor:
        rows = (power / power.amax((1, 2), keepdim=True) + _FLOOR).log10() / 2 + 1.5
        rows = self.front(rows[..., None].permute(0, 3, 1, 2)).permute(0, 2, 3, 1)
        rows = self.inward(rows.flatten(2)[:, None].permute(0, 3, 1, 2))
        for block in self.blocks:
            rows = rows + block(rows)
        rows = self.outward(rows)[:, :, 0].transpose(1, 2)
        weights = self.attention(rows).softmax(1)
        mean = (weights * rows).sum(1)
        spread = ((weights * (rows - mean[:, None]).square()).sum(1) + 1e-5).sqrt()
        return functional.normalize(self.embedding(torch.hstack([mean, spread])))


def _layer(
    inputs: int, outputs: int, kernel: tuple[int, int], stride: tuple[int, int] = (1, 1)
) -> nn.Module:
    pads = kernel[0] // 2, kernel[1] // 2
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, pads, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


@mixed_precision()
def train(network: Network, people: People, minutes: float) -> None:
    """By softmax with an additive margin."""
    centres = nn.Parameter(torch.randn(len(people.talkers), _EMBEDDING, 1, device=DEVICE) / 20)
    optimiser = Optimiser([*network.parameters(), centres])
    progress = Progress(minutes, partial(export, network))
    numbers = torch.arange(len(centres), device=DEVICE)
    for share, frames in zip(progress, cycle(_WORD_FRAMES)):
        drawn = people.simulated(_SIMULATED, frames), people.masked(frames)
        words, who = map(torch.cat, zip(*drawn, strict=True))
        cosines = network(words) @ functional.normalize(centres[..., 0]).T
        logits = _SCALE * (cosines - _MARGIN * (numbers == who[:, None]))
        loss = functional.cross_entropy(logits, who, ignore_index=NOBODY)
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
    parser.add_argument("--minutes", type=float, default=80)
    given = parser.parse_args()
    torch.manual_seed(0)
    people = People(given.published, given.aligned, np.random.default_rng(0))
    network = Network().to(DEVICE, memory_format=torch.channels_last)
    train(network, people, given.minutes)


if __name__ == "__main__":
    main()
