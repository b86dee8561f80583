"""A speaker that plays clips without making anyone wait."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import soxr

from voicecoach.audio.devices import Device, portaudio
from voicecoach.audio.sound import RATE, Samples
from voicecoach.errors import VoicecoachError

_BLOCK = RATE // 100
_LATENCY_SECONDS = 0.06
# A clip that is this overdue is on a speaker that has gone.
_OVERDUE_SECONDS = 2.0

Tap = Callable[[Samples, str], None]


@dataclass(eq=False)
class Playback:
    """`caption` is the words in the clip, if any."""

    remaining: Samples
    caption: str = ""
    over: threading.Event = field(default_factory=threading.Event)

    def stop(self) -> None:
        self.over.set()

    def wait(self) -> bool:
        """False if the speaker never finished it."""
        return self.over.wait(len(self.remaining) / RATE + _OVERDUE_SECONDS)


class Speaker:
    """Its stream runs all the time, so a whistle starts at once and echoes keep a steady delay.

    Each of `taps` is given every block as it goes out, with its caption.
    """

    def __init__(self, device: Device) -> None:
        self.device = device
        self.taps: list[Tap] = []
        self._playing: list[Playback] = []
        self._lock = threading.Lock()
        self._stream: Any = None

    @property
    def is_busy(self) -> bool:
        return self._stream is not None and not all(each.over.is_set() for each in self._playing)

    @contextmanager
    def opened(self) -> Iterator["Speaker"]:
        self.open()
        try:
            yield self
        finally:
            self.close()

    def open(self) -> None:
        self._resampler = soxr.ResampleStream(RATE, self.device.rate, 1, quality="LQ")
        self._ready = np.zeros(0, np.float32)
        sounddevice = portaudio()
        try:
            # With less than the device advises, which is 0.09 s on Windows, speech would crackle.
            advised = sounddevice.query_devices(self.device.index)["default_low_output_latency"]
            stream = sounddevice.OutputStream(
                device=self.device.index,
                samplerate=self.device.rate,
                channels=min(self.device.channels, 2),
                dtype="float32",
                latency=max(_LATENCY_SECONDS, advised),
                callback=self._fill,
            )
            stream.start()
        except sounddevice.PortAudioError as error:
            raise VoicecoachError(
                f"The speaker {self.device.name!r} would not open ({error.args[0]}). "
                "Choose another with --speaker."
            ) from error
        self._stream = stream

    def close(self) -> None:
        """Whatever was playing goes on if it is opened again."""
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.close(ignore_errors=True)

    def play(self, samples: Samples, caption: str = "") -> Playback:
        """Start now, over whatever else is playing."""
        playback = Playback(samples, caption)
        with self._lock:
            self._playing.append(playback)
        return playback

    def _fill(self, out: Samples, frames: int, *_: Any) -> None:
        while len(self._ready) < frames:
            self._ready = np.concatenate([self._ready, self._resampler.resample_chunk(self._mix())])
        out[:], self._ready = self._ready[:frames, None], self._ready[frames:]

    def _mix(self) -> Samples:
        with self._lock:
            self._playing = [playback for playback in self._playing if not playback.over.is_set()]
            playing = list(self._playing)
        block = np.zeros(_BLOCK, np.float32)
        for playback in playing:
            piece, playback.remaining = playback.remaining[:_BLOCK], playback.remaining[_BLOCK:]
            block[: len(piece)] += piece
            if not len(playback.remaining):
                playback.stop()
        np.clip(block, -1, 1, out=block)
        for tap in self.taps:
            tap(block, " ".join(playback.caption for playback in playing).strip())
        return block
