"""This computer's own microphones as tracks, so that they are heard as phones are."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

from voicecoach.audio.track import Track
from voicecoach.errors import VoicecoachError
from voicecoach.session.devices import Devices
from voicecoach.session.live.microphones import Microphones

_RETRY_SECONDS = 1.0


class LocalTracks:
    """`tracks` has one for each channel, while it is listening."""

    def __init__(self, devices: Devices, warn: Callable[[str], None]) -> None:
        self.tracks: list[Track] = []
        self._channels, self._warn = devices.channels, warn
        self._sound = Microphones(devices, warn) if devices.microphones else None

    @contextmanager
    def listening(self) -> Iterator[None]:
        if not self._sound:
            yield
            return
        stop = threading.Event()
        thread = threading.Thread(target=self._run, args=(self._sound, stop), daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()
            self.tracks = []

    def _run(self, sound: Microphones, stop: threading.Event) -> None:
        with closing(sound):
            is_open = False
            while not stop.is_set():
                try:
                    if not is_open:
                        sound.open()
                    self._record(sound, stop)
                except VoicecoachError as error:
                    self._warn(str(error))
                    for track in self.tracks:
                        track.cut_off()
                while not stop.wait(_RETRY_SECONDS) and not (is_open := sound.reconnect()):
                    pass
                if not stop.is_set():
                    self._warn("The microphone is back.")

    def _record(self, sound: Microphones, stop: threading.Event) -> None:
        self.tracks = [Track() for _ in range(self._channels)]
        position = 0
        for block in sound.blocks():
            if stop.is_set():
                return
            for track, samples in zip(self.tracks, block, strict=True):
                track.add(position, samples, time.monotonic())
            position += block.shape[1]
