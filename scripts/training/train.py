"""Step 3: teach the spotter's network the phones of up to two voices at once.

A voice by itself belongs in the first stream. Voices that overlap are scored in whichever order
suits the network (permutation-invariant training), so that it need not hedge between the two.
"""

import argparse
import random
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
import torch
from device import DEVICE, Feed, mixed_precision
from mixing import log_mel
from network import Network, ctc_loss, load, save
from optimiser import Optimiser, Progress
from scenes import DUETS, Scenes, Voices, scenes, voices
from talkers import Talkers
from torch import Tensor
from torch.nn import functional

from voicecoach.hearing.spotter.convert import FIRST_PASS
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP

_WINDOW_FRAMES = (64, 168, 96, 168, 120, 168, 144, 168)
_ENCODER_RATE, _HEAD_RATE = 8e-4, 1.8e-3
# In nats, for putting first whoever began first. It decides only until the network parts voices.
_FIRST_COME = 0.3
_STEP_WEIGHT = 0.4


def losses(network: Network, batch: Scenes) -> tuple[Tensor, Scenes]:
    """For CTC, steps and masks. Also some of the voices, to be heard again through their masks."""
    heard, heard_steps, heard_masks = network(log_mel(batch.power))
    ordered, dense = in_heard_order(batch, heard_steps, heard_masks)
    again = _heard_again(ordered, heard_masks.detach().sigmoid())
    ctc = ctc_loss(heard.flatten(0, 1), ordered.phones.flatten(0, 1))
    return torch.hstack([ctc, dense]), again


def mask_losses(mels: Tensor, logits: Tensor, masks: Tensor) -> Tensor:
    """By scene, stream, frame and band. A mask matters where there is sound to share out."""
    weights = (mels - 0.1).clamp(min=0.1).square()[:, None]
    wrong = functional.binary_cross_entropy_with_logits(logits, masks, reduction="none")
    return wrong * weights / weights.mean()


def in_heard_order(batch: Scenes, steps: Tensor, logits: Tensor) -> tuple[Scenes, Tensor]:
    """With each voice in the stream that the network chose, and the losses for steps and masks."""
    mels = log_mel(batch.power)

    def by_step(masks: Tensor, step_phones: Tensor) -> Tensor:
        mask_loss = mask_losses(mels, logits, masks).reshape(*steps.shape[:3], -1).mean(-1)
        step_loss = -steps.gather(-1, step_phones[..., None])[..., 0]
        return torch.stack([_STEP_WEIGHT * step_loss, mask_loss]).mean(2)

    straight = by_step(batch.masks, batch.step_phones)
    crossed = by_step(batch.masks.flip(1), batch.step_phones.flip(1))
    is_crossed = _crossings(batch.step_phones > 0, (straight - crossed).sum(0).detach())
    return _crossed(batch, is_crossed), torch.where(is_crossed, crossed, straight).mean((1, 2))


def _crossings(talking: Tensor, gains: Tensor) -> Tensor:
    """Whether the voices change streams, by scene and step. They may do so only in a pause."""
    steps = talking.shape[2]
    is_in_a_run = functional.max_pool1d(talking.any(1).float(), 3, 1, 1) > 0
    runs = (~is_in_a_run).cumsum(1)
    together = (runs[..., None] == runs[:, None]) & is_in_a_run[..., None] & is_in_a_run[:, None]
    # The step at which each voice begins in that run, or one past the end.
    places = torch.arange(steps, device=DEVICE)
    begins = torch.where(together[:, None] & talking[:, :, None], places, steps).amin(3)
    gain = (together * gains[:, None]).sum(2) * (begins < steps).all(1)
    return gain + _FIRST_COME * (begins[:, 0] - begins[:, 1]).sign() > 0


def _crossed(batch: Scenes, is_crossed: Tensor) -> Scenes:
    steps = is_crossed[:, None]
    frames = steps.repeat_interleave(FRAMES_PER_STEP, 2)
    places = zip((frames, steps, frames[..., None]), batch[1:], strict=True)
    return Scenes(batch.power, *(torch.where(at, each.flip(1), each) for at, each in places))


def _heard_again(batch: Scenes, masks: Tensor) -> Scenes:
    """Either of two voices through the mask that was found for it, as in streams.py."""
    voice = random.randrange(2)
    alone = (torch.stack([each[:, voice], 0 * each[:, voice]], 1) for each in batch[1:])
    return Scenes(*(each[:DUETS] for each in (batch.power * masks[:, voice], *alone)))


@mixed_precision()
def train(network: Network, feed: Feed[Voices], minutes: float) -> None:
    encoder = Optimiser([*network.layers.parameters(), *network.taps.parameters()])
    head = Optimiser(network.head.parameters())
    progress = Progress(minutes, partial(save, network, FIRST_PASS))
    again: dict[int, Scenes] = {}
    for share, frames in zip(progress, cycle(_WINDOW_FRAMES)):
        batch, _ = scenes(feed, frames)
        if frames in again:
            batch = Scenes(*map(torch.cat, zip(batch, again[frames], strict=True)))
        parts, again[frames] = losses(network, batch)
        parts.sum().backward()
        encoder.step(_ENCODER_RATE * share)
        head.step(_HEAD_RATE * share)
        progress.note(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("published", type=Path, help="the folder of Whisper's own files")
    parser.add_argument("aligned", type=Path, help="the folder of the corpora from step 2")
    parser.add_argument("--minutes", type=float, default=500)
    parser.add_argument("--resume", action="store_true", help="go on from the saved weights")
    given = parser.parse_args()
    torch.manual_seed(0)
    chance = np.random.default_rng()
    feed = Feed(voices(Talkers(given.aligned, chance), chance), chance)
    network = Network(given.published).to(DEVICE)
    if given.resume:
        load(network, np.load(FIRST_PASS))
    train(network, feed, given.minutes)


if __name__ == "__main__":
    main()
