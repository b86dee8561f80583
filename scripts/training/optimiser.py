"""Muon for matrices and AdamW for the rest: Muon learns more from each example."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import torch
from torch import Tensor, nn

_MOMENTUM, _WEIGHT_DECAY = 0.9, 0.05
_WARM_UP_STEPS, _DECAY_SHARE = 100, 0.8
_REPORTS = 25


class Progress:
    """Each step's share of the learning rate, until the time is up. Each report saves the work."""

    def __init__(self, minutes: float, save: Callable[[], None]) -> None:
        self._seconds, self._save, self._losses = 60 * minutes, save, list[Tensor]()

    def __iter__(self) -> Iterator[float]:
        began, step, reports = time.monotonic(), 0, 1
        while (done := (time.monotonic() - began) / self._seconds) < 1:
            if self._losses and done > reports / _REPORTS:
                means = torch.stack(self._losses).mean(0).cpu().numpy().round(3)
                print(f"{done:.0%} done, step {step}, loss {means}", flush=True)
                self._losses, reports = [], reports + 1
                self._save()
            step += 1
            yield min(step / _WARM_UP_STEPS, 1, (1 - done) / _DECAY_SHARE)
        self._save()

    def note(self, loss: Tensor) -> None:
        self._losses.append(loss.detach())


class Optimiser:
    """PyTorch's own Muon takes one matrix at a time, and bfloat16 on every processor."""

    def __init__(self, parameters: Iterable[nn.Parameter]) -> None:
        self._learned = [each for each in parameters if each.requires_grad]
        by_shape = defaultdict(list)
        for matrix in filter(_is_a_matrix, self._learned):
            by_shape[matrix.shape].append(matrix)
        self._groups = [(group, torch.stack(group).detach().zero_()) for group in by_shape.values()]
        rest = [each for each in self._learned if not _is_a_matrix(each)]
        self._adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0, fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        """Uses up the gradients."""
        nn.utils.clip_grad_norm_(self._learned, 1)
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        for matrices, momenta in self._groups:
            gradients = torch.stack([each.grad for each in matrices])
            momenta.lerp_(gradients, 1 - _MOMENTUM)
            updates = _orthogonal(gradients.lerp(momenta, _MOMENTUM).flatten(2)).float()
            # Scaled to the size of AdamW's steps, so that one rate serves both.
            size = rate * 0.2 * max(updates.shape[1:]) ** 0.5
            torch._foreach_mul_(matrices, 1 - _WEIGHT_DECAY * rate)
            torch._foreach_sub_(
                matrices, updates.reshape(momenta.shape).contiguous().unbind(), alpha=size
            )
        for each in self._learned:
            each.grad = None


def _is_a_matrix(weight: Tensor) -> bool:
    """A convolution in two dimensions counts."""
    return weight.ndim in (2, 4)


def _orthogonal(matrices: Tensor) -> Tensor:
    """By Newton-Schulz iteration."""
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonal(matrices.mT).mT
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(4):
        gram = matrices @ matrices.mT
        polynomial = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        matrices = torch.baddbmm(matrices, polynomial, matrices, beta=3.4445)
    return matrices
