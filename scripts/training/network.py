"""The spotter's network in PyTorch, as voicecoach/hearing/spotter/convert.py writes it in ONNX."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from voicecoach.hearing.mel import BANDS
from voicecoach.hearing.spotter.convert import HEAD_BLOCKS, TAPPED_LAYERS
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP, PHONES, STREAMS
from voicecoach.hearing.whisper.convert import published

_WHISPER, _WIDTH, _HEADS, _RANK = 512, 320, 8, 32
_MEL = FRAMES_PER_STEP * BANDS


class Block(nn.Module):
    """A depthwise convolution along time, then a feed-forward layer."""

    def __init__(self, width: int, kernel: int) -> None:
        super().__init__()
        self.mix = nn.Conv1d(width, width, kernel, padding="same", groups=width)
        self.mix_layer_norm, self.final_layer_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.fc1, self.fc2 = nn.Linear(width, 2 * width), nn.Linear(2 * width, width)

    def forward(self, rows: Tensor) -> Tensor:
        rows = rows + self.mix(self.mix_layer_norm(rows).mT).mT
        return rows + self.fc2(functional.gelu(self.fc1(self.final_layer_norm(rows))))


class LoRA(nn.Module):
    """A frozen matrix, with a learned change that is the product of two thin ones."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(outputs, inputs), requires_grad=False)
        self.bias = nn.Parameter(torch.zeros(outputs))
        self.down = nn.Parameter(torch.randn(_RANK, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))

    def forward(self, rows: Tensor) -> Tensor:
        flat = rows.flatten(0, 1)
        product = torch.addmm(self.bias, flat, self.weight.T)
        return torch.addmm(product, flat @ self.down.T, self.up.T).unflatten(0, rows.shape[:2])


class Layer(nn.Module):
    """One of Whisper's, under the names that its weights have."""

    def __init__(self) -> None:
        super().__init__()
        parts = {f"{part}_proj": LoRA(_WHISPER, _WHISPER) for part in ("q", "k", "v", "out")}
        self.self_attn = nn.ModuleDict(parts)
        self.self_attn_layer_norm = nn.LayerNorm(_WHISPER)
        self.final_layer_norm = nn.LayerNorm(_WHISPER)
        self.fc1, self.fc2 = LoRA(_WHISPER, 4 * _WHISPER), LoRA(4 * _WHISPER, _WHISPER)

    def forward(self, rows: Tensor) -> Tensor:
        *inward, outward = self.self_attn.values()
        normal = self.self_attn_layer_norm(rows)
        queries, keys, values = (
            part(normal).unflatten(2, (_HEADS, -1)).transpose(1, 2) for part in inward
        )
        # For so few rows, this is quicker than PyTorch's own attention.
        attended = (queries @ keys.mT / keys.shape[-1] ** 0.5).softmax(-1) @ values
        rows = rows + outward(attended.transpose(1, 2).flatten(2))
        return rows + self.fc2(functional.gelu(self.fc1(self.final_layer_norm(rows))))


class Network(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.conv1 = nn.Conv1d(BANDS, _WHISPER, 3, 1, 1).requires_grad_(False)
        self.conv2 = nn.Conv1d(_WHISPER, _WHISPER, 3, 2, 1).requires_grad_(False)
        self.embed_positions = nn.Embedding(1500, _WHISPER).requires_grad_(False)
        self.layers = nn.ModuleList(Layer() for _ in range(TAPPED_LAYERS[-1]))
        weights = published(folder, "encoder")
        self.load_state_dict({k: torch.from_numpy(v) for k, v in weights.items()}, strict=False)
        self.taps = nn.ModuleList(nn.LayerNorm(_WHISPER) for _ in TAPPED_LAYERS)
        self.head = Head()

    def encode(self, mels: Tensor) -> Tensor:
        """The head's input, by scene and step."""
        rows = functional.gelu(self.conv2(functional.gelu(self.conv1(mels.mT)))).mT
        rows, taps, parts = rows + self.embed_positions.weight[: rows.shape[1]], iter(self.taps), []
        for count, layer in enumerate(self.layers, 1):
            rows = layer(rows)
            parts += [next(taps)(rows)] if count in TAPPED_LAYERS else []
        steps = mels.shape[1] // FRAMES_PER_STEP
        return torch.cat([each.reshape(len(mels), steps, -1) for each in (*parts, mels)], 2)

    def load(self, path: Path) -> None:
        with np.load(path) as learned:
            self.load_state_dict({k: torch.from_numpy(learned[k]) for k in learned}, strict=False)

    def save(self, path: Path) -> None:
        """Only what was learned."""
        learned = {
            name: weight.detach().half().numpy()
            for name, weight in self.named_parameters()
            if weight.requires_grad
        }
        np.savez(path, **learned)


class Head(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.inward = nn.Linear(2 * _WHISPER * len(TAPPED_LAYERS) + _MEL, _WIDTH)
        self.blocks = nn.Sequential(*(Block(_WIDTH, 7) for _ in range(HEAD_BLOCKS)))
        self.norm = nn.LayerNorm(_WIDTH)
        self.phones = nn.Linear(_WIDTH, STREAMS * len(PHONES))
        self.masks = nn.Linear(_WIDTH, STREAMS * _MEL)
        # Only for training: the phone that each step lies in, which is learned sooner than CTC.
        self.step_phones = nn.Linear(_WIDTH, STREAMS * len(PHONES))

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Phones, the phones of steps, and the logits of masks, each by scene, stream and step."""
        rows = self.norm(self.blocks(self.inward(rows).float()))
        phones, step_phones, masks = (
            output(rows).float().unflatten(2, (STREAMS, -1)).transpose(1, 2)
            for output in (self.phones, self.step_phones, self.masks)
        )
        return phones.log_softmax(-1), step_phones.log_softmax(-1), masks


def ctc_loss(log_probs: Tensor, labels: Sequence[Tensor], steps: Sequence[int]) -> Tensor:
    """In nats for each step."""
    sizes = [len(label) for label in labels]
    loss = functional.ctc_loss(
        log_probs.transpose(0, 1), torch.cat(labels), steps, sizes, 0, "sum", zero_infinity=True
    )
    return loss / sum(steps)
