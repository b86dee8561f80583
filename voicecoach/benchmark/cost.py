"""The CPU time that hearing takes, and that stock faster-whisper takes on the same shouts."""

import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np

from voicecoach.audio.sound import RATE, Samples
from voicecoach.benchmark.clips import Clip, Coach
from voicecoach.benchmark.room import Condition, Room, gain, trimmed
from voicecoach.benchmark.staged_match import StagedMatch
from voicecoach.errors import VoicecoachError
from voicecoach.hearing.store import Model
from voicecoach.hearing.words import Engine
from voicecoach.session.calls import spoken_calls

_SECONDS_A_SHOUT = 3
_IDLE_SECONDS = 20
_SILENCE_DB = -70
_BABBLE_DB = -32


@dataclass(frozen=True)
class Cost:
    """`per_second` is by the kind of sound."""

    shout_seconds: float
    per_second: dict[str, float]


def spread_of(clips: Sequence[Clip], seconds: float) -> Sequence[Clip]:
    """About as many as a coach shouts in that time, from all through the set."""
    count = min(max(round(seconds / _SECONDS_A_SHOUT), 1), len(clips))
    return [clips[index * len(clips) // count] for index in range(count)]


def hearing_cost(
    clips: Sequence[Clip], room: Room, engine: Engine, advance: Callable[[float], None]
) -> Cost:
    """Of all that lies between sound and calls: speech detection, every hearing, the referee."""
    coach = clips[0].coach
    shouts = _staged(clips, room)
    _cpu_seconds(shouts[:1], coach, engine)  # The first hearing is slower than any other.
    used = 0.0
    for shout in shouts:
        used += _cpu_seconds([shout], coach, engine)
        advance(1)
    [hiss] = _hiss(channels=1)
    babble = room.noise_from(0, len(hiss)) * gain(_BABBLE_DB)
    per_second = {
        "speech": used * RATE / sum(len(trimmed(clip.sound())) for clip in clips),
        "recording": used * RATE / sum(map(len, shouts)),
        "silence": _cpu_seconds([hiss], coach, engine) / _IDLE_SECONDS,
        "babble": _cpu_seconds([babble], coach, engine) / _IDLE_SECONDS,
    }
    return Cost(used / len(shouts), per_second)


def idle_cost(match: StagedMatch) -> float:
    """CPU seconds for a second in which nobody speaks into either microphone."""
    blocks = np.hsplit(_hiss(channels=2), _IDLE_SECONDS * 50)
    began = time.process_time()
    for block in blocks:
        match.loop.run(match.hear(block))
    return (time.process_time() - began) / _IDLE_SECONDS


def stock_cost(
    python: str,
    model: Model,
    clips: Sequence[Clip],
    room: Room,
    beam_size: int,
    advance: Callable[[float], None],
) -> float:
    """Mean CPU seconds for a shout. `python` is one that has faster-whisper."""
    script, language = Path(__file__).with_name("stock.py"), clips[0].coach.language
    used, said = [], "it said nothing"
    with tempfile.TemporaryDirectory() as folder:
        np.savez(file := Path(folder, "shouts.npz"), *_staged(clips, room))
        size = model.name.split("-")[1]
        command = [python, "-I", *map(str, (script, size, file, language, beam_size))]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
        ) as child:
            for line in child.stdout or ():
                said = line.strip() or said
                with suppress(ValueError):
                    used.append(float(line))
                    advance(1)
    if child.returncode or len(used) != len(clips):
        raise VoicecoachError(
            f"{python} could not run faster-whisper ({said}). "
            "Give --stock the python of an environment that has it."
        )
    return fmean(used)


def _hiss(channels: int) -> Samples:
    shape = (channels, _IDLE_SECONDS * RATE)
    return np.random.default_rng(0).normal(0, gain(_SILENCE_DB), shape).astype(np.float32)


def _staged(clips: Sequence[Clip], room: Room) -> list[Samples]:
    return [room.stage(clip, Condition.PARTY, rivals=()) for clip in clips]


def _cpu_seconds(sound: Iterable[Samples], coach: Coach, engine: Engine) -> float:
    calls = spoken_calls(sound, engine, coach.referee())
    began = time.process_time()
    list(calls)
    return time.process_time() - began
