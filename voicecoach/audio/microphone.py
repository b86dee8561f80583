"""A microphone as a stream of samples, with a watchdog."""

import queue
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import soxr

from voicecoach.audio.devices import Device, portaudio
from voicecoach.audio.polarity import Polarity
from voicecoach.audio.sound import RATE, Samples, decibels
from voicecoach.errors import VoicecoachError

_BLOCK_SECONDS = 0.02
# If hearing falls this far behind, new sound is dropped, so that memory and delay stay bounded.
_BACKLOG_SECONDS = 10
# An unplugged device raises nothing: its callbacks just stop.
_LOST_AFTER_SECONDS = 2.0
# A refused permission delivers exact zeros. So does a noise gate, once it has let something by.
_DEAD_AT_START_SECONDS = 3.0
_DEAD_LATER_SECONDS = 30.0


class MicrophoneLostError(VoicecoachError):
    """The device stopped delivering sound."""


class Microphone:
    def __init__(self, device: Device) -> None:
        self.device = device
        self.level_db = -120.0
        self.dropped_seconds = 0.0
        self._blocks: queue.Queue[Samples] = queue.Queue(int(_BACKLOG_SECONDS / _BLOCK_SECONDS))
        self._zeros_allowed = _DEAD_AT_START_SECONDS

    @property
    def is_dead(self) -> bool:
        """Whether it has been giving nothing but exact zeros."""
        return self._zeros_allowed <= 0

    @property
    def is_caught_up(self) -> bool:
        return self._blocks.empty()

    @contextmanager
    def opened(self) -> Iterator["Microphone"]:
        sounddevice = portaudio()
        try:
            # At the device's own rate: many USB microphones refuse any other.
            stream = sounddevice.InputStream(
                device=self.device.index,
                samplerate=self.device.rate,
                channels=min(self.device.channels, 2),
                blocksize=round(self.device.rate * _BLOCK_SECONDS),
                dtype="float32",
                callback=self._capture,
            )
            stream.start()
        except sounddevice.PortAudioError as error:
            raise VoicecoachError(
                f"The microphone {self.device.name!r} would not open ({error.args[0]}). "
                "Close other programs that use it, or choose another with --mic."
            ) from error
        try:
            yield self
        finally:
            stream.close(ignore_errors=True)

    def blocks(self) -> Iterator[Samples]:
        """Channels by samples, at `RATE`, for as long as the device lasts."""
        channels = min(self.device.channels, 2)
        resampler = soxr.ResampleStream(self.device.rate, RATE, channels, quality="MQ")
        polarity = Polarity(channels)
        while True:
            try:
                block = self._blocks.get(timeout=_LOST_AFTER_SECONDS)
            except queue.Empty:
                raise MicrophoneLostError(
                    f"The microphone {self.device.name!r} was lost. Plug it in again."
                ) from None
            self.level_db = decibels(block)
            silent = self._zeros_allowed - _BLOCK_SECONDS
            self._zeros_allowed = _DEAD_LATER_SECONDS if block.any() else silent
            yield polarity.righted(resampler.resample_chunk(block).T)

    def _capture(self, block: Samples, *_: Any) -> None:
        try:
            self._blocks.put_nowait(block.copy())
        except queue.Full:
            self.dropped_seconds += _BLOCK_SECONDS
