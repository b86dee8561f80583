"""Where training runs, and the processes that keep it supplied with sound."""

import os
import random
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty
from typing import Generic, TypeVar

import numpy as np
import torch
from torch import Tensor, multiprocessing

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
# It is three times as quick where the processor has it, and far slower elsewhere.
_HAS_BFLOAT16 = DEVICE.type == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16", False)
# A GPU idles on a batch that suits a processor.
BATCH_SCALE = 16 if DEVICE.type == "cuda" else 1
_KEPT = 300

Batch = TypeVar("Batch", bound=tuple[Tensor, ...])


def mixed_precision(enabled: bool = _HAS_BFLOAT16) -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled, cache_enabled=False)


def frozen(weight: np.ndarray) -> Tensor:
    """A matrix that is not learned need not be rounded afresh at each step."""
    tensor = torch.from_numpy(weight)
    return tensor.bfloat16() if _HAS_BFLOAT16 and tensor.ndim == 2 else tensor


class Feed(Generic[Batch]):
    """A voice is dear to make and cheap to mix, so each batch of them is drawn on many times.

    Every process runs its own copy of `batches`, whose only source of luck must be `chance`.
    """

    def __init__(self, batches: Iterator[Batch], chance: np.random.Generator) -> None:
        forks, self._kept = multiprocessing.get_context("fork"), deque[Batch](maxlen=_KEPT)
        self._made = forks.Queue(8)
        self._workers = [
            forks.Process(target=self._make, args=(batches, chance, own), daemon=True)
            for own in chance.spawn(max(os.cpu_count() - 2, 1))
        ]
        for worker in self._workers:
            worker.start()

    def draw(self) -> Batch:
        while all(worker.is_alive() for worker in self._workers):
            with suppress(Empty):
                batch = self._made.get(timeout=0 if self._kept else 1)
                self._kept.append(type(batch)(*(each.to(DEVICE, copy=True) for each in batch)))
            if self._kept:
                return random.choice(self._kept)
        raise RuntimeError("A process that makes batches has stopped.")

    def _make(
        self, batches: Iterator[Batch], chance: np.random.Generator, own: np.random.Generator
    ) -> None:
        os.nice(10)
        torch.set_num_threads(1)
        chance.bit_generator.state = own.bit_generator.state
        for batch in batches:
            self._made.put(batch)
