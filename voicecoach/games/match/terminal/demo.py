"""`voicecoach demo`: a short recorded match, through the real recogniser and referee."""

import click
import numpy as np

from voicecoach import paths
from voicecoach.audio.files import mono
from voicecoach.audio.sound import Samples, decibels
from voicecoach.cards.team import load_team
from voicecoach.cli import options
from voicecoach.cli.screen import Screen
from voicecoach.games.match.session.interpreter import MatchInterpreter
from voicecoach.games.match.setup import Bench, Setup, Team
from voicecoach.games.match.state import Match
from voicecoach.games.match.terminal.play import Umpire
from voicecoach.hearing.catalogue import EngineName
from voicecoach.session.devices import open_stage
from voicecoach.session.options import DeviceOptions

_SILENCE_DB = -60
_NEXT = """
Your turn:
  voicecoach check                 try your microphone
  voicecoach listen --team brazil  practise by yourself
  voicecoach match                 play a match"""


@click.command()
@options.engine
@options.speaker
@options.speak
@options.as_json
def demo(engine: EngineName | None, speaker: str | None, speak: bool | None, as_json: bool) -> None:
    """Hear a short recorded match being umpired. No microphone is needed."""
    benches = {Team.RED: Bench(load_team("brazil")), Team.BLUE: Bench(load_team("italy"))}
    # With this seed the referee's first roll scores, which keeps the demo short.
    setup, screen = Setup(benches, goals=1, seed=1), Screen(as_json)
    screen.always = {"score": dict.fromkeys(Team, 0)}
    interpreter = MatchInterpreter(setup)
    recording = str(paths.bundled_recordings() / "demo-match.flac")
    wiring = DeviceOptions(
        engine=engine, speaker=speaker, speak=speak, files=(recording,), stereo=True
    )
    with open_stage(wiring, screen) as stage:
        announcer = stage.announcer
        stage.start_engine(interpreter.vocabulary)
        stage.tell(
            "\nBrazil (red) v Italy (blue), first goal wins. The voices are synthetic.\n", "bold"
        )
        stage.finish_speaking()
        unplayed: list[Samples] = []

        def play_the_coaches(block: Samples) -> None:
            """A shout at a time, so that each is followed by its ruling."""
            if decibels(block.ravel()) > _SILENCE_DB:
                unplayed.append(mono(block))
            elif announcer and unplayed:
                announcer.speaker.play(np.concatenate(unplayed)).wait()
                unplayed.clear()

        umpire = Umpire(stage, interpreter, Match.before_kick_off(setup))
        umpire.hear_recordings(interpreter, play_the_coaches)
        stage.tell(_NEXT)
        stage.finish_speaking()
