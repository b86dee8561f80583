"""The mel spectrogram that Whisper was trained on, which every network here reads."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicecoach.audio.sound import RATE, Samples

HOP = 160
BANDS = 80
FRAMES_PER_SECOND = RATE // HOP
_FFT = 400
WINDOW = np.hanning(_FFT + 1)[:-1].astype(np.float32)
# Whisper sees 80 dB below the loudest band, which for ordinary speech it has at about this value.
LOUDEST = 1.3


def mel_power(samples: Samples) -> Samples:
    """Frames by bands."""
    windows = sliding_window_view(np.pad(samples, (_FFT // 2, _FFT)), _FFT)[::HOP]
    power = np.square(np.abs(np.fft.rfft(windows[: len(samples) // HOP] * WINDOW)))
    # Not `@`: BLAS would start threads that spin against the recogniser's own.
    return np.asarray(np.vecdot(power[:, None], filters()), np.float32)


def log_mel(power: Samples) -> Samples:
    """The same however loud the microphone is."""
    relative = np.maximum(power / max(float(power.max()), 1e-7), 1e-8)
    return np.asarray(np.log10(relative) / 4 + LOUDEST, np.float32)


def level_db(power: Samples) -> float:
    """Of its loudest eighth of a second."""
    sums = np.convolve(power.sum(axis=1), np.ones(FRAMES_PER_SECOND // 8))
    return float(10 * np.log10(sums.max() + 1e-10))


@cache
def filters() -> Samples:
    """Triangles of equal area on Slaney's mel scale: linear to 1 kHz, logarithmic above."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE / 2 / 1000) / step, BANDS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp(step * (mels - 15)))[:, None]
    low, peak, high = edges[:-2], edges[1:-1], edges[2:]
    hertz = np.fft.rfftfreq(_FFT, 1 / RATE)
    triangles = np.minimum((hertz - low) / (peak - low), (high - hertz) / (high - peak))
    return np.asarray(np.maximum(triangles, 0) * 2 / (high - low), dtype=np.float32)
