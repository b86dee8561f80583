"""Step 5: teach the voiceprint network to tell people apart by a word."""

import argparse
from itertools import cycle
from pathlib import Path

import numpy as np
import torch
from optimiser import Optimiser, mixed_precision, schedule
from people import People
from torch import Tensor, nn
from torch.nn import functional

from voicecoach.hearing import voiceprint
from voicecoach.hearing.mel import BANDS

_WIDTH, _EMBEDDING = 256, 128
# Anything 50 dB below the loudest band is the room.
_FLOOR = 1e-5
_WORD_FRAMES = 28, 48, 32, 64, 40, 90
_SIMULATED, _MASKED = 98, 30
_RATE, _SCALE, _MARGIN = 4e-3, 24, 0.12


class Network(nn.Module):
    """Convolutions over time and band, then over time alone, and then attentive pooling."""

    def __init__(self) -> None:
        super().__init__()
        self.front = nn.Sequential(
            _layer(1, 32, (5, 5), (2, 2)),
            _layer(32, 32, (3, 3), (1, 2)),
            _layer(32, 32, (3, 3)),
            _layer(32, 32, (3, 3)),
        )
        self.inward = _layer(32 * BANDS // 4, _WIDTH, (1, 1))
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
    centres = nn.Parameter(torch.randn(len(people.numbers), _EMBEDDING, 1) / 20)
    optimiser, history = Optimiser([*network.parameters(), centres]), []
    for share, frames in zip(schedule(minutes), cycle(_WORD_FRAMES)):
        drawn = people.simulated(_SIMULATED, frames), people.masked(_MASKED, frames)
        words, who = map(torch.cat, zip(*drawn, strict=True))
        cosines = network(words) @ functional.normalize(centres[..., 0]).T
        cosines[torch.arange(len(who)), who] -= _MARGIN
        loss = functional.cross_entropy(_SCALE * cosines, who)
        loss.backward()
        optimiser.step(_RATE * share)
        history.append(loss.item())
        if len(history) % 200 == 0:
            print(f"Step {len(history)}: {np.mean(history[-200:]):.2f} nats", flush=True)


def export(network: Network) -> None:
    example, axes = (torch.ones(1, 50, BANDS),), {"power": {1: "frames"}}
    torch.onnx.export(
        network.eval(),
        example,
        voiceprint.GRAPH,
        input_names=["power"],
        dynamic_axes=axes,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="the converted model's folder, with the spotter")
    parser.add_argument("aligned", type=Path, help="the folder of the corpora from step 2")
    parser.add_argument("--minutes", type=float, default=80)
    given = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    network = Network().to(memory_format=torch.channels_last)
    train(network, People(given.model, given.aligned), given.minutes)
    export(network)


if __name__ == "__main__":
    main()
