"""Step 3: train the network with CTC. This step alone needs PyTorch."""

import argparse
import random
import time
from pathlib import Path

import numpy as np
import torch
from corpus import read_corpus
from torch import nn

from voicecoach.hearing.spotter.network import PHONES, WEIGHTS

_WIDTH = 176
_BLOCKS = 4
_KERNEL = 7
_BATCH = 24
_LOUDNESS_COLUMNS = [512, 513, 514, 515, 1028, 1029, 1030, 1031]


class Block(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.mix = nn.Conv1d(_WIDTH, _WIDTH, _KERNEL, padding="same", groups=_WIDTH)
        self.up, self.down = nn.Linear(_WIDTH, 2 * _WIDTH), nn.Linear(2 * _WIDTH, _WIDTH)

    def forward(self, rows: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
        rows = rows + self.mix((_normal(rows) * present).mT).mT
        return rows + self.down(self.up(_normal(rows)).relu())


class Network(nn.Module):
    def __init__(self, sample: torch.Tensor) -> None:
        super().__init__()
        self.register_buffer("centre", sample.mean(0))
        self.register_buffer("scale", 1 / sample.std(0))
        # Or the few loudness columns would be lost among the encoder's.
        self.scale[_LOUDNESS_COLUMNS] *= 4
        self.first, self.last = nn.Linear(sample.shape[1], _WIDTH), nn.Linear(_WIDTH, len(PHONES))
        self.blocks = nn.ModuleList(Block() for _ in range(_BLOCKS))

    def forward(self, rows: torch.Tensor, present: torch.Tensor) -> torch.Tensor:
        rows = (rows - self.centre) * self.scale
        if self.training:
            # Real voices differ from synthetic ones in some columns: lean on none.
            like = (len(rows), 1, rows.shape[2])
            kept = (torch.rand(like) > 0.3) / 0.7
            heard = torch.rand(*rows.shape[:2], 1) > 0.08
            rows = (rows + 0.25 * torch.randn(like)) * kept * heard
        rows = nn.functional.dropout(self.first(rows), 0.1, self.training)
        for block in self.blocks:
            rows = block(rows, present)
        return self.last(_normal(rows)).log_softmax(-1)


def _normal(rows: torch.Tensor) -> torch.Tensor:
    return nn.functional.layer_norm(rows, [_WIDTH])


def loss_of(network: Network, batch: list) -> torch.Tensor:
    rows = nn.utils.rnn.pad_sequence([torch.from_numpy(r) for *_, r in batch], batch_first=True)
    steps = torch.tensor([len(r) for *_, r in batch])
    present = (torch.arange(rows.shape[1]) < steps[:, None])[..., None]
    labels = [[PHONES.index(phone) for phone in label] for _, label, _ in batch]
    sizes = torch.tensor([len(label) for label in labels])
    flat = torch.tensor([phone for label in labels for phone in label], dtype=torch.long)
    heard = network(rows.float(), present).transpose(0, 1)
    loss = nn.functional.ctc_loss(heard, flat, steps, sizes, reduction="sum", zero_infinity=True)
    return loss / sizes.sum().clamp(min=1)


def batches(scenes: list) -> list[list]:
    """Of like length, so that little is padding."""
    ordered = sorted(scenes, key=lambda scene: len(scene[2]) + random.uniform(0, 4))
    found = [ordered[first : first + _BATCH] for first in range(0, len(ordered), _BATCH)]
    return random.sample(found, len(found))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, nargs="+", help="files from step 2")
    parser.add_argument("--epochs", type=int, default=10)
    parser.add_argument("--start-from", type=Path, help="weights to go on from")
    parser.add_argument("--save", type=Path, default=WEIGHTS)
    given = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    scenes = [scene for path in given.scenes for scene in read_corpus(path)]
    scenes, unseen = scenes[:-200], scenes[-200:]
    network = Network(torch.from_numpy(np.concatenate([r for *_, r in scenes[:500]])).float())
    if given.start_from:
        network.load_state_dict({k: torch.tensor(v) for k, v in np.load(given.start_from).items()})
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    steps = given.epochs * len(batches(scenes))
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2.5e-3, steps, pct_start=0.1)
    for epoch in range(1, given.epochs + 1):
        network.train()
        for batch in batches(scenes):
            optimiser.zero_grad()
            loss_of(network, batch).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 2)
            optimiser.step()
            schedule.step()
        network.eval()
        with torch.no_grad():
            loss = np.mean([loss_of(network, batch) for batch in batches(unseen)])
        print(f"Epoch {epoch}: loss {loss:.3f}, {time.process_time():.0f} s", flush=True)
        np.savez(given.save, **{k: v.half().numpy() for k, v in network.state_dict().items()})


if __name__ == "__main__":
    main()
