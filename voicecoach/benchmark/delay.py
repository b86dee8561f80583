"""How long after a word its ruling comes, with the sound arriving in real time."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass

from voicecoach.announcer.announcer import Announcer
from voicecoach.announcer.lines import Urgency, Whistle
from voicecoach.announcer.whistle import blow
from voicecoach.audio.devices import Device
from voicecoach.audio.sound import RATE, Samples
from voicecoach.audio.speaker import Playback, Speaker
from voicecoach.benchmark.scenes import Scene
from voicecoach.benchmark.staged_match import StagedMatch
from voicecoach.benchmark.stopwatch import Stopwatch
from voicecoach.games.game import Input
from voicecoach.games.match.events import Event
from voicecoach.games.match.inputs import Shout
from voicecoach.games.match.lines import lines
from voicecoach.loop import Tick
from voicecoach.session.inbox import Inbox

# As a microphone delivers its sound.
_HEARD_BLOCK = RATE // 50


@dataclass(frozen=True)
class Delays:
    words: Stopwatch
    whistle_seconds: list[float]


class _SilentSpeaker(Speaker):
    """Mixes in real time for a sound card that is not there, and times each whistle."""

    def __init__(self) -> None:
        super().__init__(Device(-1, "nothing", RATE, channels=1, is_default=False))
        self.ruled_at: float | None = None
        self.whistle_seconds: list[float] = []
        self._whistles: list[tuple[Playback, int, float]] = []

    def play(self, samples: Samples, caption: str = "") -> Playback:
        playback = super().play(samples, caption)
        if self.ruled_at and any(samples is blow(whistle) for whistle in Whistle):
            self._whistles.append((playback, len(samples), self.ruled_at))
            self.ruled_at = None
        return playback

    def run(self, closing: threading.Event) -> None:
        due = time.monotonic()
        while not closing.wait(due - time.monotonic()):
            due += len(self._mix()) / RATE
            if self._whistles and len(self._whistles[0][0].remaining) < self._whistles[0][1]:
                self.whistle_seconds.append(time.monotonic() - self._whistles.pop(0)[2])


def time_live(
    scene: Scene, match: StagedMatch, advance: Callable[[float], None], warn: Callable[[str], None]
) -> Delays:
    """With the threads of a live match: hearing, the loop, the announcer and the speaker."""
    stopwatch, speaker, inbox = Stopwatch(scene), _SilentSpeaker(), Inbox(0.0)
    speaker.taps.extend(echo.played for echo in match.echoes)
    announcer = Announcer(speaker, warn)
    ruled_at: list[float] = []

    def hear() -> Iterator[Input | Tick]:
        for count, block in enumerate(scene.blocks(_HEARD_BLOCK), 1):
            early = count * _HEARD_BLOCK / RATE - inbox.now()
            inbox.closing.wait(early)
            yield from match.hear(block, caught_up=early > 0)
            advance(_HEARD_BLOCK / RATE)

    def announce(event: Event) -> None:
        ruled_at.append(inbox.now())
        for line in lines(event, match.setup):
            if line.whistle and line.urgency >= Urgency.URGENT:
                speaker.ruled_at = time.monotonic()
            announcer.say(line, match.loop.now)
            speaker.ruled_at = None

    match.on_event = announce
    with ExitStack() as stack:
        stack.callback(announcer.close)
        playing = threading.Thread(target=speaker.run, args=(inbox.closing,), daemon=True)
        playing.start()
        # Leaving while the recogniser is at work would crash it.
        stack.callback(inbox.add(hear()).join, 3)
        stack.callback(inbox.closing.set)
        for happening in inbox:
            ruled_at.clear()
            match.loop.take(happening)
            if isinstance(happening, Shout):
                stopwatch.ruled(happening, min(ruled_at, default=inbox.now()))
            match.answer()
    return Delays(stopwatch, speaker.whistle_seconds)
