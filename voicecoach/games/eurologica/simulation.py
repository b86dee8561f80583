"""A season between four computer players."""

from collections.abc import Callable
from itertools import repeat

from voicecoach.games.eurologica.events import Event
from voicecoach.games.eurologica.inputs import GoOn
from voicecoach.games.eurologica.rules import Eurologica
from voicecoach.games.eurologica.state import Season, Setup
from voicecoach.loop import Loop


def simulated(setup: Setup, watch: Callable[[Event], None]) -> Season:
    loop = Loop(Eurologica(setup), Season(), watch, seed=setup.seed)
    loop.run(repeat(GoOn(0)))
    return loop.state
