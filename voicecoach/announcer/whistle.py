"""A referee's pea whistle."""

from functools import cache

import numpy as np

from voicecoach.announcer.lines import Whistle
from voicecoach.audio.sound import RATE, Samples

_PITCH_HZ = 2900
_PEA_HZ = 38
_GAP_SECONDS = 0.07


@cache
def blow(whistle: Whistle) -> Samples:
    gap = np.zeros(round(_GAP_SECONDS * RATE), np.float32)
    return np.concatenate([part for seconds in whistle.value for part in (_blast(seconds), gap)])


def _blast(seconds: float) -> Samples:
    time = np.arange(round(seconds * RATE)) / RATE
    # The pea tumbles, which makes both the pitch and the loudness flutter.
    pea = np.sin(2 * np.pi * _PEA_HZ * time)
    tone = np.sin(2 * np.pi * _PITCH_HZ * time + 3.5 * pea) * (0.75 + 0.25 * pea)
    fade = np.clip(np.minimum(time / 0.008, (seconds - time) / 0.04), 0, 1)
    return np.asarray(0.35 * tone * fade, dtype=np.float32)
