"""Step 3: teach the spotter's network the phones of up to two voices at once.

A voice by itself belongs in the first stream. Voices that overlap are scored in whichever order
suits the network (permutation-invariant training), so that it need not hedge between the two.
"""

import argparse
import os
import random
import time
from collections import deque
from pathlib import Path

import numpy as np
import torch
from network import Head, Network, ctc_loss
from optimiser import Optimiser, mixed_precision
from scenes import Scenes
from scipy.ndimage import binary_dilation, label
from talkers import Talkers
from torch import Tensor
from torch.nn import functional

from voicecoach.hearing.spotter.network import FRAMES_PER_STEP

_WINDOW_FRAMES = (88, 112, 140, 168, 168, 168)
_BATCH_FRAMES = 2700
_ENCODER_RATE, _HEAD_RATE, _WARM_UP_STEPS, _DECAY_SHARE = 8e-4, 1.8e-3, 30, 0.8
_REMEMBERED, _REVISED = 400, 1
# In nats, for putting first whoever began first. It decides only until the network parts voices.
_FIRST_COME = 0.3
_STEP_WEIGHT, _MASK_WEIGHT = 0.4, 1.0


def losses(head: Head, rows: Tensor, batch: list[Tensor]) -> list[Tensor]:
    mels, phones, step_phones, masks = batch
    heard, heard_steps, heard_masks = head(rows)
    # The mask matters where there is sound to share out.
    weights = (mels - 0.1).clamp(min=0.1).square().reshape(heard_masks[:, 0].shape)[:, None]
    masks = masks.reshape(heard_masks.shape).float()

    def by_step(order: list[int]) -> Tensor:
        wrong = functional.binary_cross_entropy_with_logits(
            heard_masks, masks[:, order], reduction="none"
        )
        mask_loss = (wrong * weights).mean(-1) / weights.mean()
        step_loss = -heard_steps.gather(-1, step_phones[:, order, :, None])[..., 0]
        return torch.stack([_STEP_WEIGHT * step_loss, _MASK_WEIGHT * mask_loss]).mean(2)

    straight, crossed = by_step([0, 1]), by_step([1, 0])
    gains = (straight - crossed).sum(0).detach().numpy()
    is_crossed = torch.from_numpy(np.stack([*map(_crossings, step_phones.numpy() > 0, gains)]))
    labels = torch.where(
        is_crossed.repeat_interleave(FRAMES_PER_STEP, 1)[:, None], phones.flip(1), phones
    )
    labels = [each[each > 0] for each in labels.flatten(0, 1)]
    steps = [heard.shape[2]] * len(labels)
    dense = torch.where(is_crossed, crossed, straight).mean((1, 2))
    return [ctc_loss(heard.flatten(0, 1), labels, steps), *dense]


def _crossings(talking: np.ndarray, gains: np.ndarray) -> np.ndarray:
    """Whether the voices change streams, for each step. They may do so only in a pause."""
    runs, count = label(binary_dilation(talking.any(axis=0)))
    is_crossed = np.zeros(len(gains), bool)
    for run in (runs == number for number in range(1, count + 1)):
        # The step at which each begins, or one past the end.
        first, second = np.pad(talking[:, run], ((0, 0), (0, 1)), constant_values=1).argmax(axis=1)
        gain = gains[run].sum() * talking[:, run].any(axis=1).all()
        is_crossed[run] = gain + _FIRST_COME * np.sign(first - second) > 0
    return is_crossed


@mixed_precision()
def train(network: Network, scenes: Scenes, minutes: float, save: Path | None) -> None:
    encoder = [*network.layers.parameters(), *network.taps.parameters()]
    optimisers = {
        Optimiser(encoder): _ENCODER_RATE,
        Optimiser(network.head.parameters()): _HEAD_RATE,
    }
    began, history, recent = time.monotonic(), [], deque(maxlen=_REMEMBERED)
    while (left := 1 - (time.monotonic() - began) / 60 / minutes) > 0:
        frames = _WINDOW_FRAMES[len(history) % len(_WINDOW_FRAMES)]
        drawn = [scenes.scene(frames) for _ in range(_BATCH_FRAMES // frames)]
        batch = [torch.from_numpy(np.stack(part)) for part in zip(*drawn, strict=True)]
        rows = network.encode(batch[0])
        parts = losses(network.head, rows, batch)
        sum(parts).backward()
        history.append([part.item() for part in parts])
        # The head is cheap to train and the encoder is not, so it goes over recent encodings again.
        recent.append((rows.detach().bfloat16(), batch))
        for rows, batch in random.choices(recent, k=_REVISED):
            sum(losses(network.head, functional.dropout(rows, 0.15), batch)).backward()
        for optimiser, rate in optimisers.items():
            optimiser.step(rate * min(len(history) / _WARM_UP_STEPS, 1, left / _DECAY_SHARE))
        if len(history) % 60 == 0:
            means = np.mean(history[-60:], axis=0).round(3)
            print(f"Step {len(history)}, {left:.0%} left: CTC, steps, masks {means}", flush=True)
            if save:
                network.save(save)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("published", type=Path, help="the folder of Whisper's own files")
    parser.add_argument("aligned", type=Path, help="the folder of the corpora from step 2")
    parser.add_argument("save", type=Path, help="the .npz file for the weights")
    parser.add_argument("--minutes", type=float, default=90)
    parser.add_argument("--resume", action="store_true", help="go on from the weights in that file")
    given = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    network = Network(given.published).share_memory()
    if given.resume:
        network.load(given.save)
    # Two processes share the weights (Hogwild). Unlike a thread, one can give way to other work.
    is_first = os.fork() > 0
    os.nice(0 if is_first else 19)
    chance = np.random.default_rng()
    scenes = Scenes(Talkers(given.aligned, chance), chance)
    train(network, scenes, given.minutes, given.save if is_first else None)
    if is_first:
        os.wait()
        network.save(given.save)


if __name__ == "__main__":
    main()
