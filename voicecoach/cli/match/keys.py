"""A key for every command."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from voicecoach.games.match.commands import NEEDS_TEAM
from voicecoach.games.match.inputs import Command, Order, Verb
from voicecoach.games.match.setup import Team

HELP = """\
k kick off   p pause   g play on   c correct   w wrong   1-6 roll   o overrule
s score      a again   y yes       n no        q quit
then r for red or b for blue:   f foul   x penalty   e exonerate   v view scheme"""
QUIT = "q"

_VERBS = {
    "k": Verb.KICK_OFF,
    "p": Verb.PAUSE,
    "g": Verb.PLAY_ON,
    "s": Verb.SCORE,
    "a": Verb.REPEAT,
    "c": Verb.CORRECT,
    "w": Verb.WRONG,
    "o": Verb.OVERRULE,
    "f": Verb.FOUL,
    "x": Verb.PENALTY,
    "e": Verb.EXONERATE,
    "v": Verb.SHOW,
    "y": Verb.YES,
    "n": Verb.NO,
}
_TEAMS = {"r": Team.RED, "b": Team.BLUE}


class Keyboard:
    """`begun` is a command that still needs its team."""

    def __init__(self) -> None:
        self.begun: Verb | None = None

    def orders(self, keys: Iterable[str], now: Callable[[], float]) -> Iterator[Order]:
        for key in map(str.lower, keys):
            begun, self.begun = self.begun, None
            if key == QUIT:
                return
            if key in _TEAMS:
                yield Order(now(), Command(begun or Verb.SHOT_BY, _TEAMS[key]))
            elif key in tuple("123456"):
                yield Order(now(), Command(Verb.ROLL, number=int(key)))
            elif _VERBS.get(key) in NEEDS_TEAM:
                self.begun = _VERBS[key]
            elif key in _VERBS:
                yield Order(now(), Command(_VERBS[key]))


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def key_presses() -> Iterator[Iterator[str]]:
        def keys() -> Iterator[str]:
            # Polled, because getwch() would swallow Ctrl-C while it waits.
            while True:
                if not msvcrt.kbhit():
                    time.sleep(0.03)
                elif (key := msvcrt.getwch()) in "\0\xe0":
                    msvcrt.getwch()  # An arrow or function key has a second half.
                else:
                    yield key

        yield keys()

else:
    import termios
    import tty

    @contextmanager
    def key_presses() -> Iterator[Iterator[str]]:
        def keys() -> Iterator[str]:
            while data := os.read(terminal, 64):
                # An arrow key is an escape and some letters, which must not be taken for commands.
                yield from data.partition(b"\x1b")[0].decode(errors="ignore")

        terminal = sys.stdin.fileno()
        before = termios.tcgetattr(terminal)
        tty.setcbreak(terminal)
        try:
            yield keys()
        finally:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, before)
