"""The spotter's network in PyTorch, as voicecoach/hearing/spotter/convert.py writes it in ONNX."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from voicecoach.hearing.mel import BANDS
from voicecoach.hearing.spotter.convert import SHARED_LAYERS, STREAM_LAYERS
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP, PHONES, STREAMS
from voicecoach.hearing.whisper.convert import published

_WHISPER, _WIDTH, _HEADS, _RANK = 512, 256, 8, 32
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
        product = torch.addmm(self.bias, flat, self.weight.T).addmm_(flat @ self.down.T, self.up.T)
        return product.unflatten(0, rows.shape[:2])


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
        heads = (part(normal).unflatten(2, (_HEADS, -1)).transpose(1, 2) for part in inward)
        attended = functional.scaled_dot_product_attention(*heads)
        rows = rows + outward(attended.transpose(1, 2).flatten(2))
        return rows + self.fc2(functional.gelu(self.fc1(self.final_layer_norm(rows))))


class Network(nn.Module):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.conv1 = nn.Conv1d(BANDS, _WHISPER, 3, 1, 1).requires_grad_(False)
        self.conv2 = nn.Conv1d(_WHISPER, _WHISPER, 3, 2, 1).requires_grad_(False)
        self.embed_positions = nn.Embedding(1500, _WHISPER).requires_grad_(False)
        self.layers = nn.Sequential(*(Layer() for _ in range(SHARED_LAYERS + STREAM_LAYERS)))
        self.layer_norm = nn.LayerNorm(_WHISPER)
        weights = published(folder, "encoder")
        self.load_state_dict({k: torch.from_numpy(v) for k, v in weights.items()}, strict=False)

        self.separator_norm = nn.LayerNorm(_WHISPER)
        self.separator_in = nn.Linear(2 * _WHISPER + _MEL, _WIDTH)
        self.separator = nn.Sequential(*(Block(_WIDTH, 9) for _ in range(3)), nn.LayerNorm(_WIDTH))
        self.gates, self.shifts = (_linears(_WHISPER, scale=0.2) for _ in range(2))
        self.details = _linears(_WIDTH, scale=1)
        self.head_in = nn.Linear(_WHISPER, _WIDTH)
        self.head = nn.Sequential(*(Block(_WIDTH, 7) for _ in range(2)), nn.LayerNorm(_WIDTH))
        self.phones, self.masks = nn.Linear(_WIDTH, len(PHONES)), nn.Linear(_WIDTH, _MEL)
        # Only for training: the phone that each step lies in, which is learned sooner than CTC.
        self.step_phones = nn.Linear(_WIDTH, len(PHONES))

    def forward(self, mels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Phones, the phones of steps, and the logits of masks, each by scene, stream and step."""
        rows = functional.gelu(self.conv2(functional.gelu(self.conv1(mels.mT)))).mT
        rows = self.layers[:SHARED_LAYERS](rows + self.embed_positions.weight[: rows.shape[1]])
        steps = rows.shape[1] // 2
        both = [each.reshape(len(mels), steps, -1) for each in (self.separator_norm(rows), mels)]
        apart = self.separator(self.separator_in(torch.cat(both, 2)))
        pooled = rows.unflatten(1, (steps, 2)).mean(2)
        pairs = zip(self.gates, self.shifts, strict=True)
        rows = torch.stack([pooled * (1 + gate(apart)) + shift(apart) for gate, shift in pairs], 1)
        rows = self.head_in(self.layer_norm(self.layers[SHARED_LAYERS:](rows.flatten(0, 1))))
        rows = rows + torch.stack([detail(apart) for detail in self.details], 1).flatten(0, 1)
        rows = self.head(rows).unflatten(0, (-1, STREAMS))
        phones, step_phones = (
            each(rows).log_softmax(-1) for each in (self.phones, self.step_phones)
        )
        return phones, step_phones, self.masks(rows)

    def save(self, path: Path) -> None:
        """Only what was learned."""
        learned = {
            name: weight.detach().half().numpy()
            for name, weight in self.named_parameters()
            if weight.requires_grad and not name.startswith("step_phones")
        }
        np.savez(path, **learned)


def _linears(outputs: int, scale: float) -> nn.ModuleList:
    """One for each stream."""
    linears = nn.ModuleList(nn.Linear(_WIDTH, outputs) for _ in range(STREAMS))
    for linear in linears:
        linear.weight.data *= scale
    return linears


def ctc_loss(log_probs: Tensor, labels: Sequence[Tensor], steps: Sequence[int]) -> Tensor:
    """In nats for each step."""
    sizes = [len(label) for label in labels]
    loss = functional.ctc_loss(
        log_probs.transpose(0, 1), torch.cat(labels), steps, sizes, 0, "sum", zero_infinity=True
    )
    return loss / sum(steps)
