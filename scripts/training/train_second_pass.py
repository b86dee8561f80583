"""Step 4: teach Whisper's encoder short phrases in noise, and voices with a rival masked out.

The decoder is left as it was published, so it expects the game's words no more than it did.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from excerpts import WRITTEN_CORPORA, Excerpts
from network import HEADS, WHISPER, Encoder, load, save
from optimiser import Optimiser, frozen, mixed_precision, schedule
from talkers import Talkers
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import log_mel
from voicecoach.hearing.spotter.network import Network
from voicecoach.hearing.whisper.convert import published
from voicecoach.hearing.whisper.model import SILENCE, SILENCE_STRIDE, TOKENIZER
from voicecoach.number_words import SPELLED

_LAYERS, _PAIR, _SCALE = 6, ("weight", "bias"), (WHISPER / HEADS) ** -0.5
_RATE, _BATCH_FRAMES, _SORTED = 6e-4, 2000, 300
_OPENING, _END = "<|startoftranscript|><|notimestamps|>", "<|endoftext|>"
_NUMERALS = {f" {number}": f" {word}" for number, word in enumerate(SPELLED[:21])}

Batch = list[tuple[Samples, str]]


class Decoder:
    """As voicecoach/hearing/whisper/convert.py writes it in ONNX, with its stored silence."""

    def __init__(self, folder: Path, model: Path) -> None:
        self._weights = {k: frozen(v) for k, v in published(folder, "decoder").items()}
        with np.load(model / SILENCE) as stored:
            self._silence = [*map(torch.from_numpy, stored.values())]
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
        tokens = range(len(self._weights["embed_tokens.weight"]))
        spellings = [_spelling(self._tokenizer.decode([token])) or str(token) for token in tokens]
        self._kinds = torch.from_numpy(np.unique(spellings, return_inverse=True)[1])
        encoder = published(folder, "encoder")
        self._weights |= {f"sound.{k}": torch.from_numpy(encoder[f"layer_norm.{k}"]) for k in _PAIR}

    def losses(self, sound: Tensor, texts: list[str]) -> Tensor:
        """In nats for each token, whichever way it is spelled."""
        encoded = (
            self._tokenizer.encode(_OPENING + t + _END, add_special_tokens=False) for t in texts
        )
        tokens = nn.utils.rnn.pad_sequence([torch.tensor(each.ids) for each in encoded], True, -1)
        rows = self._rows(self._normal("sound", sound), tokens[:, :-1].clamp(min=0))
        is_due = tokens[:, 2:] >= 0
        logits = functional.linear(
            rows[:, 1:][is_due], self._weights["embed_tokens.weight"]
        ).float()
        places, right = (self._kinds == self._kinds[tokens[:, 2:][is_due], None]).nonzero().T
        chances = logits.log_softmax(1)[places, right].exp()
        return -torch.full((len(logits),), 1e-12).index_add(0, places, chances).log()

    def _rows(self, sound: Tensor, tokens: Tensor) -> Tensor:
        size, weights = tokens.shape[1], self._weights
        rows = (
            weights["embed_tokens.weight"][tokens].float()
            + weights["embed_positions.weight"][:size]
        )
        later = torch.full((size, size), -1e4).triu(1)
        for layer in range(_LAYERS):
            name = f"layers.{layer}.self_attn"
            normal = self._normal(f"{name}_layer_norm", rows)
            queries, keys, values = (self._heads(f"{name}.{part}_proj", normal) for part in "qkv")
            attended = (queries @ keys.mT * _SCALE + later).softmax(-1) @ values
            rows = rows + self._merged(name, attended)

            name = f"layers.{layer}.encoder_attn"
            queries = (
                self._heads(f"{name}.q_proj", self._normal(f"{name}_layer_norm", rows)) * _SCALE
            )
            keys, values = (self._heads(f"{name}.{part}_proj", sound) for part in "kv")
            silent_keys, silent_values = self._silence[2 * layer :][:2]
            silent = torch.einsum("bhtw,hsw->bhts", queries, silent_keys) + np.log(SILENCE_STRIDE)
            scores = torch.cat([queries @ keys.mT, silent], -1)
            heard, silent = scores.softmax(-1).tensor_split([sound.shape[1]], -1)
            attended = heard @ values + torch.einsum("bhts,hsw->bhtw", silent, silent_values)
            rows = rows + self._merged(name, attended)

            name = f"layers.{layer}"
            hidden = self._linear(f"{name}.fc1", self._normal(f"{name}.final_layer_norm", rows))
            rows = rows + self._linear(f"{name}.fc2", functional.gelu(hidden))
        return self._normal("layer_norm", rows)

    def _merged(self, name: str, heads: Tensor) -> Tensor:
        return self._linear(f"{name}.out_proj", heads.transpose(1, 2).flatten(2))

    def _heads(self, name: str, rows: Tensor) -> Tensor:
        return self._linear(name, rows).unflatten(2, (HEADS, -1)).transpose(1, 2)

    def _linear(self, name: str, rows: Tensor) -> Tensor:
        return functional.linear(rows, *(self._weights.get(f"{name}.{k}") for k in _PAIR))

    def _normal(self, name: str, rows: Tensor) -> Tensor:
        return functional.layer_norm(
            rows, [WHISPER], *(self._weights[f"{name}.{k}"] for k in _PAIR)
        )


def _spelling(token: str) -> str:
    """The labels say nothing sure of capitals, numerals or which mark ends a phrase."""
    return "." if token in (",", "!", "?", "...") else _NUMERALS.get(token, token.lower())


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
    encoder, chance = Encoder(given.published, _LAYERS), np.random.default_rng()
    if given.resume:
        load(encoder, np.load(given.save))
    talkers = Talkers(given.aligned, chance, corpora=WRITTEN_CORPORA)
    drawn = batches(Excerpts(talkers, Network(given.model), chance), chance)
    train(encoder, Decoder(given.published, given.model), drawn, given.minutes, given.save)


if __name__ == "__main__":
    main()
