"""Sound files of any common format, read as a stream."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Any, BinaryIO, Self

import av
import numpy as np
from av.stream import Disposition

from voicecoach.audio.headers import ogg_is_short, wav_is_short, wav_runs_on
from voicecoach.audio.polarity import Polarity
from voicecoach.audio.sound import RATE, Samples
from voicecoach.errors import VoicecoachError

# Playlists and the like are left out: they would make FFmpeg open other files or the network.
_FORMATS = "wav,w64,flac,ogg,mp3,mov,aac,aiff,caf,matroska,amr,asf"
# A header's length is believed to within this, which covers encoders' padding.
_SLACK_SECONDS = 0.2
# Floats may go this far past full scale. Any louder, and they were scaled like integers.
_HEADROOM = 4
# Before 19, which not every Python or Mac can have, PyAV raises on a tag that is not UTF-8.
_IS_OLD_PYAV = int(av.__version__.partition(".")[0]) < 19
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if _IS_OLD_PYAV else {}


class SoundFile:
    """Use as a context manager. `seconds` is the length that the file claims, if it does."""

    def __init__(self, path: str | Path) -> None:
        self._path = path
        try:
            self._file: BinaryIO = open(path, "rb")  # noqa: SIM115 - closed by __exit__
        except OSError as error:
            raise self._error(f"cannot be read ({error.strerror}).") from error
        try:
            self._runs_on = self._file.seekable() and wav_runs_on(self._file)
            self._container = self._open()
        except BaseException:
            self._file.close()
            raise
        self._stream = self._container.streams.audio[0]
        self.channels = self._stream.channels
        stated = None if self._runs_on else self._container.duration
        self.seconds = (stated or 0) / av.time_base or None
        self._last_packet_seconds = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        at: TracebackType | None,
    ) -> None:
        self._container.close()
        self._file.close()

    def blocks(self) -> Iterator[Samples]:
        """Channels by samples, at `RATE`. A cut-off file raises after giving all that it has."""
        layout = "mono" if self.channels == 1 else self._stream.layout
        resampler = av.AudioResampler("fltp", layout, RATE)
        polarity, gain = Polarity(self.channels), self._gain()
        length, broken = 0, False
        try:
            for frame in self._frames():
                for block in resampler.resample(frame):
                    length += block.samples
                    yield polarity.righted(_samples(block, gain))
        except (av.FFmpegError, ValueError):
            broken = True
        for block in resampler.resample(None):
            length += block.samples
            yield polarity.righted(_samples(block, gain))
        if broken or self._is_short(length / RATE):
            raise self._error(f"is cut off or damaged after {length / RATE:.1f} s. Copy it again.")
        if not length:
            raise self._error("has no sound in it. Record it again.")

    def _frames(self) -> Iterator[av.AudioFrame]:
        """A video's stated length is its longest track's, so the others are followed too."""
        streams = self._container.streams
        pictures = [s for s in streams.video if not s.disposition & Disposition.attached_pic]
        tracks = [*streams.audio, *pictures]
        for packet in self._container.demux(tracks):
            if len(tracks) > 1 and packet.pts is not None:
                end = float((packet.pts + (packet.duration or 0)) * (packet.time_base or 0))
                self._last_packet_seconds = max(self._last_packet_seconds, end)
            if packet.stream is self._stream:
                yield from self._stream.decode(packet)

    def _gain(self) -> float:
        """Floats can be on any scale, and only reading them all shows which."""
        if not (self._stream.codec_context.name.startswith("pcm_f") and self._file.seekable()):
            return 1.0
        loudest = 0.0
        # Any damage is met again, and reported, when the sound is read.
        with suppress(av.FFmpegError):
            for frame in self._container.decode(self._stream):
                sizes = np.sort(np.abs(np.nan_to_num(frame.to_ndarray())), axis=None)
                # Not the very peak: one wild sample must not turn all the rest down.
                loudest = max(loudest, float(sizes[len(sizes) * 9 // 10]))
        self._container.seek(0)
        return 1.0 if loudest <= _HEADROOM else 0.5 / loudest

    def _open(self) -> av.container.InputContainer:
        if self._file.seekable():
            self._file.seek(0)
        if not self._file.peek(1):  # type: ignore[attr-defined]
            raise self._error("is empty. Record or copy it again.")
        options = {"format_whitelist": _FORMATS}
        if self._runs_on:
            options["ignore_length"] = "1"
        try:
            container: av.container.InputContainer = av.open(
                self._file, "r", options=options, **_ANY_TAGS
            )
        except (av.FFmpegError, OSError) as error:
            cure = "Use a whole WAV, FLAC, OGG, MP3 or M4A file."
            raise self._error(f"is not a sound file, or is cut off. {cure}") from error
        if not container.streams.audio or container.streams.audio[0].codec_context is None:
            container.close()
            raise self._error("has no sound track. Use a WAV, FLAC, OGG, MP3 or M4A file.")
        return container

    def _is_short(self, seconds_read: float) -> bool:
        kind = self._container.format.name
        if not self._file.seekable() or kind in ("aac", "amr"):
            return False
        # FFmpeg works these lengths out from what is there, so they must be asked for directly.
        if kind == "wav":
            return wav_is_short(self._file)
        if kind == "ogg":
            return ogg_is_short(self._file)
        if kind == "mp3" and self._stream.start_time in (0, None):
            return False  # No header states the length; it was guessed from the bit rate.
        return max(seconds_read, self._last_packet_seconds) < (self.seconds or 0) - _SLACK_SECONDS

    def _error(self, problem: str) -> VoicecoachError:
        return VoicecoachError(f"{self._path}: {problem}")


def mono(block: Samples) -> Samples:
    return np.asarray(block.mean(axis=0), np.float32)


def in_blocks(file: SoundFile, size: int) -> Iterator[Samples]:
    """Blocks of just this size. The last is filled up with silence."""
    held = np.zeros((file.channels, 0), np.float32)
    for block in file.blocks():
        held = np.concatenate([held, block], axis=1)
        while held.shape[1] >= size:
            yield held[:, :size]
            held = held[:, size:]
    yield np.pad(held, ((0, 0), (0, size - held.shape[1])))


def read_whole(path: str | Path) -> Samples:
    """A short file, in mono."""
    with SoundFile(path) as file:
        return np.concatenate([mono(block) for block in file.blocks()])


def _samples(frame: av.AudioFrame, gain: float) -> Samples:
    samples = np.nan_to_num(np.asarray(frame.to_ndarray(), np.float32)) * gain
    return np.asarray(np.clip(samples, -_HEADROOM, _HEADROOM), np.float32)
