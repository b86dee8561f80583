"""Step 4: teach Whisper's encoder short phrases in noise, and voices with a rival masked out.

The decoder is left as it was published, so it expects the game's words no more than it did.
"""

import argparse
from functools import partial
from pathlib import Path

import numpy as np
import torch
from decoder import LAYERS, Decoder
from device import DEVICE, Feed, mixed_precision
from excerpts import WRITTEN_CORPORA, Excerpts, Readers
from mixing import log_mel
from network import Encoder, Network, save
from optimiser import Optimiser, Progress
from talkers import Talkers

from voicecoach.hearing.spotter.convert import SECOND_PASS

_RATE = 6e-4


@mixed_precision()
def train(
    encoder: Encoder, decoder: Decoder, spotter: Network, feed: Feed[Excerpts], minutes: float
) -> None:
    optimiser = Optimiser(encoder.parameters())
    progress = Progress(minutes, partial(save, encoder, SECOND_PASS))
    for share in progress:
        batch = feed.draw()
        sound = encoder.by_layer(log_mel(batch.heard(spotter, feed.draw())))[-1]
        loss = decoder.losses(sound, batch.tokens).mean()
        loss.backward()
        optimiser.step(_RATE * share)
        progress.note(loss)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("published", type=Path, help="the folder of Whisper's own files")
    parser.add_argument("model", type=Path, help="the converted model's folder")
    parser.add_argument("aligned", type=Path, help="the folder of the corpora from step 2")
    parser.add_argument("--minutes", type=float, default=60)
    given = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    decoder, chance = Decoder(given.published, given.model), np.random.default_rng(0)
    talkers = Talkers(given.aligned, chance, corpora=WRITTEN_CORPORA)
    feed = Feed(Readers(talkers, decoder.tokens, chance).batches(), chance)
    encoder = Encoder(given.published, LAYERS).to(DEVICE)
    train(encoder, decoder, Network.trained(given.published), feed, given.minutes)


if __name__ == "__main__":
    main()
