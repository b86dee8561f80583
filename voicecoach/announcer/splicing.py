"""Cutting, joining and speeding up pieces of speech."""

from collections.abc import Iterable
from contextlib import suppress

import av
import numpy as np

from voicecoach.audio.sound import RATE, Samples

_AUDIBLE = 0.008
_WORD_GAP_SECONDS = 0.05
_PAUSE_SECONDS = {",": 0.15, ";": 0.2, ":": 0.2, ".": 0.3, "!": 0.3, "?": 0.3}


def trimmed(samples: Samples) -> Samples:
    """Without the silence at each end."""
    audible = np.flatnonzero(np.abs(samples) > _AUDIBLE)
    return samples[audible[0] : audible[-1] + 1] if len(audible) else samples[:0]


def without_pauses(samples: Samples) -> Samples:
    """A gap as short as the one in a "p" or a "t" is kept."""
    width = round(_WORD_GAP_SECONDS * RATE)
    near_sound = np.convolve(np.abs(samples) > _AUDIBLE, np.ones(width))[width // 2 :] > 0.5
    return np.compress(near_sound[: len(samples)], samples)


def spliced(pieces: Iterable[tuple[str, Samples]]) -> Samples:
    """Each piece comes with its text, whose last mark sets the pause after it."""
    parts = [np.zeros(0, np.float32)]
    for text, samples in pieces:
        pause = _PAUSE_SECONDS.get(text.rstrip()[-1:], _WORD_GAP_SECONDS)
        parts.append(np.pad(trimmed(samples), (0, round(pause * RATE))))
    return np.concatenate(parts)


def at_speed(samples: Samples, speed: float) -> Samples:
    """The same pitch. Voices have speed controls of their own, but none that can be relied on."""
    if speed == 1:
        return samples
    graph = av.filter.Graph()
    graph.link_nodes(
        graph.add_abuffer(sample_rate=RATE, format="flt", layout="mono"),
        graph.add("atempo", str(speed)),
        graph.add("abuffersink"),
    ).configure()
    # The filter fades its last window.
    frame = av.AudioFrame.from_ndarray(np.pad(samples, (0, RATE // 4))[None], "flt", "mono")
    frame.sample_rate = RATE
    graph.push(frame)
    graph.push(None)
    parts = []
    with suppress(EOFError):
        while isinstance(stretched := graph.pull(), av.AudioFrame):
            parts.append(stretched.to_ndarray()[0])
    return np.concatenate(parts, dtype=np.float32)
