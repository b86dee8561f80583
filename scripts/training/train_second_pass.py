"""Step 4: teach Whisper's encoder short phrases in noise, and voices with a rival masked out.

The decoder is left as it was published, so it expects the game's words no more than it did.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from decoder import LAYERS, Decoder
from excerpts import WRITTEN_CORPORA, Excerpts
from network import Encoder, load, save
from optimiser import Optimiser, mixed_precision, schedule
from talkers import Talkers
from torch import Tensor

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import log_mel
from voicecoach.hearing.spotter.network import Network

_RATE, _BATCH_FRAMES, _SORTED = 6e-4, 2000, 300

Batch = list[tuple[Samples, str]]


def batches(excerpts: Excerpts, chance: np.random.Generator) -> Iterator[Batch]:
    """Of excerpts that are about as long as each other."""
    while True:
        drawn = sorted((excerpts.excerpt() for _ in range(_SORTED)), key=lambda each: len(each[0]))
        made: list[Batch] = []
        while drawn:
            count = _BATCH_FRAMES // len(drawn[-1][0])
            drawn, made = drawn[:-count], [*made, drawn[-count:]]
        yield from (made[number] for number in chance.permutation(len(made)))


def losses(encoder: Encoder, decoder: Decoder, batch: Batch) -> Tensor:
    frames = len(batch[-1][0])
    mels = [log_mel(np.pad(power, ((0, frames - len(power)), (0, 0)))) for power, _ in batch]
    sound = encoder.by_layer(torch.from_numpy(np.stack(mels)))[-1]
    return decoder.losses(sound, [text for _, text in batch])


@mixed_precision()
def train(
    encoder: Encoder, decoder: Decoder, drawn: Iterator[Batch], minutes: float, path: Path
) -> None:
    optimiser, history = Optimiser(encoder.parameters()), []
    for share, batch in zip(schedule(minutes), drawn, strict=False):
        loss = losses(encoder, decoder, batch).mean()
        loss.backward()
        optimiser.step(_RATE * share)
        history.append(loss.item())
        if len(history) % 60 == 0:
            print(f"Step {len(history)}: {np.mean(history[-60:]):.3f} nats a token", flush=True)
            save(encoder, path)
    save(encoder, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("published", type=Path, help="the folder of Whisper's own files")
    parser.add_argument("model", type=Path, help="the converted model's folder, with the spotter")
    parser.add_argument("aligned", type=Path, help="the folder of the corpora from step 2")
    parser.add_argument("save", type=Path, help="the .npz file for the weights")
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--resume", action="store_true", help="go on from the weights in that file")
    given = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    encoder, chance = Encoder(given.published, LAYERS), np.random.default_rng()
    if given.resume:
        load(encoder, np.load(given.save))
    talkers = Talkers(given.aligned, chance, corpora=WRITTEN_CORPORA)
    drawn = batches(Excerpts(talkers, Network(given.model), chance), chance)
    train(encoder, Decoder(given.published, given.model), drawn, given.minutes, given.save)


if __name__ == "__main__":
    main()
