"""When each token was said, from where the decoder looked as it chose it."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicecoach.audio.sound import Samples

SECONDS_PER_STEP = 0.02
_SMOOTHING_STEPS = 7


def first_steps(attention: Samples) -> list[int]:
    """From scores by head, token and step."""
    weights = np.exp(attention - attention.max(axis=2, keepdims=True))
    weights /= weights.sum(axis=2, keepdims=True)
    weights = (weights - weights.mean(axis=1, keepdims=True)) / (
        weights.std(axis=1, keepdims=True) + 1e-9
    )
    reach = _SMOOTHING_STEPS // 2
    padded = np.pad(weights, ((0, 0), (0, 0), (reach, reach)), "reflect")
    smooth = np.sort(sliding_window_view(padded, _SMOOTHING_STEPS, axis=2))[..., reach]
    return best_path(smooth.mean(axis=0))


def best_path(fits: Samples) -> list[int]:
    """Dynamic time warping: the column at which the best path enters each row.

    It runs from corner to corner, and each move is right, down or both.
    """
    rows, columns = fits.shape
    held, from_the_left = np.full(columns, -np.inf), np.full(columns, -np.inf)
    from_the_left[0] = 0
    ways = []
    for fit in fits:
        sums = np.cumsum(fit, dtype=np.float64)
        entries = np.maximum(held, from_the_left) - (sums - fit)
        ways.append((entries, from_the_left > held))
        held = np.maximum.accumulate(entries) + sums
        from_the_left = np.append(-np.inf, held[:-1])

    firsts, last = [0] * rows, columns - 1
    for row in reversed(range(rows)):
        entries, is_diagonal = ways[row]
        firsts[row] = int(entries[: last + 1].argmax())
        last = firsts[row] - int(is_diagonal[firsts[row]])
    return firsts
