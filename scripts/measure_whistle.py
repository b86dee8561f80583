"""Time the Ted Lasso timer's final whistle while the recogniser is busy with chatter.

python -m scripts.measure_whistle [ROUNDS]

Needs a Whisper model and the test set-up. The sound goes through real streams on PulseAudio null
sinks. Each figure is the time from the first whistle to the last, less the length of the round.
"""

import os
import sys
import time

import numpy as np

from tests.support import DATA, Terminal
from tests.support.pulse import Pulse
from voicecoach.audio.files import read_whole
from voicecoach.audio.sound import RATE

SECONDS = 12
_WINDOW, _HOP = 160, 16


def whistle_onsets(samples):
    windows = np.lib.stride_tricks.sliding_window_view(samples, _WINDOW)[::_HOP]
    power = np.abs(np.fft.rfft(windows)) ** 2
    band = power[:, 26:33].sum(axis=1)
    blowing = np.flatnonzero((band > 0.95 * power.sum(axis=1)) & (band > 100)) * _HOP / RATE
    return blowing[np.diff(blowing, prepend=-9) > 1]


def main(rounds="10"):
    chatter = np.resize(read_whole(DATA / "lasso" / "chatter-start.flac"), (SECONDS + 1) * RATE)
    arguments = ("--seconds", SECONDS, "--mic", "mic_a", "--speaker", "spk_b", "--accessible")
    with Pulse() as pulse:
        os.environ.update(pulse.environment)
        with Terminal("lasso", "timer", *arguments) as terminal:
            terminal.wait_for("Start when you are ready")
            for _ in range(int(rounds)):
                with pulse.overhear("b") as heard:
                    time.sleep(2)
                    terminal.press("s")
                    pulse.play("a", chatter)
                    terminal.wait_for("Time is up!")
                    time.sleep(1)
                    first, *_, last = whistle_onsets(heard())
                print(f"{1000 * (last - first - SECONDS):+.0f} ms", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
