"""Step 3: teach the spotter's network the phones of up to two voices at once.

A voice by itself belongs in the first stream. Voices that overlap are scored in whichever order
suits the network (permutation-invariant training), so that it need not hedge between the two.
"""

import argparse
import os
import random
from collections import deque
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from network import Head, Network, ctc_loss, load, save
from optimiser import Optimiser, mixed_precision, schedule
from scenes import Scene, Scenes
from scipy.ndimage import binary_dilation, label
from talkers import Talkers
from torch import Tensor
from torch.nn import functional

from voicecoach.hearing.mel import log_mel
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP

_WINDOW_FRAMES = (88, 112, 140, 168, 168, 168)
_BATCH_FRAMES = 2700
_ENCODER_RATE, _HEAD_RATE = 8e-4, 1.8e-3
_REMEMBERED = 400
# In nats, for putting first whoever began first. It decides only until the network parts voices.
_FIRST_COME = 0.3
_STEP_WEIGHT, _MASK_WEIGHT = 0.4, 1.0


class Batch(NamedTuple):
    """By scene: its mel power; and by voice, its phones, its steps' phones and its mask."""

    power: Tensor
    phones: Tensor
    step_phones: Tensor
    masks: Tensor

    @classmethod
    def of(cls, scenes: list[Scene]) -> "Batch":
        parts = (
            [scene.power for scene in scenes],
            [[voice.phones for voice in scene.voices] for scene in scenes],
            [[voice.step_phones for voice in scene.voices] for scene in scenes],
            [scene.masks for scene in scenes],
        )
        return cls(*(torch.from_numpy(np.array(part)) for part in parts))

    @property
    def mels(self) -> Tensor:
        return torch.from_numpy(np.stack([*map(log_mel, self.power.numpy())]))

    def crossed(self, is_crossed: Tensor) -> "Batch":
        """With the voices changed over in some steps."""
        steps = is_crossed[:, None]
        frames = steps.repeat_interleave(FRAMES_PER_STEP, 2)
        places = zip((frames, steps, frames[..., None]), self[1:], strict=True)
        return Batch(self.power, *(torch.where(at, each.flip(1), each) for at, each in places))

    def heard_again(self, masks: Tensor) -> "Batch":
        """Either of two voices through the mask that was found for it, as in streams.py."""
        has_two, voice = self.phones.any(2).all(1), random.randrange(2)
        alone = (torch.stack([each[:, voice], 0 * each[:, voice]], 1) for each in self[1:])
        return Batch(*(each[has_two] for each in (self.power * masks[:, voice], *alone)))


def losses(head: Head, rows: Tensor, batch: Batch) -> tuple[Tensor, Batch, Tensor]:
    """For CTC, steps and masks. Also the batch in the network's order, and its masks' logits."""
    heard, heard_steps, heard_masks = head(rows)
    heard_masks = heard_masks.reshape(batch.masks.shape)
    # The mask matters where there is sound to share out.
    weights = (batch.mels - 0.1).clamp(min=0.1).square()[:, None]

    def by_step(order: list[int]) -> Tensor:
        wrong = functional.binary_cross_entropy_with_logits(
            heard_masks, batch.masks[:, order].float(), reduction="none"
        )
        mask_loss = (wrong * weights).reshape(*heard.shape[:3], -1).mean(-1) / weights.mean()
        step_loss = -heard_steps.gather(-1, batch.step_phones[:, order, :, None])[..., 0]
        return torch.stack([_STEP_WEIGHT * step_loss, _MASK_WEIGHT * mask_loss]).mean(2)

    straight, crossed = by_step([0, 1]), by_step([1, 0])
    gains, talking = (straight - crossed).sum(0).detach().numpy(), batch.step_phones.numpy() > 0
    is_crossed = torch.from_numpy(np.stack([*map(_crossings, talking, gains)]))
    ordered = batch.crossed(is_crossed)
    labels = [each[each > 0] for each in ordered.phones.flatten(0, 1)]
    ctc = ctc_loss(heard.flatten(0, 1), labels, [heard.shape[2]] * len(labels))
    dense = torch.where(is_crossed, crossed, straight).mean((1, 2))
    return torch.stack([ctc, *dense]), ordered, heard_masks.detach()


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
def train(network: Network, scenes: Scenes, minutes: float, path: Path | None) -> None:
    encoder = [*network.layers.parameters(), *network.taps.parameters()]
    optimisers = {
        Optimiser(encoder): _ENCODER_RATE,
        Optimiser(network.head.parameters()): _HEAD_RATE,
    }
    history, recent = [], deque(maxlen=_REMEMBERED)

    def learn(batch: Batch) -> tuple[list[float], Batch, Tensor]:
        rows = network.encode(batch.mels)
        parts, ordered, masks = losses(network.head, rows, batch)
        parts.sum().backward()
        recent.append((rows.detach().bfloat16(), batch))
        return parts.tolist(), ordered, masks

    for share, frames in zip(schedule(minutes), cycle(_WINDOW_FRAMES)):
        drawn = [scenes.scene(frames) for _ in range(_BATCH_FRAMES // frames)]
        parts, ordered, masks = learn(Batch.of(drawn))
        history.append(parts)
        again = ordered.heard_again(masks.sigmoid())
        if len(again.power):
            learn(again)
        # The head is cheap to train and the encoder is not, so it revises a recent encoding.
        rows, batch = random.choice(recent)
        losses(network.head, functional.dropout(rows, 0.15), batch)[0].sum().backward()
        for optimiser, rate in optimisers.items():
            optimiser.step(rate * share)
        if len(history) % 60 == 0:
            means = np.mean(history[-60:], axis=0).round(3)
            print(f"Step {len(history)}: CTC, steps, masks {means}", flush=True)
            if path:
                save(network, path)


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
        load(network, np.load(given.save))
    # Two processes share the weights (Hogwild). Unlike a thread, one can give way to other work.
    is_first = os.fork() > 0
    os.nice(0 if is_first else 19)
    chance = np.random.default_rng()
    scenes = Scenes(Talkers(given.aligned, chance), chance)
    train(network, scenes, given.minutes, given.save if is_first else None)
    if is_first:
        os.wait()
        save(network, given.save)


if __name__ == "__main__":
    main()
