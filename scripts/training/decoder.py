"""Whisper's decoder in PyTorch, frozen, to say how likely a text is for an encoded sound."""

from pathlib import Path

import numpy as np
import torch
from device import DEVICE, frozen
from network import HEADS, WHISPER
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from voicecoach.hearing.whisper.convert import published
from voicecoach.hearing.whisper.model import SILENCE, SILENCE_STRIDE, TOKENIZER
from voicecoach.number_words import SPELLED

LAYERS = 6
_PAIR, _SCALE = ("weight", "bias"), (WHISPER / HEADS) ** -0.5
_OPENING, _END = "<|startoftranscript|><|notimestamps|>", "<|endoftext|>"
_NUMERALS = {f" {number}": f" {word}" for number, word in enumerate(SPELLED[:21])}


class Decoder:
    """As voicecoach/hearing/whisper/convert.py writes it in ONNX, with its stored silence."""

    def __init__(self, folder: Path, model: Path) -> None:
        weights, encoder = published(folder, "decoder"), published(folder, "encoder", "layer_norm")
        weights |= {f"sound.{k}": encoder[f"layer_norm.{k}"] for k in _PAIR}
        self._weights = {name: frozen(each).to(DEVICE) for name, each in weights.items()}
        with np.load(model / SILENCE) as stored:
            self._silence = [torch.from_numpy(each).to(DEVICE) for each in stored.values()]
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()
        tokens = range(len(weights["embed_tokens.weight"]))
        spellings = [_spelling(self._tokenizer.decode([token])) or str(token) for token in tokens]
        self._kinds = torch.from_numpy(np.unique(spellings, return_inverse=True)[1]).to(DEVICE)

    def tokens(self, texts: list[str]) -> Tensor:
        """Padded with -1."""
        encoded = (
            self._tokenizer.encode(_OPENING + t + _END, add_special_tokens=False) for t in texts
        )
        return nn.utils.rnn.pad_sequence([torch.tensor(each.ids) for each in encoded], True, -1)

    def losses(self, sound: Tensor, tokens: Tensor) -> Tensor:
        """In nats for each token, whichever way it is spelled."""
        rows = self._rows(self._normal("sound", sound), tokens[:, :-1].clamp(min=0))
        is_due = tokens[:, 2:] >= 0
        logits = functional.linear(rows[:, 1:][is_due], self._weights["embed_tokens.weight"])
        is_right = self._kinds == self._kinds[tokens[:, 2:][is_due], None]
        return -logits.float().log_softmax(1).where(is_right, -1e4).logsumexp(1)

    def _rows(self, sound: Tensor, tokens: Tensor) -> Tensor:
        size, weights = tokens.shape[1], self._weights
        rows = (
            weights["embed_tokens.weight"][tokens].float()
            + weights["embed_positions.weight"][:size]
        )
        later = torch.full((size, size), -1e4, device=DEVICE).triu(1)
        for layer in range(LAYERS):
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
