"""Step 2: find when each phone was said, so that clips can be cut and mixed with their labels.

A small CTC network is trained on the frozen encoder, and forced along each clip's phones.
"""

import argparse
import random
from collections.abc import Iterator
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from corpus import Clip, read_corpus, write_corpus
from device import BATCH_SCALE, DEVICE, mixed_precision
from mixing import log_mel, mel_power
from network import WHISPER, Block, Encoder, ctc_loss
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from voicecoach.audio.sound import RATE, Samples
from voicecoach.hearing.spotter.network import PHONES
from voicecoach.hearing.whisper.timing import SECONDS_PER_STEP

_LAYERS, _WIDTH = 4, 160
_STEPS, _BATCH = 1000, 12 * BATCH_SCALE
_LONGEST_TRAINED = 250
# The worst-fitting clips of each corpus were misread or mislabelled.
_DROPPED_SHARE = 0.05


def encoded(encoder: Encoder, clips: list[Clip]) -> Iterator[tuple[Clip, Tensor]]:
    """In batches of about one length."""
    clips = sorted(clips, key=lambda clip: len(clip.sound))
    for batch in (clips[at : at + _BATCH] for at in range(0, len(clips), _BATCH)):
        sound = pad_sequence([torch.from_numpy(clip.sound) for clip in batch], True).to(DEVICE)
        with torch.no_grad(), mixed_precision():
            rows = encoder.by_layer(log_mel(mel_power(sound)))[-1].half()
        for clip, own in zip(batch, rows, strict=True):
            yield clip, own[: round(len(clip.sound) / RATE / SECONDS_PER_STEP)]


def trained(examples: list[tuple[Clip, Tensor]]) -> nn.Module:
    network = nn.Sequential(
        *(nn.LayerNorm(WHISPER), nn.Linear(WHISPER, _WIDTH), Block(_WIDTH, 3), Block(_WIDTH, 3)),
        *(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, len(PHONES)), nn.LogSoftmax(-1)),
    ).to(DEVICE)
    optimiser = torch.optim.AdamW(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, _STEPS, pct_start=0.1)
    short = [
        (rows, torch.tensor(_columns(clip.phones)))
        for clip, rows in examples
        if len(rows) < _LONGEST_TRAINED
    ]
    for _ in range(_STEPS):
        drawn = sorted(random.sample(short, 4 * _BATCH), key=lambda pair: len(pair[0]))
        rows, labels = zip(*drawn[_BATCH * random.randrange(4) :][:_BATCH], strict=True)
        heard = network(pad_sequence(rows, True).float())
        optimiser.zero_grad()
        ctc_loss(heard, pad_sequence(labels, True).to(DEVICE), list(map(len, rows))).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
    return network.requires_grad_(False)


def phone_chances(network: nn.Module, rows: list[Tensor]) -> Iterator[Samples]:
    for batch in (rows[at : at + _BATCH] for at in range(0, len(rows), _BATCH)):
        log_probs = network(pad_sequence(batch, True).float()).cpu().numpy()
        yield from (each[: len(own)] for each, own in zip(log_probs, batch, strict=True))


def aligned(phones: str, log_probs: Samples) -> tuple[float, Samples]:
    """How well they fit, and their times."""
    columns = _columns(phones)
    scores = log_probs[:, [0, *(each for column in columns for each in (column, 0))]]
    held, moves = np.full(scores.shape[1] + 2, -1e9), []
    held[2] = 0
    no_skip = np.where(np.arange(scores.shape[1]) % 2, 0, -1e9)
    for row in scores:
        ways = np.stack([held[2:], held[1:-1], held[:-2] + no_skip])
        moves.append(ways.argmax(axis=0))
        held[2:] = ways.max(axis=0) + row
    state, entered = scores.shape[1] - 1 - int(held[-2] > held[-1]), np.zeros(scores.shape[1])
    for step in reversed(range(len(scores))):
        entered[state] = step
        state -= moves[step][state]
    times, spoken = iter((entered[1::2] + 0.5) * SECONDS_PER_STEP), [0.0]
    for phone in phones:
        spoken.append(spoken[-1] if phone == " " else next(times))
    fit = (held[-2:].max() - log_probs.max(axis=1).sum()) / len(columns)
    return fit, np.float32(spoken[1:])


def _columns(phones: str) -> list[int]:
    return [PHONES.index(phone) for phone in phones if phone != " "]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("published", type=Path, help="the folder of Whisper's own files")
    parser.add_argument("corpora", type=Path, help="the folder of the corpora from step 1")
    parser.add_argument("aligned", type=Path, help="the folder to write them to")
    given = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    pool = get_context("fork").Pool()
    encoder, corpora = Encoder(given.published, _LAYERS).to(DEVICE), {}
    for file in sorted(given.corpora.glob("*.pkl")):
        print(f"Encoding {file.stem}", flush=True)
        corpora[file.name] = list(encoded(encoder, [c for c in read_corpus(file) if c.phones]))
    network = trained(
        [pair for pairs in corpora.values() for pair in random.choices(pairs, k=2000)]
    )
    for name, pairs in corpora.items():
        clips, rows = map(list, zip(*pairs, strict=True))
        labels = [clip.phones for clip in clips]
        fitted = pool.starmap(aligned, zip(labels, phone_chances(network, rows), strict=True))
        least, median = np.quantile([fit for fit, _ in fitted], [_DROPPED_SHARE, 0.5])
        print(f"{name}: a phone is {-median:.2f} nats worse than the best guess")
        timed = zip(clips, fitted, strict=True)
        write_corpus(
            given.aligned / name, (replace(c, times=t) for c, (f, t) in timed if f > least)
        )


if __name__ == "__main__":
    main()
