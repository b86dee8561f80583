"""The spotter's network in PyTorch, as voicecoach/hearing/spotter/convert.py writes it in ONNX."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from device import DEVICE, frozen
from mixing import log_mel
from torch import Tensor, nn
from torch.nn import functional

from voicecoach.audio.sound import Samples
from voicecoach.hearing.mel import BANDS
from voicecoach.hearing.spotter.convert import FIRST_PASS, HEAD_BLOCKS, TAPPED_LAYERS
from voicecoach.hearing.spotter.network import FRAMES_PER_STEP, PHONES, STREAMS
from voicecoach.hearing.spotter.streams import WINDOW_STEPS
from voicecoach.hearing.whisper.convert import published

WHISPER, HEADS = 512, 8
_WIDTH, _RANK = 320, 32
_MEL = FRAMES_PER_STEP * BANDS


class Block(nn.Module):
    """A depthwise convolution along time, then a feed-forward layer."""

    def __init__(self, width: int, kernel: int) -> None:
        super().__init__()
        self.mix = nn.Conv1d(width, width, kernel, padding="same", groups=width)
        self.mix_layer_norm, self.final_layer_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.fc1, self.fc2 = nn.Linear(width, 2 * width), nn.Linear(2 * width, width)

    def forward(self, rows: Tensor) -> Tensor:
        rows = rows + self.mix(self.mix_layer_norm(rows).transpose(1, 2)).transpose(1, 2)
        return rows + self.fc2(functional.gelu(self.fc1(self.final_layer_norm(rows))))


class LoRA(nn.Module):
    """A frozen matrix, with a learned change that is the product of two thin ones."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(frozen(np.empty((outputs, inputs), np.float32)), False)
        self.bias = nn.Parameter(torch.zeros(outputs))
        self.down = nn.Parameter(torch.randn(_RANK, inputs) / inputs**0.5)
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))

    def forward(self, rows: Tensor) -> Tensor:
        flat = rows.flatten(0, 1).to(self.weight.dtype)
        product = torch.addmm(self.bias, flat, self.weight.T)
        return torch.addmm(product, flat @ self.down.T, self.up.T).unflatten(0, rows.shape[:2])


class Layer(nn.Module):
    """One of Whisper's, under the names that its weights have."""

    def __init__(self) -> None:
        super().__init__()
        parts = {f"{part}_proj": LoRA(WHISPER, WHISPER) for part in ("q", "k", "v", "out")}
        self.self_attn = nn.ModuleDict(parts)
        self.self_attn_layer_norm = nn.LayerNorm(WHISPER)
        self.final_layer_norm = nn.LayerNorm(WHISPER)
        self.fc1, self.fc2 = LoRA(WHISPER, 4 * WHISPER), LoRA(4 * WHISPER, WHISPER)

    def forward(self, rows: Tensor) -> Tensor:
        *inward, outward = self.self_attn.values()
        normal = self.self_attn_layer_norm(rows).to(outward.weight.dtype)
        attended = functional.scaled_dot_product_attention(
            *(part(normal).unflatten(2, (HEADS, -1)).transpose(1, 2) for part in inward)
        )
        rows = rows + outward(attended.transpose(1, 2).flatten(2))
        return rows + self.fc2(functional.gelu(self.fc1(self.final_layer_norm(rows))))


class Encoder(nn.Module):
    """Whisper's first layers."""

    def __init__(self, folder: Path, layers: int) -> None:
        super().__init__()
        self.conv1 = nn.Conv1d(BANDS, WHISPER, 3, 1, 1).requires_grad_(False)
        self.conv2 = nn.Conv1d(WHISPER, WHISPER, 3, 2, 1).requires_grad_(False)
        self.embed_positions = nn.Embedding(1500, WHISPER).requires_grad_(False)
        self.layers = nn.ModuleList(Layer() for _ in range(layers))
        load(self, published(folder, "encoder"))

    def by_layer(self, mels: Tensor) -> list[Tensor]:
        """What goes into the first layer, and what comes out of each."""
        rows = functional.gelu(self.conv2(functional.gelu(self.conv1(mels.mT)))).mT
        rows = rows + self.embed_positions.weight[: rows.shape[1]]
        return list(accumulate(self.layers, lambda rows, layer: layer(rows), initial=rows))


class Network(Encoder):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, TAPPED_LAYERS[-1])
        self.taps = nn.ModuleList(nn.LayerNorm(WHISPER) for _ in TAPPED_LAYERS)
        self.head = Head()

    @classmethod
    def trained(cls, folder: Path) -> "Network":
        network = cls(folder)
        load(network, np.load(FIRST_PASS))
        return network.to(DEVICE).requires_grad_(False).eval()

    def forward(self, mels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """By scene and stream: each step's phones, twice over, and the logits of the masks."""
        rows, steps = self.by_layer(mels), mels.shape[1] // FRAMES_PER_STEP
        parts = (tap(rows[layer]) for tap, layer in zip(self.taps, TAPPED_LAYERS, strict=True))
        return self.head(torch.cat([p.reshape(len(mels), steps, -1) for p in (*parts, mels)], 2))

    def masks(self, power: Tensor) -> Tensor:
        """A long sound is heard a window at a time."""
        steps = power.unflatten(1, (-1, FRAMES_PER_STEP))
        windows = steps.tensor_split(-(-steps.shape[1] // WINDOW_STEPS), 1)
        return torch.cat([self(log_mel(each.flatten(1, 2)))[2] for each in windows], 2).sigmoid()


class Head(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.inward = nn.Linear(2 * WHISPER * len(TAPPED_LAYERS) + _MEL, _WIDTH)
        self.blocks = nn.Sequential(*(Block(_WIDTH, 7) for _ in range(HEAD_BLOCKS)))
        self.norm = nn.LayerNorm(_WIDTH)
        self.phones = nn.Linear(_WIDTH, STREAMS * len(PHONES))
        self.masks = nn.Linear(_WIDTH, STREAMS * _MEL)
        # Only for training: the phone that each step lies in, which is learned sooner than CTC.
        self.step_phones = nn.Linear(_WIDTH, STREAMS * len(PHONES))

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        rows = self.norm(self.blocks(self.inward(rows).float()))
        phones, step_phones, masks = (
            output(rows).float().unflatten(2, (STREAMS, -1)).transpose(1, 2)
            for output in (self.phones, self.step_phones, self.masks)
        )
        return (
            phones.log_softmax(-1),
            step_phones.log_softmax(-1),
            masks.reshape(len(rows), STREAMS, -1, BANDS),
        )


def ctc_loss(log_probs: Tensor, phones: Tensor, steps: Sequence[int] = ()) -> Tensor:
    """In nats for each step. The zeros among `phones` are left out."""
    steps = steps or [log_probs.shape[1]] * len(phones)
    labels = phones.gather(1, (phones == 0).byte().argsort(stable=True))
    sizes = (phones > 0).sum(1).tolist()
    loss = functional.ctc_loss(log_probs.transpose(0, 1), labels, steps, sizes, 0, "sum", True)
    return loss / sum(steps)


def load(network: nn.Module, weights: Mapping[str, Samples]) -> None:
    """Those that it has a place for."""
    network.load_state_dict({k: torch.from_numpy(v) for k, v in weights.items()}, strict=False)


def save(network: nn.Module, path: Path) -> None:
    """Only what was learned."""
    learned = (each for each in network.named_parameters() if each[1].requires_grad)
    np.savez(path, **{name: weight.detach().half().cpu().numpy() for name, weight in learned})
