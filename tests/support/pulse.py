"""A private PulseAudio server whose null sinks stand in for rooms.

Playing into a room reaches its microphone: `mic_a` hears `spk_a`, and `mic_b` hears `spk_b`.
"""

import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from voicecoach.audio.sound import RATE, pcm16

ROOMS = "abc"
_RAW = ["--raw", f"--rate={RATE}", "--channels=1", "--format=s16le", "--latency-msec=50"]


class Pulse:
    def __enter__(self):
        # Not pytest's folder: a socket's path must be short.
        self._folder = tempfile.TemporaryDirectory()
        folder = Path(self._folder.name)
        devices = [
            f'pcm.mic_{room} {{ type pulse; device "{room}.monitor" }}\n'
            f'pcm.spk_{room} {{ type pulse; device "{room}" }}\n'
            for room in ROOMS
        ]
        (folder / "alsa.conf").write_text("".join(devices))
        self._address = f"unix:{folder}/socket"
        self.environment = {
            "PULSE_SERVER": self._address,
            "ALSA_CONFIG_PATH": f"/usr/share/alsa/alsa.conf:{folder}/alsa.conf",
        }
        self.plug_in()
        return self

    def plug_in(self):
        folder = Path(self._folder.name)
        modules = [f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1"]
        modules += [f"module-null-sink sink_name={room} rate=48000 norewinds=1" for room in ROOMS]
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
            + [f"--load={module}" for module in modules],
            env={"HOME": str(folder), "XDG_RUNTIME_DIR": str(folder), "PATH": "/usr/bin:/bin"},
            stderr=subprocess.DEVNULL,
        )
        for _ in range(100):
            ready = ["pactl", "-s", self._address, "get-sink-mute", ROOMS[-1]]
            if subprocess.run(ready, capture_output=True).returncode == 0:
                return
            time.sleep(0.1)
        raise RuntimeError("PulseAudio did not start")

    def __exit__(self, *_):
        self.unplug()
        self._folder.cleanup()

    def unplug(self):
        self._server.kill()
        self._server.wait()

    def suspend(self, room, is_suspended=True):
        """The room's microphone stays listed, but delivers nothing. The other rooms go on."""
        command = ["pactl", "-s", self._address, "suspend-sink", room, str(int(is_suspended))]
        subprocess.run(command, check=True)

    def play(self, room, samples):
        command = ["pacat", "-s", self._address, "-d", room, *_RAW]
        subprocess.run(command, input=pcm16(samples), check=True, timeout=120)

    @contextmanager
    def overhear(self, room):
        """Gives a function that returns all that has been played into the room so far."""
        with tempfile.NamedTemporaryFile() as file:
            command = ["parec", "-s", self._address, "-d", f"{room}.monitor", *_RAW]
            with subprocess.Popen(command, stdout=file) as recorder:
                try:
                    yield lambda: np.fromfile(file.name, "<i2").astype(np.float32) / 32768
                finally:
                    recorder.kill()
