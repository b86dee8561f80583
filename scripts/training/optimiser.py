"""Muon for matrices and AdamW for the rest: Muon learns more from each example."""

import time
from collections.abc import Iterable, Iterator

import numpy as np
import torch
from torch import Tensor, nn

# It is three times as quick where the processor has it, and far slower elsewhere.
_HAS_BFLOAT16 = torch.cpu.get_capabilities().get("avx512_bf16", False)
_MOMENTUM = 0.9
_WARM_UP_STEPS, _DECAY_SHARE = 30, 0.8


def mixed_precision() -> torch.autocast:
    return torch.autocast("cpu", enabled=_HAS_BFLOAT16, cache_enabled=False)


def frozen(weight: np.ndarray) -> Tensor:
    """A matrix that is not learned need not be rounded afresh at each step."""
    tensor = torch.from_numpy(weight)
    return tensor.bfloat16() if _HAS_BFLOAT16 and tensor.ndim == 2 else tensor


def schedule(minutes: float) -> Iterator[float]:
    """Each step's share of the learning rate, until the time is up."""
    began, step = time.monotonic(), 0
    while (left := 1 - (time.monotonic() - began) / 60 / minutes) > 0:
        step += 1
        print(f"\r{left:.0%} left. ", end="", flush=True)
        yield min(step / _WARM_UP_STEPS, 1, left / _DECAY_SHARE)


class Optimiser:
    """PyTorch's own Muon works in bfloat16 on every processor."""

    def __init__(self, parameters: Iterable[nn.Parameter]) -> None:
        self._learned = [each for each in parameters if each.requires_grad]
        self._momenta = {
            each: torch.zeros_like(each) for each in self._learned if _is_a_matrix(each)
        }
        rest = [each for each in self._learned if not _is_a_matrix(each)]
        self._adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0, fused=True)

    def step(self, rate: float) -> None:
        """Uses up the gradients."""
        nn.utils.clip_grad_norm_(self._learned, 1)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for matrix, momentum in self._momenta.items():
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            update = _orthogonal(matrix.grad.lerp(momentum, _MOMENTUM).flatten(1))
            # Scaled to the size of AdamW's steps, so that one rate serves both.
            matrix.data.mul_(1 - 0.05 * rate).sub_(
                update.reshape(matrix.shape), alpha=rate * 0.2 * max(update.shape) ** 0.5
            )
        for each in self._learned:
            each.grad = None


def _is_a_matrix(weight: Tensor) -> bool:
    """A convolution in two dimensions counts."""
    return weight.ndim in (2, 4)


def _orthogonal(matrix: Tensor) -> Tensor:
    """By Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix
