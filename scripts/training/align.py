"""Step 2: find when each phone was said, so that clips can be cut and mixed with their labels.

A small CTC network is trained on the frozen encoder, and forced along each clip's phones.
"""

import argparse
import random
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from corpus import Clip, read_corpus, write_corpus
from network import Block, ctc_loss
from torch import nn

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import log_mel, mel_power
from voicecoach.hearing.runtime import open_graph
from voicecoach.hearing.spotter.network import PHONES
from voicecoach.hearing.whisper.convert import published
from voicecoach.hearing.whisper.graph import Graph
from voicecoach.hearing.whisper.timing import SECONDS_PER_STEP

_LAYERS, _WIDTH = 4, 160
_STEPS, _BATCH = 1000, 12
_LONGEST_TRAINED = 250
# The worst-fitting clips of each corpus were misread or mislabelled.
_DROPPED_SHARE = 0.05


class Encoder:
    def __init__(self, folder: Path) -> None:
        graph = Graph(published(folder, "encoder"))
        rows = graph.encoder_stem(graph.input("mel", [None, None]))
        for layer in range(_LAYERS):
            rows = graph.encoder_layer(layer, rows)
        graph.output(rows, "rows")
        with tempfile.TemporaryDirectory() as scratch:
            graph.save(Path(scratch, "graph"))
            self._session = open_graph(Path(scratch, "graph"))

    def __call__(self, clip: Clip) -> torch.Tensor:
        mel = log_mel(mel_power(clip.sound.astype(np.float32)))
        return torch.from_numpy(self._session.run(None, {"mel": mel})[0]).half()


def trained(examples: list[tuple[Clip, torch.Tensor]]) -> nn.Module:
    network = nn.Sequential(
        *(nn.LayerNorm(512), nn.Linear(512, _WIDTH), Block(_WIDTH, 3), Block(_WIDTH, 3)),
        *(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, len(PHONES)), nn.LogSoftmax(-1)),
    )
    optimiser = torch.optim.AdamW(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, _STEPS, pct_start=0.1)
    examples = [pair for pair in examples if len(pair[1]) < _LONGEST_TRAINED]
    for _ in range(_STEPS):
        drawn = sorted(random.sample(examples, 4 * _BATCH), key=lambda pair: len(pair[1]))
        clips, rows = zip(*drawn[_BATCH * random.randrange(4) :][:_BATCH], strict=True)
        heard = network(nn.utils.rnn.pad_sequence(rows, batch_first=True).float())
        labels = [torch.tensor(_columns(clip)) for clip in clips]
        optimiser.zero_grad()
        ctc_loss(heard, labels, list(map(len, rows))).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()
    return network.requires_grad_(False)


def aligned(clip: Clip, log_probs: Samples) -> tuple[float, Clip]:
    """How well the phones fit, and the clip with their times."""
    columns = _columns(clip)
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
    for phone in clip.phones:
        spoken.append(spoken[-1] if phone == " " else next(times))
    fit = (held[-2:].max() - log_probs.max(axis=1).sum()) / len(columns)
    return fit, replace(clip, times=np.float32(spoken[1:]))


def _columns(clip: Clip) -> list[int]:
    return [PHONES.index(phone) for phone in clip.phones if phone != " "]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("published", type=Path, help="the folder of Whisper's own files")
    parser.add_argument("corpora", type=Path, help="the folder of the corpora from step 1")
    parser.add_argument("aligned", type=Path, help="the folder to write them to")
    given = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    encode, corpora = Encoder(given.published), {}
    for file in sorted(given.corpora.glob("*.pkl"), reverse=True):
        print(f"Encoding {file.stem}", flush=True)
        clips = [clip for clip in read_corpus(file) if clip.phones]
        with ThreadPoolExecutor(2) as threads:
            corpora[file.name] = list(zip(clips, threads.map(encode, clips), strict=True))
    network = trained(
        [pair for pairs in corpora.values() for pair in random.choices(pairs, k=2000)]
    )
    for name, pairs in corpora.items():
        fitted = [aligned(clip, network(rows[None].float())[0].numpy()) for clip, rows in pairs]
        least, median = np.quantile(
            [fit for fit, _ in fitted], [_DROPPED_SHARE, 0.5], method="lower"
        )
        print(f"{name}: a phone is {-median:.2f} nats worse than the best guess")
        write_corpus(given.aligned / name, (clip for fit, clip in fitted if fit > least))


if __name__ == "__main__":
    main()
